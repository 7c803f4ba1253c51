"""XP: what a level costs, how an award is shared, and what a new level brings."""

from dataclasses import dataclass
from decimal import Decimal

from rules import limits
from rules.characters import sheets
from rules.characters.sheets import Sheet
from rules.dice import Roll, Roller
from rules.rulesets import Ruleset


def xp_for_level(ruleset: Ruleset, level: int, class_name: str = "") -> int:
    """The running total at which `level` is reached."""
    steps = level - 1 if ruleset.switches.flat_levels else level * (level - 1) // 2
    return ruleset.class_named(class_name).level_cost * steps


@dataclass(frozen=True)
class Progress:
    xp: int
    level: int
    floor: int
    goal: int
    top_level: int = limits.LEVEL

    @property
    def next_level(self) -> int:
        return self.level + 1

    @property
    def missing(self) -> int:
        return max(0, self.goal - self.xp)

    @property
    def at_top(self) -> bool:
        return self.level >= self.top_level

    @property
    def can_level(self) -> bool:
        return self.xp >= self.goal and not self.at_top


def progress(ruleset: Ruleset, level: int, xp: int, class_name: str = "") -> Progress:
    floor, goal = (xp_for_level(ruleset, at_level, class_name) for at_level in (level, level + 1))
    return Progress(
        xp, level, floor, goal, ruleset.class_named(class_name).top_level or limits.LEVEL
    )


@dataclass(frozen=True)
class Shares:
    each: int
    left_over: int = 0


def split(total: int, among: int) -> Shares:
    """Equal shares, rounded towards zero so that a split penalty is never the larger."""
    if not among:
        return Shares(0, total)
    each = abs(total) // among * (-1 if total < 0 else 1)
    return Shares(each, total - each * among)


def treasure_xp(ruleset: Ruleset, gold: Decimal) -> int:
    return 0 if ruleset.switches.treasure_xp == "off" else int(gold)


def monster_xp(ruleset: Ruleset, xp: int) -> int:
    return 0 if ruleset.switches.treasure_xp == "instead" else xp


@dataclass(frozen=True)
class NewLevel:
    level: int
    roll: Roll
    old_max_hp: int
    max_hp: int
    hp: int


def next_level(sheet: Sheet, roller: Roller, typed: int | None = None) -> NewLevel:
    roll = sheets.hit_dice(sheet.ruleset, sheet.level + 1, sheet.class_name).roll(roller, typed)
    max_hp = max(sheet.max_hp, roll.total)
    hp = sheet.hp + max_hp - sheet.max_hp if sheet.hp else 0
    return NewLevel(sheet.level + 1, roll, sheet.max_hp, max_hp, hp)
