"""What passing time does for characters and their magic."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from django.db import transaction

from campaigns.models import Campaign
from characters.models import Character
from characters.sheets import party
from rules import alarms, clock, limits
from rules.alarms import Alarm
from rules.errors import Illegal
from rules.events import Event, course
from web import speed


class Body(alarms.Bearer, Protocol):
    def save(self, *, update_fields: Iterable[str]) -> None: ...


class Passed(NamedTuple):
    events: list[Event]
    cut_short: bool


@transaction.atomic(savepoint=False)
def advance(
    campaign: Campaign,
    span: clock.Span,
    until: int,
    others: Sequence[Alarm],
    characters: Iterable[Character],
    hirelings: Iterable[Body],
) -> Passed:
    """Move the clock. Only a rest that no alarm halts restores anyone."""
    living = [character for character in characters if character.status != Character.Status.DEAD]
    bodies: list[Body] = [*living, *hirelings]
    borne = [body.conditions for body in bodies]
    recoveries = alarms.Recoveries(living)
    ours: list[Alarm] = [
        alarms.Lingering(living),
        recoveries,
        _new_day(campaign, until),
        alarms.Lingering(bodies[len(living) :]),
    ]
    campaign.clock, happened = alarms.advance(campaign.clock, until, [*ours, *others])
    for body, before in zip(bodies, borne, strict=True):
        if body.conditions != before:
            body.save(update_fields=["conditions"])
    for character in recoveries.back:
        character.save_hp(character.max_hp)
    campaign.spells = tuple(campaign.lasting_spells)
    speed.save(campaign, "clock", "spells")
    cut_short = any(alarm.halts for alarm in others)
    if span.restores and not cut_short:
        happened += restore(campaign, span)
    return Passed(happened, cut_short)


def _new_day(campaign: Campaign, until: int) -> alarms.NewDay:
    if clock.day(campaign.clock) == clock.day(until):
        return alarms.NewDay((), ())
    books = campaign.items.filter(ready_at__range=(campaign.clock + 1, until))
    return alarms.NewDay(
        [(book.ready_at, str(book)) for book in books],
        [(spell.until, spell.name) for spell in campaign.lasting_spells],
    )


def check_clock_runs(campaign: Campaign, until: int) -> None:
    if campaign.fighting:
        raise Illegal("The clock stands still during a fight. End the fight first.")
    if until > limits.CLOCK_TURNS:
        raise Illegal(f"The clock runs for {limits.CLOCK_TURNS:,} turns and no further.")


def restore(campaign: Campaign, span: clock.Span) -> list[Event]:
    happened: list[Event] = []
    for character in party.members(campaign):
        if 0 < character.hp < character.max_hp:
            happened.append(course.Rested(character.name, character.max_hp - character.hp))
            character.save_hp(character.max_hp)
        if span.sleeps and character.spell_levels_used:
            happened.append(course.SpellsRegained(character.name))
            character.spell_levels_used = 0
            character.save(update_fields=["spell_levels_used"])
    return happened
