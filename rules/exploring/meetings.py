"""A meeting with wandering monsters: how many, how far, who is surprised, and their reaction."""

from collections.abc import Sequence
from typing import Annotated, Literal, get_args
from zlib import crc32

from msgspec import Meta, Struct, json
from msgspec.structs import replace

from rules import clock, limits
from rules.dice import Dice, Roller
from rules.errors import Illegal
from rules.exploring.pace import Pace
from rules.exploring.tables import TableRow
from rules.fight.joining import singular
from rules.monsters.stats import Group

Reaction = Literal["attacks", "hostile", "wary", "indifferent", "friendly"]
REACTIONS: tuple[Reaction, ...] = get_args(Reaction)
REACTION_DICE = Dice(2, 6)
_HIGHEST = (2, 5, 8, 11, 12)
_CHECKS_A_NIGHT = 3
FARTHEST = 100_000


class Meeting(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    # The table's row, in its own words.
    text: str
    # Their numbers are rolled already. A row such as "a cold draught" has none.
    groups: tuple[Group, ...] = ()
    feet: Annotated[int, Meta(ge=0, le=FARTHEST)] = 0
    surprised: tuple[Literal["party", "monsters"], ...] = ()
    reaction: Reaction = "wary"
    # What was rolled, such as ("table", 3).
    dice: tuple[tuple[str, int], ...] = ()

    @property
    def who(self) -> str:
        return roll_call(self.groups) or self.text


def roll_call(groups: Sequence[Group]) -> str:
    return ", ".join(map(_counted, groups))


def _counted(group: Group) -> str:
    name = group.monster.name
    if group.count.high == 1:
        return name
    # Survivors come out of a fight under the name of one of them.
    survivors = group.hp_left and singular(name) == name
    return f"{name} ×{group.count}" if survivors else f"{group.count} {name}"


def fingerprint(group: Group) -> str:
    """Names a group in a form, so that a stale page cannot pick another in its place."""
    return str(crc32(json.encode(group)))


def pick_out(groups: Sequence[Group], which: str) -> tuple[Group, list[Group]]:
    """The group with that fingerprint, and the others."""
    for at, group in enumerate(groups):
        if fingerprint(group) == which:
            return group, [*groups[:at], *groups[at + 1 :]]
    raise Illegal("They are no longer there.")


def reaction_to(rolled: int) -> Reaction:
    return next(
        reaction for reaction, high in zip(REACTIONS, _HIGHEST, strict=True) if rolled <= high
    )


def counted(groups: Sequence[Group], roller: Roller) -> tuple[Group, ...]:
    numbers = (min(max(1, group.count.roll(roller).total), limits.COMBATANTS) for group in groups)
    return tuple(replace(group, count=Dice.fixed(next(numbers))) for group in groups)


def meet(
    row: TableRow, pace: Pace, roller: Roller, *, lit: bool, dice: Sequence[tuple[str, int]] = ()
) -> Meeting:
    """`dice` are the rolls that led to this row. A party with a light surprises nobody."""
    if not row.monsters:
        return Meeting(row.text, dice=tuple(dice))
    groups = counted(row.monsters, roller)
    feet = min(max(0, pace.feet.roll(roller).total), FARTHEST)
    surprised: list[Literal["party", "monsters"]] = []
    if roller.roll(6) <= pace.surprise:
        surprised.append("party")
    if not lit and roller.roll(6) <= pace.surprise:
        surprised.append("monsters")
    reaction = REACTION_DICE.roll(roller).total
    rolled = (*dice, ("reaction", reaction))
    return Meeting(row.text, groups, feet, tuple(surprised), reaction_to(reaction), rolled)


def next_check(now: int, began: int, every: int) -> int:
    """While the party is on the move."""
    return now + every - (now - began) % every


def checks_in_rest(start: int, end: int) -> list[int]:
    """A short rest is checked as it ends, and a longer one three times for each night."""
    if end - start < clock.SHORTEST_NIGHT:
        return [end]
    checks = _CHECKS_A_NIGHT * max(1, (end - start) // clock.DAY)
    return [start + (end - start) * number // (checks + 1) for number in range(1, checks + 1)]
