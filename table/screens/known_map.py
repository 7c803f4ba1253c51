"""The players' map, which a sheet and the display fetch apart so as to get only what is new."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from adventures.maps.revealing import Known
from campaigns import access
from campaigns.models import Campaign, Membership
from table.screens import memory
from web import paging, replies


def _lacking(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    known = memory.recall(campaign).expedition.map or Known((), None)
    have = paging.number_in(request, "have", 0)
    return replies.data(known.after(have, request.GET.get("digest", "")))


@access.member.page
def on_sheet(request: HttpRequest, seat: Membership) -> HttpResponse:
    return _lacking(request, seat.campaign)


@require_safe
def on_display(request: HttpRequest, token: str) -> HttpResponse:
    return _lacking(request, get_object_or_404(Campaign, display=token))
