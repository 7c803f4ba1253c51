"""The read-only screen for a TV. Its link shows only what any player may see."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from adventures.play import summary
from campaigns import log, streams
from campaigns.models import Campaign
from characters.sheets import party
from table.screens import seen_fight
from web import replies

EVENTS = 8


@require_safe
def page(request: HttpRequest, token: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, display=token)
    context = seen_fight.running_fight(campaign, EVENTS) | {
        "frame": "web/frames/live.html" if replies.is_htmx(request) else "web/frames/page.html",
        "campaign": campaign,
        "token": token,
        "abroad": summary.of(campaign),
        "characters": party.active(campaign),
        "table_log": log.latest(campaign, 2 if campaign.fighting else EVENTS, for_gm=False),
    }
    return replies.live(request, render(request, "table/display.html", context))


@require_safe
def stream(request: HttpRequest, token: str) -> HttpResponse:
    return streams.granted(get_object_or_404(Campaign, display=token))
