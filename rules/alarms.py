"""The one way that game time advances: from one thing that falls due to the next."""

from collections.abc import Iterable, Sequence
from typing import Generic, Protocol, TypeVar

from rules import clock, conditions
from rules.events import Event, Lifted, course


class Alarm(Protocol):
    """Something that the clock brings on: a light, a condition, a recovery, a wandering check."""

    @property
    def halts(self) -> bool:
        """Whether what it has brought on needs the table before more time passes."""

    def due(self, now: int) -> int | None:
        """The next reading of the clock at which it has something to do."""

    def reach(self, before: int, now: int) -> Sequence[Event]:
        """Called at every stop of the clock, whichever alarm it was for."""


def advance(now: int, until: int, alarms: Sequence[Alarm]) -> tuple[int, list[Event]]:
    """The time reached, which is short of `until` if an alarm halts it, and what happened."""
    happened: list[Event] = []
    while now < until and not any(alarm.halts for alarm in alarms):
        dues = [due for alarm in alarms if (due := alarm.due(now)) is not None]
        before, now = now, max(now + 1, min([until, *dues]))
        for alarm in alarms:
            happened += alarm.reach(before, now)
    return now, happened


class Bearer(Protocol):
    name: str
    conditions: conditions.Conditions


class Lingering:
    """Runs down its bearers' conditions, in place."""

    halts = False

    def __init__(self, bearers: Iterable[Bearer]) -> None:
        self.bearers = list(bearers)

    def due(self, now: int) -> int | None:
        borne = (condition for bearer in self.bearers for condition in bearer.conditions)
        left = [conditions.turns_left(condition, now) for condition in borne]
        return min((now + turns for turns in left if turns is not None), default=None)

    def reach(self, before: int, now: int) -> list[Event]:
        ended: list[Event] = []
        for bearer in self.bearers:
            left = {
                condition: conditions.after_turns(condition, before, now - before)
                for condition in bearer.conditions
            }
            ended += [
                Lifted(bearer.name, condition.name, secret=condition.secret)
                for condition in left
                if not left[condition]
            ]
            bearer.conditions = tuple(filter(None, left.values()))
        return ended


class _MayFall(Protocol):
    name: str

    @property
    def back_at(self) -> int | None: ...


_Character = TypeVar("_Character", bound=_MayFall)


class Recoveries(Generic[_Character]):
    """Finds which of the fallen come `back`. The caller gives them their hp."""

    halts = False

    def __init__(self, characters: Iterable[_Character]) -> None:
        self.waiting = [(at, fallen) for fallen in characters if (at := fallen.back_at) is not None]
        self.back: list[_Character] = []

    def due(self, now: int) -> int | None:
        return min((at for at, _ in self.waiting), default=None)

    def reach(self, before: int, now: int) -> list[Event]:
        back = [fallen for at, fallen in self.waiting if at <= now]
        self.waiting = [(at, fallen) for at, fallen in self.waiting if at > now]
        self.back += back
        return [course.Recovered(character.name) for character in back]


class NewDay:
    """Books are ready again, and spells end. Each is given as its time and its name."""

    halts = False

    def __init__(self, books: Sequence[tuple[int, str]], spells: Sequence[tuple[int, str]]) -> None:
        self.books, self.spells = books, spells

    def due(self, now: int) -> int:
        return clock.next_day(now)

    def reach(self, before: int, now: int) -> list[Event]:
        if clock.day(before) == clock.day(now):
            return []
        return [
            *(course.ReadyAgain(name) for at, name in self.books if before < at <= now),
            *(course.SpellEnded(name) for at, name in self.spells if before < at <= now),
        ]
