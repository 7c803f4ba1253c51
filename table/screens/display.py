"""The read-only screen for a TV. Its link shows only what any player may see."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from campaigns import streams
from campaigns.models import Campaign
from table.screens import memory
from web import replies

EVENTS = 8


@require_safe
def page(request: HttpRequest, token: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, display=token)
    table = memory.recall(campaign)
    context = (table.fight.context(EVENTS) if table.fight else {}) | {
        "frame": "web/frames/live.html" if replies.is_htmx(request) else "web/frames/page.html",
        "campaign": campaign,
        "token": token,
        "expedition": table.expedition,
        "characters": table.members,
        "table_log": table.table_log[: 2 if table.fight else EVENTS],
    }
    return replies.live(request, render(request, "table/display.html", context))


@require_safe
def stream(request: HttpRequest, token: str) -> HttpResponse:
    return streams.granted(get_object_or_404(Campaign, display=token))
