"""The read-only screen for a TV. Its link shows only what any player may see."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from adventures import abroad
from campaigns import log, replies, streams
from campaigns.models import Campaign
from characters import party
from searchers.table import seen

EVENTS = 8


@require_safe
def page(request: HttpRequest, token: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, display=token)
    context = seen.running_fight(campaign, EVENTS) | {
        "frame": "frames/live.html" if replies.is_htmx(request) else "frames/page.html",
        "campaign": campaign,
        "token": token,
        "abroad": abroad.of(campaign),
        "characters": party.active(campaign),
        "table_log": log.latest(campaign, 2 if campaign.fighting else EVENTS, for_gm=False),
    }
    return replies.live(request, render(request, "table/display.html", context))


@require_safe
def stream(request: HttpRequest, token: str) -> HttpResponse:
    return streams.granted(get_object_or_404(Campaign, display=token))
