"""Armour class, and which way it runs."""

import re
from collections.abc import Iterable

from msgspec import Struct

from readers.statlines.reading import Direction, Doubt, quoted
from rules import limits
from rules.monsters.stats import AC_MIRROR, other_ac

UNARMOURED = (9, 10)
EITHER_WAY = 10
# A figure outside these makes no sense in that direction, whatever the rest of the file does.
PLAUSIBLE = {"descending": range(limits.LOWEST_AC, 13), "ascending": range(5, 100)}

_NUMBER = r"[-+]? ?\d{1,9}(?!\d)"
AC = re.compile(
    rf"(?P<first>{_NUMBER})(?![dD]\d)"
    rf"(?: ?(?:\([^()]*\) ?)?(?:\[ ?|[(\[]? ?(?i:aac):? ?)"
    rf"(?P<ascending>{_NUMBER})[^\])]{{0,20}}?[\])]"
    rf"| ?[(/{{] ?(?P<second>{_NUMBER})(?:[)}}]|(?![-\w])))?"
    r"(?P<choice>(?: ?- ?| to )\d+(?![-\dd]))?"
)
# Perhaps a negative number, perhaps not; or a fraction.
ODD = re.compile(r"- |\(\d+\)$|\d+-$|-?\d+\.\d")


class Armour(Struct, frozen=True):
    """As printed: a `lone` figure, or one or both of known direction."""

    lone: int | None = None
    descending: int | None = None
    ascending: int | None = None


def read_armour(text: str, doubts: list[Doubt]) -> tuple[Armour, str]:
    """The AC, and the text left over."""
    found = AC.match(text.lstrip("(["))
    if not found and (named := re.match(r"(?:[a-zA-Z&+]+ ){1,4}\((?=-?\d+\))", text)):
        found = AC.match(text, named.end())
    if not found:
        return Armour(), text
    first, paired, second = (
        int(found[part].replace(" ", "")) if found[part] else None
        for part in ("first", "ascending", "second")
    )
    assert first is not None
    if found["choice"] or ODD.match(text):
        doubts.append(Doubt("ac", f"AC {quoted(text)} was read as {first}."))
    if second is not None and first < EITHER_WAY <= second and AC_MIRROR - first - second in (0, 1):
        paired = second
    rest = found.string[found.end() :]
    if any(not limits.LOWEST_AC <= ac <= limits.HIGHEST_AC for ac in (first, paired or 0)):
        return Armour(), rest
    if paired is None:
        return Armour(lone=first), rest
    if first > max(paired, EITHER_WAY + 1):
        first, paired = paired, first
    return Armour(descending=first, ascending=paired), rest


def _own_direction(lone: int) -> Direction:
    return "ascending" if lone > EITHER_WAY else "descending"


def prevailing(armours: Iterable[Armour]) -> Direction | None:
    """The way that most lone figures point, if they favour one."""
    figures = [armour.lone for armour in armours if armour.lone is not None]
    lean = sum((lone > EITHER_WAY) - (lone < EITHER_WAY) for lone in figures)
    return None if not lean else "ascending" if lean > 0 else "descending"


def direction_of(lone: int, most: Direction | None, doubts: list[Doubt]) -> Direction:
    own = _own_direction(lone)
    if most is None or most == own or lone == EITHER_WAY:
        return most or own
    if lone in PLAUSIBLE[most]:
        doubts.append(Doubt("ac", f"AC {lone} was read as {most}, like most of the others."))
        return most
    doubts.append(Doubt("ac", f"AC {lone} was read as {own}, though most others are {most}."))
    return own


def both_ways(armour: Armour, direction: Direction | None) -> tuple[int, int]:
    """(descending, ascending)"""
    descending = armour.lone if direction == "descending" else None
    ascending = armour.lone if direction == "ascending" else None
    descending = descending if armour.descending is None else armour.descending
    ascending = ascending if armour.ascending is None else armour.ascending
    if descending is None:
        return UNARMOURED if ascending is None else (other_ac(ascending), ascending)
    return descending, other_ac(descending) if ascending is None else ascending
