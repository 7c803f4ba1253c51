"""Whether an adventure's values, as a file gives them, can be played."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import astuple

from rules import limits
from rules.dice import Dice
from rules.exploring.pace import Chance
from rules.fight import validation
from rules.fight.validation import require
from rules.items.treasure import Find
from rules.monsters.stats import Group


def check(record: object) -> None:
    """Looks at every value inside it, however deep."""
    for value in _values_in(record):
        _check_value(value)


def _values_in(value: object) -> Iterator[Struct]:
    if isinstance(value, Struct):
        yield value
        value = astuple(value)
    if isinstance(value, tuple | list):
        for part in value:
            yield from _values_in(part)


def _check_value(value: Struct) -> None:
    match value:
        case Dice(count, sides):
            require(sides or not count or value.is_d66, "A die has no sides.")
        case Chance(within, sides, turns):
            fits = 1 <= sides <= limits.SIDES and 0 <= within <= limits.SIDES
            require(fits and 0 <= turns <= limits.CLOCK_TURNS, "A chance is out of range.")
        case Group(monster):
            require(monster.name, "A monster has no name.")
            validation.check_routines(monster.routines)
        case Find(name, kind, count, worth):
            require(0 < len(name) <= 2 * limits.NAME, "A treasure's name is empty or too long.")
            most = limits.TINY_COUNT if kind == "tiny" else limits.ITEMS_AT_ONCE
            number = count if isinstance(count, int) else count.high
            require(0 <= number <= most, f"{name}: The number must be at most {most:,}.")
            require(
                worth.is_finite() and 0 <= worth <= limits.ITEM_VALUE,
                f"{name}: The worth must be from 0 to {limits.ITEM_VALUE:,} gp.",
            )
