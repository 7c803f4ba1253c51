"""The one way that game time advances: from one thing that falls due to the next."""

from collections.abc import Sequence
from typing import Protocol

from rules.events import Event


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
