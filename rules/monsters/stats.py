"""A monster as a module prints it, and what the rulings derive from that."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct

from rules import limits
from rules.conditions import Conditions
from rules.dice import Dice, Roller
from rules.monsters.powers import Powers

XP_PER_HIT_DIE = 100
HALF_DIE = 0.5
BY_WEAPON = Dice(1, 6)
AC_MIRROR = 20

Name = Annotated[str, Meta(max_length=limits.NAME)]
ArmourClass = Annotated[int, Meta(ge=limits.LOWEST_AC, le=limits.HIGHEST_AC)]
HitPoints = Annotated[int, Meta(ge=1, le=limits.HP)]


def other_ac(printed: int) -> int:
    """The ascending AC for a descending one, and the reverse."""
    return AC_MIRROR - printed


def in_step(before: tuple[int, int], after: tuple[int, int]) -> tuple[int, int]:
    """Descending and ascending AC. Where only one was changed, the other moves as far."""
    down, up = after[0] - before[0], after[1] - before[1]
    if down and up:
        return after
    moved = after[0] - up, after[1] - down
    return moved if all(limits.LOWEST_AC <= ac <= limits.HIGHEST_AC for ac in moved) else after


class Attack(Struct, frozen=True, omit_defaults=True, gc=False):
    """One blow. With no damage it still rolls to hit, for its effect."""

    name: Name = ""
    damage: Dice | None = None
    effect: Annotated[str, Meta(max_length=limits.SHORT_NOTE)] = ""
    # A PC's enchantment. A monster's printed attack bonus is not used: its level stands for it.
    bonus: int = 0
    # A PC's weapon only: what can harm some monsters, and what reaches past the front rank.
    silver: bool = False
    enchanted: bool = False
    from_behind: bool = False

    def __str__(self) -> str:
        hurt = " + ".join(str(part) for part in (self.damage, self.effect) if part)
        return f"{self.name} {hurt}".strip() or "attack"


Routine = Annotated[tuple[Attack, ...], Meta(min_length=1, max_length=limits.ATTACKS)]
Routines = Annotated[tuple[Routine, ...], Meta(max_length=limits.ROUTINES)]


class HitDice(Struct, frozen=True, array_like=True, gc=False):
    """`count` is whole, or 0.5 for anything below one die."""

    count: Annotated[float, Meta(ge=HALF_DIE, le=limits.HIT_DICE)]
    bonus: Annotated[int, Meta(ge=-limits.DICE_BONUS, le=limits.DICE_BONUS)] = 0

    @property
    def level(self) -> int:
        return max(1, int(self.count))

    @property
    def xp(self) -> int:
        return int(self.count * XP_PER_HIT_DIE)

    @property
    def hp_dice(self) -> Dice:
        return Dice(1, 4, self.bonus) if self.count < 1 else Dice(self.level, 8, self.bonus)

    def __str__(self) -> str:
        count = "½" if self.count < 1 else str(self.level)
        return f"{count}{self.bonus:+}" if self.bonus else count


class Monster(Struct, frozen=True, omit_defaults=True):
    name: Name
    ac_descending: ArmourClass
    ac_ascending: ArmourClass
    hit_dice: HitDice
    # The first routine is the one played unless the GM picks another.
    routines: Routines = ()
    # Printed hit points, dealt out in order; a single number serves for all.
    hp: Annotated[tuple[HitPoints, ...], Meta(max_length=limits.COMBATANTS)] = ()
    # Printed dice for hit points, their bonus included, where they are not the usual d8s.
    hp_dice: Dice | None = None
    movement: Annotated[str, Meta(max_length=limits.SHORT_NOTE)] = ""
    fearless: bool = False
    notes: Annotated[str, Meta(max_length=limits.DESCRIPTION)] = ""
    # The text it was read from.
    source: Annotated[str, Meta(max_length=limits.NOTES)] = ""
    powers: Powers = ()

    def hp_of(self, index: int, roller: Roller) -> int:
        """Hit points for the index-th of a group: as printed, else rolled."""
        if len(self.hp) == 1:
            return self.hp[0]
        if index < len(self.hp):
            return self.hp[index]
        rolled = (self.hp_dice or self.hit_dice.hp_dice).roll(roller).total
        return min(max(1, rolled), limits.HP)


class Group(Struct, frozen=True, omit_defaults=True):
    """Some monsters of one kind, ready to join a fight."""

    monster: Monster
    count: Dice = Dice(0, 0, 1)
    hidden: bool = False
    ally: bool = False
    # For monsters met before: their XP is not given again, and they may still be hurt.
    xp_paid: bool = False
    hp_left: tuple[HitPoints, ...] = ()
    # What each bears, and for survivors the time from which that runs out.
    conditions: Conditions = ()
    borne_at: int = 0
    # They begin outside a fight, as captives do. Prisoners are those whom the party took.
    bystander: bool = False
    prisoner: bool = False
    # Which of the campaign's fights, counted from 1, left them here. Reopen takes them back by it.
    left_by_fight: int = 0
    # The breaths and spells that each has used, once for each use, and on which day.
    used: tuple[Name, ...] = ()
    used_on: int = 0
    # Which of the groups that rooms are stocked with these are, or are some of.
    origin: Name = ""


def fighting(groups: Iterable[Group]) -> tuple[Group, ...]:
    return tuple(group for group in groups if not group.bystander)


def standing_by(groups: Iterable[Group]) -> tuple[Group, ...]:
    return tuple(group for group in groups if group.bystander)
