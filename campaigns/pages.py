"""A campaign's pages, which keep themselves fresh under one masthead."""

from collections.abc import Callable
from typing import NamedTuple

from django.dispatch import Signal
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.http import trigger_client_event

from campaigns.history import offers
from campaigns.history.offers import Offers
from campaigns.models import Membership
from web import replies

# Sent with a campaign. An app that knows what the GM is showing the players answers with that.
shown_wanted = Signal()


class Masthead(NamedTuple):
    campaign_id: int
    name: str
    clock: int
    is_gm: bool
    fighting: bool
    archived: bool
    section: str
    offers: Offers

    @property
    def timeless(self) -> "Masthead":
        """For its links, which need not be drawn again whenever the clock moves."""
        return self._replace(clock=0, offers=Offers())


def show(
    request: HttpRequest,
    seat: Membership,
    template: str,
    context: replies.Context,
    section: str = "",
    offered: Offers | None = None,
) -> HttpResponse:
    """A page that keeps itself fresh. A refresh gets only what is inside `#live`."""
    campaign = seat.campaign
    if offered is None:
        offered = offers.for_gm(campaign) if seat.is_gm and not campaign.archived else Offers()
    masthead = Masthead(
        campaign.pk,
        campaign.name,
        campaign.clock,
        seat.is_gm,
        campaign.fighting,
        campaign.archived,
        section,
        offered,
    )
    shared = {"seat": seat, "campaign": campaign, "masthead": masthead}
    # A sheet has it already, from the reading. In a fight no page shows it.
    if not (seat.is_gm or campaign.fighting or "expedition" in context):
        answers = shown_wanted.send(None, campaign=campaign)
        shared["on_show"] = next((shown for _, shown in answers), None)
    frame = "web/frames/live.html" if replies.is_htmx(request) else "web/frames/page.html"
    return replies.live(request, render(request, template, {"frame": frame, **shared, **context}))


def too_late(
    request: HttpRequest, seat: Membership, message: str, draw: Callable[[], HttpResponse]
) -> HttpResponse:
    """A stale command's answer: the page as it is now, with a notice."""
    if not replies.is_htmx(request):
        return replies.refused(request, message, 409)
    # The refusal is rolled back, and with it the revision that taking the lock added.
    seat.campaign.revision -= 1
    response = draw()
    response.status_code = 409
    return trigger_client_event(response, "problem", {"message": message})
