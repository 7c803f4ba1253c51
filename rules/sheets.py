"""A player character's numbers, all derived from level and gear."""

from dataclasses import dataclass, replace

from rules import carrying, gear
from rules.checks import Check
from rules.dice import Dice, Roller
from rules.errors import Illegal
from rules.gear import Weapon
from rules.monsters import Attack
from rules.rulesets import Ruleset

LEVELS_PER_ATTACK = 4


@dataclass(frozen=True, kw_only=True)
class Sheet:
    ruleset: Ruleset
    name: str
    level: int
    hp: int
    max_hp: int
    armour: str
    weapons: tuple[Weapon, ...]
    shield: bool = False
    armour_bonus: int = 0
    shield_bonus: int = 0

    @property
    def worn(self) -> tuple[gear.Armour, ...]:
        armour = self.ruleset.armours[self.armour]
        return (armour, self.ruleset.shield) if self.shield else (armour,)

    @property
    def ac_ascending(self) -> int:
        return sum(piece.ac_ascending for piece in self.worn)

    @property
    def ac(self) -> int:
        """For initiative and stunts: enchantment changes no weight."""
        descending = sum(piece.ac_descending for piece in self.worn)
        return self.ruleset.pick_ac(descending=descending, ascending=self.ac_ascending)

    @property
    def guard(self) -> int:
        """AC against attacks."""
        bonus = self.armour_bonus + (self.shield_bonus if self.shield else 0)
        return self.ac + bonus if self.ruleset.ascending else self.ac - bonus

    @property
    def movement(self) -> int:
        return sum(piece.movement for piece in self.worn)

    @property
    def feet(self) -> int:
        return sum(piece.feet for piece in self.worn)

    @property
    def attacks(self) -> int:
        return (self.level - 1) // LEVELS_PER_ATTACK + 1

    @property
    def slots(self) -> int:
        return carrying.BASE_SLOTS + self.level - self.ac_ascending

    @property
    def slots_sum(self) -> str:
        return f"{carrying.BASE_SLOTS} + {self.level} − {self.ac_ascending}"

    @property
    def armour_text(self) -> str:
        bonuses = (self.armour_bonus, self.shield_bonus)
        pieces = zip(self.worn, bonuses, strict=False)
        return " and ".join(enchanted(piece.name, bonus) for piece, bonus in pieces)

    @property
    def gear_names(self) -> list[str]:
        """Everything worn and wielded, as it would lie on the floor."""
        pieces = zip(self.worn, (self.armour_bonus, self.shield_bonus), strict=False)
        named = [(piece.name, bonus) for piece, bonus in pieces if piece.name != gear.NO_ARMOUR]
        named += [(weapon.name, weapon.bonus) for weapon in self.weapons if weapon != gear.FIST]
        return [enchanted(name, bonus) for name, bonus in named]

    @property
    def stripped(self) -> "Sheet":
        """Without anything in `gear_names`."""
        return replace(
            self, armour="none", shield=False, armour_bonus=0, shield_bonus=0, weapons=(gear.FIST,)
        )

    @property
    def blows(self) -> tuple[Attack, ...]:
        kinds = self.ruleset.weapon_kinds
        return tuple(
            Attack(weapon.name, kinds[weapon.kind].plus(weapon.bonus), bonus=weapon.bonus)
            for weapon in self.weapons
        )

    @property
    def best_weapon(self) -> int:
        means = [blow.damage.mean if blow.damage else 0 for blow in self.blows]
        return means.index(max(means))

    @property
    def shield_with_two_hands(self) -> bool:
        return self.shield and any(weapon.kind == gear.TWO_HANDED for weapon in self.weapons)

    def stunt(self, modifier: int = 0, *, on_d10: bool = False) -> Check:
        if on_d10 and not self.ruleset.d10_stunt:
            raise Illegal(f"{self.ruleset.name} never rolls a stunt on a d10.")
        return self.ruleset.stunt.check(self.level, self.ac, modifier, 10 if on_d10 else 20)

    @property
    def d10_stunt(self) -> Check | None:
        return self.stunt(on_d10=True) if self.ruleset.d10_stunt else None

    def save(self, modifier: int = 0) -> Check:
        return self.ruleset.save.check(self.level, modifier=modifier)

    @property
    def numbers(self) -> str:
        blow = self.blows[self.best_weapon]
        article = "an" if blow.name[:1].lower() in "aeiou" else "a"
        return (
            f"AC {self.guard} MV {self.movement}/{self.feet}′ HD {self.level} hp {self.max_hp} "
            f"#AT {self.attacks} D {blow.damage} with {article} {blow.name}"
        )

    @property
    def stat_line(self) -> str:
        return f"{self.name} ({self.numbers})"


def enchanted(name: str, bonus: int) -> str:
    return f"{name} {bonus:+}" if bonus else name


def hit_dice(ruleset: Ruleset, level: int) -> Dice:
    return Dice(level, ruleset.hit_die)


def starting_hp(ruleset: Ruleset, level: int, roller: Roller) -> int:
    if level == 1 and ruleset.switches.full_first_hp:
        return ruleset.hit_die
    return hit_dice(ruleset, level).roll(roller).total


def check_picks(weapons: tuple[Weapon, ...], *, shield: bool) -> None:
    if not weapons:
        raise Illegal("Name at least one weapon.")
    if len(weapons) + shield > gear.PICKS:
        raise Illegal("A shield takes the place of the third weapon. Drop one or the other.")
