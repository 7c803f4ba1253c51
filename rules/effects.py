"""Dangers, spells, potions and riders: whatever takes hold without a roll to hit."""

from typing import Annotated, Literal, Protocol

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules import conditions, limits
from rules.characters.checks import Check
from rules.conditions import Bane, Condition, Conditions
from rules.dice import Dice, Roller
from rules.errors import Illegal
from rules.events import Struck
from rules.monsters.stats import Name
from rules.rulesets import Ruleset

DangerSize = Literal["person", "horse", "ogre"]
DANGERS: dict[str, Dice] = {"person": Dice(1, 8), "horse": Dice(2, 8), "ogre": Dice(4, 8)}
POTION = Dice(1, 8)
# A scroll holds its own copy of a spell, and those written before spells had kinds have none.
_KINDS_OF_OLD_SCROLLS: dict[str, Bane] = {"sleep": "sleep", "charm": "charm", "hold person": "hold"}
# Spells that are over at once, though they neither harm nor heal.
_INSTANT = frozenset(
    ("knock", "purify food", "dispel magic", "dimension door", "raise the dead", "teleport")
)


class Effect(Struct, frozen=True, omit_defaults=True):
    name: str
    damage: Dice | None = None
    healing: Dice | None = None
    save: bool = False
    puts_out: bool = False
    # What else it does, for the GM to play: "petrification".
    rider: str = ""
    condition: Condition | None = None
    # How many rounds or turns the condition lasts, where that is rolled.
    duration: Dice | None = None
    # Whoever is immune to any of these is untouched.
    banes: tuple[str, ...] = ()
    # A save takes half of the damage, rounded down, and avoids the rest.
    save_halves: bool = False

    @property
    def dice(self) -> Dice | None:
        """Those that can be typed: its damage, or else its healing."""
        return self.damage or self.healing

    def check_typed(self, typed: int | None) -> None:
        if typed is not None:
            if not self.dice:
                raise Illegal(f"There are no damage dice to type for {self.name}.")
            self.dice.check_typed(typed)

    @property
    def leaves(self) -> Condition | None:
        if not self.puts_out:
            return self.condition
        return replace(self.condition or Condition(self.name, "fight"), puts_out=True)


class Victim(Protocol):
    name: str
    hp: int
    max_hp: int
    conditions: Conditions

    @property
    def level_now(self) -> int: ...

    @property
    def save_bonus(self) -> int: ...

    @property
    def immunities(self) -> tuple[str, ...]: ...


class Spell(Struct, frozen=True, omit_defaults=True):
    name: Name
    level: Annotated[int, Meta(ge=1, le=limits.SPELL_LEVEL)] = 1
    # A fighting spell lasts the fight, any other the day.
    fighting: bool = False
    whole_room: bool = False
    save: bool = False
    danger: DangerSize | None = None
    healing: Dice | None = None
    puts_out: bool = False
    text: Annotated[str, Meta(max_length=limits.DESCRIPTION)] = ""
    # Who may cast it: "cleric", "wizard". Anyone may read it from a scroll.
    lists: tuple[Name, ...] = ()
    # What it leaves on its targets, for as long as the spell lasts unless it is counted.
    condition: Condition | None = None
    kind: Bane = ""

    @property
    def effect(self) -> Effect:
        damage = DANGERS[self.danger] if self.danger else None
        left = self.condition or (Condition(self.name) if self.puts_out else None)
        if left and left.lasts == "lifted":
            left = replace(left, lasts="fight" if self.fighting else "day")
        bane = self.kind or _KINDS_OF_OLD_SCROLLS.get(self.name.casefold())
        return Effect(
            self.name, damage, self.healing, self.save, self.puts_out,
            condition=left, banes=(bane,) if bane else (),
        )  # fmt: skip

    @property
    def is_played(self) -> bool:
        """Whether it changes any number or puts anyone out. The GM plays any other."""
        left = self.condition
        changes_rolls = left and (left.to_hit or left.to_save or left.to_ac)
        return bool(self.hostile or self.healing or changes_rolls)

    @property
    def hostile(self) -> bool:
        return bool(self.danger or self.puts_out or (self.condition and self.condition.harmful))

    @property
    def is_instant(self) -> bool:
        if self.condition or self.puts_out:
            return False
        return bool(self.danger or self.healing) or self.name.casefold() in _INSTANT

    def stays_on_show(self, targets: int) -> bool:
        """Whether it lasts, and leaves no condition on anyone to show for it."""
        return not self.is_instant and not (self.condition and targets)

    @property
    def summary(self) -> str:
        lasts = "lasts the fight" if self.fighting else "lasts the day"
        parts = (
            f"level {self.level}",
            "over at once" if self.is_instant else lasts,
            "anyone in the room" if self.whole_room else count_of_targets(self.level),
            self.danger and f"{DANGERS[self.danger]} damage",
            self.healing and f"heals {self.healing}",
            self.puts_out and "stops them acting",
            self.condition and f"leaves {self.condition}",
            self.save and "save avoids",
        )
        return " · ".join(part for part in parts if part)

    def check_reading(self, ruleset: Ruleset, reader: str, level: int, targets: int) -> None:
        if ruleset.reading_needs_level and self.level > level:
            raise Illegal(f"{self.name} is a level {self.level} spell; {reader} is level {level}.")
        self.check_targets(targets)

    def check_targets(self, targets: int) -> None:
        if not self.whole_room and targets > self.level:
            raise Illegal(f"{self.name} takes {count_of_targets(self.level)}, not {targets}.")
        if self.is_played and not targets:
            raise Illegal(f"Tick who {self.name} is for.")


def count_of_targets(level: int) -> str:
    return "1 target" if level == 1 else f"up to {level} targets"


def save_of(ruleset: Ruleset, victim: Victim, modifier: int = 0) -> Check:
    return ruleset.save.check(victim.level_now, modifier=victim.save_bonus + modifier)


def is_immune(victim: Victim, effect: Effect) -> bool:
    banes = (*effect.banes, effect.condition.kind) if effect.condition else effect.banes
    return any(bane in victim.immunities for bane in banes)


def immune_to(name: str, condition: Condition) -> Illegal:
    return Illegal(f"{name} is immune to {condition.kind}. Type another name to overrule that.")


def apply(
    effect: Effect,
    victim: Victim,
    ruleset: Ruleset,
    roller: Roller,
    typed: int | None = None,
    d20: int | None = None,
    modifier: int = 0,
) -> Struck:
    """The one way that an effect lands, in a fight or out: roll it, and change the victim."""
    if is_immune(victim, effect):
        return Struck(effect.name, victim.name, immune=True)
    struck = _rolled(effect, victim.name, save_of(ruleset, victim, modifier), roller, typed, d20)
    suffer(victim, struck)
    return struck


def suffer(victim: Victim, struck: Struck) -> None:
    if struck.condition:
        victim.conditions = conditions.gain(victim.conditions, struck.condition)
    victim.hp = hp_after(struck, victim.hp, victim.max_hp) if victim.level_now else 0


def _rolled(
    effect: Effect, victim: str, check: Check, roller: Roller, typed: int | None, d20: int | None
) -> Struck:
    effect.check_typed(typed)
    save = check.roll(roller, d20) if effect.save else None
    if save and save.passed:
        if effect.save_halves and effect.damage:
            roll = effect.damage.roll(roller, typed)
            return Struck(effect.name, victim, save=save, roll=roll, damage=max(0, roll.total) // 2)
        return Struck(effect.name, victim, save=save)
    damage = effect.damage.roll(roller, typed) if effect.damage else None
    healing = effect.healing.roll(roller, None if damage else typed) if effect.healing else None
    condition = effect.leaves
    if condition and effect.duration:
        length = effect.duration.roll(roller).total
        condition = replace(condition, left=min(max(1, length), conditions.LONGEST))
    return Struck(
        effect.name,
        victim,
        save=save,
        roll=damage or healing,
        damage=max(1, damage.total) if damage else 0,
        healing=max(1, healing.total) if healing else 0,
        put_out=bool(condition and condition.puts_out),
        rider=effect.rider,
        condition=condition,
    )


def hp_after(struck: Struck, hp: int, max_hp: int) -> int:
    return min(max(0, hp - struck.damage + struck.healing), max_hp)
