"""What passing time does for characters and their magic."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from django.db import transaction

from campaigns.models import Campaign
from characters.models import Character
from characters.sheets import party
from rules import alarms, clock, conditions, limits
from rules.alarms import Alarm
from rules.errors import Illegal
from rules.events import Event, Lifted, course


class Bearer(Protocol):
    name: str
    conditions: conditions.Conditions

    def save(self, *, update_fields: Iterable[str]) -> None: ...


class Lingering:
    """The alarm for conditions."""

    halts = False

    def __init__(self, bearers: Iterable[Bearer]) -> None:
        self.bearers = list(bearers)

    def due(self, now: int) -> int | None:
        left = [
            conditions.turns_left(light, now) for body in self.bearers for light in body.conditions
        ]
        return min((now + turns for turns in left if turns is not None), default=None)

    def reach(self, before: int, now: int) -> list[Event]:
        ended: list[Event] = []
        for body in self.bearers:
            left = {
                light: conditions.after_turns(light, before, now - before)
                for light in body.conditions
            }
            ended += [
                Lifted(body.name, condition.name, secret=condition.secret)
                for condition in left
                if not left[condition]
            ]
            if (kept := tuple(filter(None, left.values()))) != body.conditions:
                body.conditions = kept
                body.save(update_fields=["conditions"])
        return ended


class _Recoveries:
    halts = False

    def __init__(self, characters: Iterable[Character]) -> None:
        self.characters = list(characters)

    def due(self, now: int) -> int | None:
        return min(filter(None, (character.back_at for character in self.characters)), default=None)

    def reach(self, before: int, now: int) -> list[Event]:
        back = [
            character
            for character in self.characters
            if character.back_at is not None and character.back_at <= now
        ]
        for character in back:
            character.save_hp(character.max_hp)
        return [course.Recovered(character.name) for character in back]


class _NewDay:
    """Books are ready again, and spells end."""

    halts = False

    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.spells = campaign, campaign.lasting_spells

    def due(self, now: int) -> int:
        return clock.next_day(now)

    def reach(self, before: int, now: int) -> list[Event]:
        if clock.day(before) == clock.day(now):
            return []
        books = self.campaign.items.filter(ready_at__range=(before + 1, now))
        ended = [spell for spell in self.spells if before < spell.until <= now]
        return [
            *(course.ReadyAgain(str(book)) for book in books),
            *(course.SpellEnded(spell.name) for spell in ended),
        ]


class Passed(NamedTuple):
    events: list[Event]
    cut_short: bool


@transaction.atomic(savepoint=False)
def advance(
    campaign: Campaign,
    span: clock.Span,
    until: int,
    others: Sequence[Alarm],
    characters: Iterable[Character] | None = None,
) -> Passed:
    """Move the clock. Only a rest that no alarm halts restores anyone."""
    everyone = campaign.characters.all() if characters is None else characters
    found = [combatant for combatant in everyone if combatant.status != Character.Status.DEAD]
    ours: list[Alarm] = [Lingering(found), _Recoveries(found), _NewDay(campaign)]
    campaign.clock, happened = alarms.advance(campaign.clock, until, [*ours, *others])
    campaign.spells = tuple(campaign.lasting_spells)
    campaign.save(update_fields=["clock", "spells"])
    cut_short = any(alarm.halts for alarm in others)
    if span.restores and not cut_short:
        happened += _restore(campaign, span)
    return Passed(happened, cut_short)


def check_clock_runs(campaign: Campaign, until: int) -> None:
    if campaign.fighting:
        raise Illegal("The clock stands still during a fight. End the fight first.")
    if until > limits.CLOCK_TURNS:
        raise Illegal(f"The clock runs for {limits.CLOCK_TURNS:,} turns and no further.")


def _restore(campaign: Campaign, span: clock.Span) -> list[Event]:
    happened: list[Event] = []
    for character in party.active(campaign):
        if 0 < character.hp < character.max_hp:
            happened.append(course.Rested(character.name, character.max_hp - character.hp))
            character.save_hp(character.max_hp)
        if span.sleeps and character.spell_levels_used:
            happened.append(course.SpellsRegained(character.name))
            character.spell_levels_used = 0
            character.save(update_fields=["spell_levels_used"])
    return happened
