"""Naming a step, storing it, and turning it round."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from django.apps import apps
from django.db import IntegrityError, transaction
from django.db.models import F, Model, QuerySet
from django.utils.text import Truncator

from campaigns import log
from campaigns.history import changes, recorder
from campaigns.history.recorder import Recording
from campaigns.models import Campaign, HistoryStep, Membership
from rules import limits
from rules.errors import Illegal
from web import speed
from web.speed import built_once

_LABEL = 120
# Old steps are dropped only now and then, which spares most actions the query.
_DROP_EVERY = 16


def label(words: str) -> None:
    """Names the step that is being recorded, for the GM. The first name given holds.

    A step with no name takes the words of the first line that it logs.
    """
    if now := recorder.current():
        now.label = now.label or words


def needs(row: Model) -> None:
    """The step could not have been taken without this row, though it does not write to it."""
    if now := recorder.current():
        now.needs.add(f"{row._meta.db_table}:{row.pk}")


class FightPlace(NamedTuple):
    """The ids of the running fight's present step and of the one to redo, or 0. Ids only rise."""

    present: int = 0
    ahead: int = 0
    at_start: bool = True


@built_once
def _around_head(campaign_id: int) -> QuerySet[Any, Any]:
    steps: QuerySet[Any] = apps.get_model("encounters", "Step").objects.filter(
        fight__campaign=campaign_id,
        fight__running=True,
        number__range=(F("fight__head"), F("fight__head") + 1),
    )
    return steps.values_list("pk", "number")


def fight_place(campaign: Campaign) -> FightPlace:
    found = _around_head(campaign.pk) if campaign.fighting else []
    if not found:
        return FightPlace()
    return FightPlace(found[0][0], found[1][0] if found[1:] else 0, not found[0][1])


@built_once
def _undone(campaign_id: int) -> QuerySet[HistoryStep, int]:
    steps = HistoryStep.objects.filter(campaign=campaign_id, undone__gt=0, move=0)
    return steps.order_by().values_list("pk", flat=True)[:1]


def store(now: Recording, otherwise: str = "") -> HistoryStep | None:
    """Makes a step of what has been written so far, if that is one."""
    changed = changes.of(now.writes, now.needs)
    if not changed.make_a_step:
        return None
    now.writes.clear()
    seat, campaign = now.seat, now.seat.campaign
    public = [line for line in now.lines if not line.secret]
    # A player is shown only what the log tells everyone.
    words = "" if seat.is_gm or not public else log.in_words(public[0], for_gm=False)
    named = now.label or words or (log.in_words(now.lines[0], for_gm=True) if now.lines else "")
    named = named or otherwise or str(changed)
    if not seat.is_gm and not words:
        named = f"{seat}: {named}"
    if seat.is_gm and _undone(campaign.pk):
        campaign.history.filter(undone__gt=0, move=0).delete()
    step = speed.create(
        HistoryStep,
        campaign=campaign,
        player=0 if seat.is_gm else seat.pk,
        label=_short(named),
        words=_short(words),
        secret=seat.is_gm and not public,
        clock=campaign.clock,
        fighting=now.fighting,
        after_move=now.move - 1 if now.move else fight_place(campaign).present,
        move=now.move if now.part_of_move else 0,
        shelf=now.shelf,
        changes=changed.packed(),
    )
    if not step.pk % _DROP_EVERY:
        drop_until(campaign, campaign.history.all()[limits.HISTORY_STEPS :])
    return step


def _short(words: str) -> str:
    return (words if len(words) <= _LABEL else Truncator(words).chars(_LABEL)).removesuffix(".")


def drop_until(campaign: Campaign, steps: QuerySet[HistoryStep]) -> None:
    """Drops the latest of these steps, and all before it."""
    for last in steps.values_list("pk", flat=True)[:1]:
        campaign.history.filter(pk__lte=last).delete()


def drop_all(plan: Sequence[object] = (), **signalled: Any) -> None:
    """After a migration, since steps name tables and columns."""
    if plan and "historystep" in signalled["apps"].all_models["campaigns"]:
        HistoryStep.objects.using(signalled["using"]).all().delete()


def turn_round(
    seat: Membership,
    step: HistoryStep,
    reverse_awards: Callable[[list[int]], None] | None = None,
    *,
    strictly: bool = False,
) -> None:
    """Puts back what the step holds, and has it hold what that replaced. So it serves redo too.

    The caller saves the step. Models that were loaded before are stale.
    """
    held = changes.unpacked(step.changes)
    try:
        with recorder.recording(seat) as turning, transaction.atomic():
            turning.shelf = step.shelf
            changes.put_back(seat.campaign, held, strictly=strictly)
            if reverse_awards and held.awards:
                reverse_awards(held.awards)
    except IntegrityError:
        raise Illegal("That cannot be put back: something has taken its place.") from None
    turned = changes.of(turning.writes, held.needs)
    turned.marks |= held.marks
    step.changes, step.shelf = turned.packed(), turning.shelf


def played(move: int) -> None:
    """The action has played this step of the fight."""
    if now := recorder.current():
        now.move = now.move or move


def part_of_move() -> None:
    """For an action that plays a step of the fight: that step's undo takes back the rest too."""
    if now := recorder.current():
        now.part_of_move = True


def turn_with_move(campaign: Campaign, move: int) -> None:
    """Serves both undo and redo of a fight's step that was played with `part_of_move`."""
    if not (now := recorder.current()):
        return
    for step in campaign.history.filter(move=move):
        held = changes.unpacked(step.changes)
        for later in campaign.history.filter(pk__gt=step.pk, undone=0, move=0):
            if held.overlap(changes.unpacked(later.changes)):
                raise Illegal(f"Undo “{later.label}” first, with Z on any other page.")
        turn_round(now.seat, step)
        step.save()
