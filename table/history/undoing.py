"""Taking steps back, and doing them again."""

from collections.abc import Sequence

from django.db.models import F

from campaigns.history import changes, offers, steps
from campaigns.history.offers import Offer
from campaigns.models import HistoryStep, Membership
from characters.xp import ledger
from encounters.fights import fights
from rules.errors import Illegal
from table.history import conditions

_TOO_LATE = "That can no longer be undone."


def checked(offer: Offer | None, shown: str, verb: str) -> Offer:
    """`shown` is the step that the page named, so that a stale page takes back nothing else."""
    if offer is None:
        raise Illegal(f"There is nothing to {verb}.")
    if shown not in ("", str(offer.step)):
        raise Illegal(f"Something has happened since, so nothing was changed: {offer.label}.")
    return offer


def depending_on(step: HistoryStep) -> list[HistoryStep]:
    """The later steps that must be taken back first, the latest first."""
    involved, found = [changes.unpacked(step.changes)], []
    later = HistoryStep.objects.filter(campaign=step.campaign_id, undone=0, move=0, pk__gt=step.pk)
    for other in later.reverse():
        own = changes.unpacked(other.changes)
        if any(own.meet(earlier) for earlier in involved):
            involved.append(own)
            found.append(other)
    return found[::-1]


def undo(seat: Membership, latest_first: Sequence[HistoryStep]) -> None:
    _turn(seat, latest_first, undone=seat.campaign.revision)


def redo(seat: Membership, step: HistoryStep) -> None:
    """With whatever was taken back along with it."""
    history = seat.campaign.history.filter(move=0)
    together = list(history.filter(undone=step.undone).reverse())
    held = [changes.unpacked(undone.changes) for undone in together]
    for since in history.filter(undone=0, pk__gt=step.pk):
        if any(changes.unpacked(since.changes).meet(own) for own in held):
            raise Illegal(f"“{step.label}” cannot be redone after this: {since.label}.")
    _turn(seat, together, undone=0, strictly=True)


def undo_players(seat: Membership, shown: str) -> str:
    """A player's latest step: their own, or for a GM the one shown.

    Every refusal of a late one reads the same, so that none tells of the GM's doings.
    """
    campaign = seat.campaign
    offered = offers.for_players(campaign)
    by_id = {str(offer.step): offer for offer in offered.values()}
    offer = by_id.get(shown) if seat.is_gm else offered.get(seat.pk)
    if offer is None or shown not in ("", str(offer.step)):
        raise Illegal(_TOO_LATE)
    if offer.rolled and not seat.is_gm:
        raise Illegal("Only the GM can undo a roll. Ask them.")
    step = campaign.history.get(pk=offer.step)
    own = changes.unpacked(step.changes)
    since = list(campaign.history.filter(pk__gt=step.pk).reverse())
    for later in since:
        theirs = changes.unpacked(later.changes)
        if later.undone and own.meet(theirs):
            # It was done on top of this one, and so can no longer be redone.
            campaign.history.filter(undone__range=(1, later.undone), move=0).delete()
        elif not later.undone and own.overlap(theirs, but_for=conditions.COLUMN):
            raise Illegal(_TOO_LATE)
    conditions.untangle(step, [later for later in since if not later.undone])
    try:
        steps.turn_round(seat, step, ledger.turn_round, strictly=True)
    except Illegal:
        raise Illegal(_TOO_LATE) from None
    step.delete()
    fights.forget_the_hidden(campaign)
    return offer.label


def _turn(
    seat: Membership, in_order: Sequence[HistoryStep], *, undone: int, strictly: bool = False
) -> None:
    campaign, was_fighting = seat.campaign, seat.campaign.fighting
    for step in in_order:
        steps.turn_round(seat, step, ledger.turn_round, strictly=strictly)
    campaign.refresh_from_db()
    fights.forget_the_hidden(campaign)
    if campaign.fighting != was_fighting:
        campaign.fights.filter(running=True).update(revision=F("revision") + 1)
    after_move = steps.fight_place(campaign).present
    for step in in_order:
        step.undone, step.after_move = undone, after_move
        step.save(update_fields=["undone", "after_move", "changes", "shelf"])
