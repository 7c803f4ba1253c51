"""Who could catch a party that flees."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from rules.fight import aftermath
from rules.fight.state import Combatant, Fight

# Nothing is printed as faster than this in MV, so a higher number is feet.
_HIGHEST_MV = 48
# Feet with nothing after them are a round's below this, and a turn's from it on.
_LOWEST_FEET_A_TURN = 90
_NO_USE_IN_A_CHASE = re.compile(r"(?i)(?:(?:swim|burrow|web)[a-z]*|//)\W*\d+[^\d,;/(]*(?:\(.*?\))?")
_RATE = re.compile(
    r"(?i)(?P<number>\d{1,4})\s*(?:(?P<inches>[\"”″]|'')|(?P<feet>['’′]|ft|feet))?"
    r"[\s.]*(?:\(\s*(?P<bracketed>\d{1,4})[^)]{0,8}\))?"
)


class Pursuit(NamedTuple):
    slowest: str
    movement: int
    # Each kind by its roll call, such as "Wolf ×2", with its MV.
    faster: tuple[tuple[str, int], ...]
    # The kinds whose movement is not printed as a number, for the GM to judge.
    unknown: str
    # The characters who are slower than one of the monsters.
    catchable: tuple[str, ...]


def speed(printed: str) -> int | None:
    """A monster's best movement as MV, in which 12 is 40′ a round and 120′ a turn."""
    rates = _RATE.finditer(_NO_USE_IN_A_CHASE.sub("", printed))
    return max(map(_as_mv, rates), default=None)


def _as_mv(rate: re.Match[str]) -> int:
    number = int(rate["number"])
    if rate["inches"] or (not rate["feet"] and number <= _HIGHEST_MV):
        return number
    a_turn = number >= _LOWEST_FEET_A_TURN or number == 3 * int(rate["bracketed"] or 0)
    return number // 10 if a_turn else number * 3 // 10


def of(fight: Fight, movement: Mapping[str, int]) -> Pursuit | None:
    """`movement` has each character's MV by name. None if nobody runs or nobody can follow."""

    def speed_of(combatant: Combatant) -> int | None:
        if combatant.kind is None:
            return movement.get(combatant.name)
        return speed(fight.kinds[combatant.kind].movement)

    runners = [member for member in fight.side("party") if member.standing]
    rates = {member.name: mv for member in runners if (mv := speed_of(member)) is not None}
    chasers: dict[int | None, list[Combatant]] = {}
    for monster in fight.side("monsters"):
        if monster.standing:
            chasers.setdefault(speed_of(monster), []).append(monster)
    if not rates or not chasers:
        return None
    slowest = min(rates, key=rates.__getitem__)
    quick = sorted((mv for mv in chasers if mv is not None and mv > rates[slowest]), reverse=True)
    fastest = max(quick, default=rates[slowest])
    return Pursuit(
        slowest,
        rates[slowest],
        tuple((aftermath.roll_call(fight, chasers[mv]), mv) for mv in quick),
        aftermath.roll_call(fight, chasers.get(None, [])),
        tuple(name for name, mv in rates.items() if name in movement and mv < fastest),
    )
