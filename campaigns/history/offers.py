"""What Undo and Redo would do now, for the GM and for each player."""

from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaigns.history import changes, recorder, steps
from campaigns.models import Campaign, HistoryStep, Membership
from web.speed import built_once

# Stands for a step's id where the running fight's own undo or redo comes first.
FIGHTS_OWN = 0
# A player's step is offered back while it is among this many last ones.
_RECENT = 20
# Among a step's needs, it says that dice decided it.
_DICE = "dice"


class Offer(NamedTuple):
    step: int
    label: str
    # A player's step that only the GM may take back.
    rolled: bool = False


class Offers(NamedTuple):
    undo: Offer | None = None
    redo: Offer | None = None


def _gms(campaign_id: int) -> QuerySet[HistoryStep, Any]:
    own = HistoryStep.objects.filter(campaign=campaign_id, player=0, move=0)
    return own.values_list("pk", "label", "after_move")


@built_once
def _to_undo(campaign_id: int) -> QuerySet[HistoryStep, Any]:
    return _gms(campaign_id).filter(undone=0)[:1]


@built_once
def _to_redo(campaign_id: int) -> QuerySet[HistoryStep, Any]:
    return _gms(campaign_id).filter(undone__gt=0).order_by("-undone", "pk")[:1]


def for_gm(campaign: Campaign) -> Offers:
    # A view that answers with a page draws it before the guard has stored its step.
    now = recorder.current()
    if now and (step := steps.store(now)) and not campaign.fighting:
        return Offers(Offer(step.pk, step.label))
    fight, undo, redo = steps.fight_place(campaign), None, None
    done, undone = _to_undo(campaign.pk), _to_redo(campaign.pk)
    if not fight.at_start and (not done or fight.present > done[0][2]):
        undo = Offer(FIGHTS_OWN, "The fight's last move")
    elif done:
        undo = Offer(*done[0][:2])
    if undone and fight.present <= undone[0][2] and not 0 < fight.ahead <= undone[0][2]:
        redo = Offer(*undone[0][:2])
    elif fight.ahead:
        redo = Offer(FIGHTS_OWN, "The fight's next move")
    return Offers(undo, redo)


def rolled() -> None:
    """Dice decide the step that is being recorded. A player who undid it could roll again."""
    if now := recorder.current():
        now.needs.add(_DICE)


@built_once
def _recent(campaign_id: int) -> QuerySet[HistoryStep]:
    """The GM's secret steps are left out, so that no offer comes or goes because of one."""
    return HistoryStep.objects.filter(campaign=campaign_id, undone=0, secret=False)[:_RECENT]


def for_players(campaign: Campaign) -> dict[int, Offer]:
    """By seat: its latest step, unless time has passed or a later step depends on it."""
    recent, offers = _recent(campaign.pk), {}
    latest = {step.player: at for at, step in reversed(list(enumerate(recent))) if step.player}
    for player, at in latest.items():
        step = recent[at]
        if (step.clock, step.fighting, step.move) == (campaign.clock, campaign.fighting, 0):
            own = changes.unpacked(step.changes)
            if not any(own.meet(changes.unpacked(later.changes)) for later in recent[:at]):
                offers[player] = Offer(
                    step.pk, step.words or "Your last change", _DICE in own.needs
                )
    return offers


def for_seat(seat: Membership) -> Offer | None:
    """A GM has the masthead's instead."""
    return None if seat.is_gm else for_players(seat.campaign).get(seat.pk)
