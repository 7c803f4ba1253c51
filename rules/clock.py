"""Game time, counted in ten-minute turns from the midnight that begins day 1."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.errors import Illegal

HOUR = 6
DAY = 24 * HOUR
WEEK = 7 * DAY
MORNING = 8 * HOUR
SHORTEST_NIGHT = 4 * HOUR


def day(turn: int) -> int:
    return turn // DAY + 1


def text(turn: int) -> str:
    hours, turns = divmod(turn % DAY, HOUR)
    return f"Day {day(turn)} · {hours:02}:{turns}0"


def length(turns: int) -> str:
    """Such as "2 days and 4 hours"."""
    days, hours, minutes = turns // DAY, turns % DAY // HOUR, turns % HOUR * 10
    parts = ((days, "day"), (hours, "hour"), (minutes, "minute"))
    said = [f"{count} {unit}{'s' * (count != 1)}" for count, unit in parts if count]
    return " and ".join(filter(None, (", ".join(said[:-1]), *said[-1:]))) or "a few minutes"


def next_day(turn: int) -> int:
    """When books and day-long spells reset."""
    return day(turn) * DAY


def next_morning(turn: int) -> int:
    earliest = turn + SHORTEST_NIGHT
    return earliest + (MORNING - earliest) % DAY


def recovery(fell_at: int) -> int:
    return fell_at + WEEK


@dataclass(frozen=True)
class Span:
    name: str
    happened: str
    ends: Callable[[int], int]
    restores: bool = True
    # Whether casters get their spells back.
    sleeps: bool = False

    @property
    def key(self) -> str:
        return next((key for key, span in SPANS.items() if span == self), "turn")


SPANS = {
    "turn": Span("A turn", "A turn passes.", lambda now: now + 1, restores=False),
    "short-rest": Span("Short rest", "The party rests for ten minutes.", lambda now: now + 1),
    "night": Span("A night", "The party sleeps until morning.", next_morning, sleeps=True),
    "week": Span("A week", "The party rests for a week.", lambda now: now + WEEK, sleeps=True),
}


def span_named(key: str) -> Span:
    if key not in SPANS:
        raise Illegal("Pick a turn, a short rest, a night or a week.")
    return SPANS[key]
