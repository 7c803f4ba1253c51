"""A player character's numbers, all derived from level, class and gear."""

from dataclasses import dataclass, replace

from rules import conditions, limits
from rules.characters.checks import Check
from rules.conditions import Condition
from rules.dice import Dice, Roller
from rules.errors import Illegal
from rules.items import carrying, gear
from rules.items.gear import Weapon
from rules.kits import CharacterClass
from rules.monsters.stats import Attack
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
    # Empty for the kit's first.
    class_name: str = ""
    conditions: tuple[Condition, ...] = ()

    @property
    def as_known(self) -> "Sheet":
        """As its player has it: a secret condition changes no number here."""
        return replace(self, conditions=conditions.known(self.conditions))

    @property
    def character_class(self) -> CharacterClass:
        return self.ruleset.class_named(self.class_name)

    @property
    def class_shown(self) -> str:
        return self.character_class.name if self.ruleset.kit.has_classes else ""

    @property
    def worn(self) -> tuple[gear.Armour, ...]:
        armour = self.ruleset.armours.get(self.armour) or self.ruleset.kit.armours[0]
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
    def fighting_level(self) -> int:
        return min(self.level, self.character_class.top_fighting_level or self.level)

    @property
    def attacks(self) -> int:
        if not self.character_class.gains_attacks:
            return 1
        return (self.fighting_level - 1) // LEVELS_PER_ATTACK + 1

    @property
    def cleaves(self) -> bool:
        return self.character_class.cleaves

    @property
    def save_bonus(self) -> int:
        """The class's alone, without conditions."""
        return self.character_class.to_saves

    @property
    def initiative_bonus(self) -> int:
        return self.character_class.to_initiative

    @property
    def immunities(self) -> tuple[str, ...]:
        return self.character_class.immunities

    @property
    def turns_undead(self) -> bool:
        return self.character_class.turns_undead

    @property
    def sees_in_dark(self) -> bool:
        return self.character_class.sees_in_dark

    @property
    def spell_levels(self) -> int:
        """How many can be cast in a day."""
        caster = self.character_class
        return self.level + caster.extra_spell_levels if caster.spells else 0

    @property
    def top_spell_level(self) -> int:
        return min((self.level + 1) // 2, limits.SPELL_LEVEL) if self.character_class.spells else 0

    @property
    def slots(self) -> int:
        return carrying.BASE_SLOTS + self.level - self.ac_ascending

    @property
    def slots_sum(self) -> str:
        return f"{carrying.BASE_SLOTS} slots + {self.level} for level − {self.ac_ascending} for AC"

    @property
    def armour_text(self) -> str:
        bonuses = (self.armour_bonus, self.shield_bonus)
        pieces = zip(self.worn, bonuses, strict=False)
        return " and ".join(enchanted(piece.name, bonus) for piece, bonus in pieces)

    @property
    def blows(self) -> tuple[Attack, ...]:
        return tuple(self._blow(weapon) for weapon in self.weapons)

    def _blow(self, weapon: Weapon) -> Attack:
        kind, wielder = self.ruleset.kit.kind_named(weapon.kind), self.character_class
        dice = self.ruleset.weapon_kinds.get(weapon.kind) or kind.dice
        return Attack(
            weapon.title,
            dice.plus(weapon.bonus + wielder.to_damage),
            bonus=weapon.bonus + wielder.to_hit_using(weapon),
            silver=weapon.is_silver,
            enchanted=weapon.bonus != 0,
            from_behind=kind.from_behind,
        )

    @property
    def best_weapon(self) -> int:
        means = [blow.damage.mean if blow.damage else 0 for blow in self.blows]
        return means.index(max(means))

    @property
    def shield_with_two_hands(self) -> bool:
        kit = self.ruleset.kit
        held = self.shield and kit.shield.name == gear.SHIELD.name
        return held and any(kit.kind_named(weapon.kind).two_handed for weapon in self.weapons)

    @property
    def _rolling_level(self) -> int:
        return max(0, self.level - sum(condition.drained for condition in self.conditions))

    def stunt(self, modifier: int = 0, *, on_d10: bool = False) -> Check:
        if on_d10 and not self.ruleset.d10_stunt:
            raise Illegal(f"{self.ruleset.name} never rolls a stunt on a d10.")
        modifier += self.character_class.to_stunts
        return self.ruleset.stunt.check(
            self._rolling_level, self.ac, modifier, 10 if on_d10 else 20
        )

    @property
    def d10_stunt(self) -> Check | None:
        return self.stunt(on_d10=True) if self.ruleset.d10_stunt else None

    def save(self, modifier: int = 0) -> Check:
        modifier += self.save_bonus + sum(condition.to_save for condition in self.conditions)
        return self.ruleset.save.check(self._rolling_level, modifier=modifier)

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

    @property
    def full_line(self) -> str:
        """The stat line and what it leaves out, as `characterlines` reads it back."""
        weapons = []
        for weapon in self.weapons:
            marks = (
                weapon.kind,
                f"{weapon.bonus:+}" if weapon.bonus else "",
                "silver" * weapon.silver,
            )
            weapons.append(f"{weapon.name} ({', '.join(filter(None, marks))})")
        theirs = f" Class: {self.class_shown}." if self.class_shown else ""
        return f"{self.stat_line}.{theirs} Wears: {self.armour_text}. Wields: {', '.join(weapons)}."

    @property
    def picks(self) -> int:
        """How many weapons they may have, with a shield counting as one."""
        return self.ruleset.kit.picks_of(self.character_class)


def enchanted(name: str, bonus: int) -> str:
    return f"{name} {bonus:+}" if bonus else name


def hit_dice(ruleset: Ruleset, level: int, class_name: str = "") -> Dice:
    theirs = ruleset.class_named(class_name)
    return Dice(level, theirs.hit_die, level * theirs.hp_per_die)


def starting_hp(ruleset: Ruleset, level: int, roller: Roller, class_name: str = "") -> int:
    dice = hit_dice(ruleset, level, class_name)
    return dice.high if level == 1 and ruleset.switches.full_first_hp else dice.roll(roller).total


def check_picks(weapons: tuple[Weapon, ...], *, shield: bool, picks: int = gear.PICKS) -> None:
    if not weapons:
        raise Illegal("Name at least one weapon.")
    if len(weapons) + shield <= picks:
        return
    if picks == gear.PICKS == len(weapons):
        raise Illegal("A shield takes the place of the third weapon. Drop one or the other.")
    raise Illegal(
        f"That is {len(weapons) + shield} weapons, counting any shield, and the most is {picks}. "
        "Leave some out."
    )
