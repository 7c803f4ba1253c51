"""Dangers, spells and potions: whatever takes hold without a roll to hit."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules import limits
from rules.conditions import Bane, Condition
from rules.dice import Dice, Roller
from rules.errors import Illegal
from rules.events import Struck
from rules.monsters import Name
from rules.rulesets import Ruleset

DangerSize = Literal["person", "horse", "ogre"]
DANGERS: dict[str, Dice] = {"person": Dice(1, 8), "horse": Dice(2, 8), "ogre": Dice(4, 8)}
POTION = Dice(1, 8)


class Effect(Struct, frozen=True):
    name: str
    damage: Dice | None = None
    healing: Dice | None = None
    save: bool = False
    puts_out: bool = False
    # What else it does, for the GM to play: "petrification".
    rider: str = ""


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
        return Effect(self.name, damage, self.healing, self.save, self.puts_out)

    @property
    def needs_targets(self) -> bool:
        return bool(self.danger or self.healing or self.puts_out)

    @property
    def summary(self) -> str:
        parts = (
            f"level {self.level}",
            "lasts the fight" if self.fighting else "lasts the day",
            "anyone in the room" if self.whole_room else count_of_targets(self.level),
            self.danger and f"{DANGERS[self.danger]} damage",
            self.healing and f"heals {self.healing}",
            self.puts_out and "puts out",
            self.save and "save avoids",
        )
        return " · ".join(part for part in parts if part)

    def check_reading(self, ruleset: Ruleset, reader: str, level: int, targets: int) -> None:
        if ruleset.reading_needs_level and self.level > level:
            raise Illegal(f"{self.name} is a level {self.level} spell; {reader} is level {level}.")
        if not self.whole_room and targets > self.level:
            raise Illegal(f"{self.name} takes {count_of_targets(self.level)}, not {targets}.")
        if self.needs_targets and not targets:
            raise Illegal(f"Tick who {self.name} is for.")


def count_of_targets(level: int) -> str:
    return "1 target" if level == 1 else f"up to {level} targets"


def strike(
    effect: Effect,
    victim: str,
    level: int,
    ruleset: Ruleset,
    roller: Roller,
    typed: int | None = None,
) -> Struck:
    """Roll one victim's save and dice. `typed` is the damage, or else the healing."""
    if typed is not None and (dice := effect.damage or effect.healing):
        dice.check_typed(typed)
    save = ruleset.save.check(level).roll(roller) if effect.save else None
    if save and save.passed:
        return Struck(effect.name, victim, save=save)
    damage = effect.damage.roll(roller, typed) if effect.damage else None
    healing = effect.healing.roll(roller, None if damage else typed) if effect.healing else None
    return Struck(
        effect.name,
        victim,
        save=save,
        roll=damage or healing,
        damage=max(1, damage.total) if damage else 0,
        healing=max(1, healing.total) if healing else 0,
        put_out=effect.puts_out,
        rider=effect.rider,
    )


def hp_after(struck: Struck, hp: int, max_hp: int) -> int:
    return min(max(0, hp - struck.damage + struck.healing), max_hp)
