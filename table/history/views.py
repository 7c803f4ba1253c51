from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from adventures.models import page_url
from adventures.play import whereabouts
from adventures.play.views.page import after_quiet_undo, redrawn
from campaigns import access
from campaigns.history import changes, offers
from campaigns.models import HistoryStep, Membership
from encounters.fights import fights
from table.history import undoing
from web import replies


@access.member.action
def undo(request: HttpRequest, seat: Membership) -> HttpResponse:
    campaign, shown = seat.campaign, request.POST.get("step", "")
    if not seat.is_gm or "of_player" in request.POST:
        return replies.done(request, f"Undone: {undoing.undo_players(seat, shown)}.")
    offer = undoing.checked(offers.for_gm(campaign).undo, shown, "undo")
    if offer.step == offers.FIGHTS_OWN and (fight := fights.running(campaign)):
        fights.undo(fight)
        return replies.done(request, f"Undone: {offer.label}.")
    return take_back(request, seat, campaign.history.get(pk=offer.step))


def take_back(request: HttpRequest, seat: Membership, step: HistoryStep) -> HttpResponse:
    """Asks first, if later steps must go with it."""
    later = undoing.depending_on(step)
    agreed = " ".join(str(other.pk) for other in later)
    if later and request.POST.get("agreed") != agreed:
        context = {"step": step, "later": later, "agreed": agreed}
        asking = replies.dialog(
            request, f"Undo: {step.label}", None, "Undo them all", "table/undo.html", **context
        )
        # Nothing has been done, so the guard keeps nothing.
        asking.status_code = 422
        return asking
    was_fighting = seat.campaign.fighting
    undoing.undo(seat, [*later, step])
    message = f"Undone: {step.label}."
    if not later and changes.unpacked(step.changes).keep_to("clock", "lights"):
        return after_quiet_undo(request, seat, message)
    return _answer(request, seat, message, was_fighting)


@access.gm.action
def redo(request: HttpRequest, seat: Membership) -> HttpResponse:
    campaign, was_fighting = seat.campaign, seat.campaign.fighting
    offer = undoing.checked(offers.for_gm(campaign).redo, request.POST.get("step", ""), "redo")
    if offer.step == offers.FIGHTS_OWN and (fight := fights.running(campaign)):
        fights.redo(fight)
    else:
        undoing.redo(seat, campaign.history.get(pk=offer.step))
    return _answer(request, seat, f"Redone: {offer.label}.", was_fighting)


def _answer(
    request: HttpRequest, seat: Membership, message: str, was_fighting: bool
) -> HttpResponse:
    campaign = seat.campaign
    if campaign.fighting and not was_fighting:
        return replies.done(request, message, then=reverse("fight", args=[campaign.pk]))
    if was_fighting and not campaign.fighting and whereabouts.of(campaign).inside:
        return replies.done(request, message, then=page_url(campaign.pk))
    if "agreed" in request.POST:
        return replies.done(request, message)
    return redrawn(request, seat, message)
