"""The four published rulesets as values, and the house rules a GM can switch on."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal

from msgspec import Struct, structs

from rules.characters.checks import Formula
from rules.dice import Dice
from rules.errors import Malformed
from rules.items import gear
from rules.kits import SEARCHERS, CharacterClass, Kit

MoraleTrigger = Literal["first death", "half dead", "outnumbered"]
TreasureXp = Literal["off", "beside", "instead"]


class Switches(Struct, frozen=True, omit_defaults=True):
    ties_hit: bool = False
    full_first_hp: bool = False
    keep_order: bool = False
    flat_levels: bool = False
    treasure_xp: TreasureXp = "off"


@dataclass(frozen=True, kw_only=True)
class Ruleset:
    """The rules in force: a published ruleset, its switches and a kit."""

    key: str
    name: str
    author: str
    summary: str
    ascending: bool
    lowest_first: bool
    attack: Formula
    stunt: Formula
    save: Formula
    # Which stunts are rolled on a d10; empty for none.
    d10_stunt: str
    morale_triggers: tuple[MoraleTrigger, ...]
    # The attack once the "ties hit" switch is on, where that differs.
    attack_with_ties: Formula | None = None
    down: str = "knocked out"
    left_behind: str = "taken prisoner"
    heals_after_fight: bool = True
    reading_needs_level: bool = False
    # These five repeat the kit. Only with the default kit can they be given to differ from it.
    armours: Mapping[str, gear.Armour] = field(default_factory=gear.ARMOURS.copy)
    shield: gear.Armour = gear.SHIELD
    weapon_kinds: Mapping[str, Dice] = field(default_factory=gear.WEAPON_KINDS.copy)
    hit_die: int = 8
    level_cost: int = 2000
    switches: Switches = field(default_factory=Switches)
    kit: Kit = SEARCHERS

    def __post_init__(self) -> None:
        kit = self.kit
        usual = kit.classes[0]
        if kit == SEARCHERS:
            usual = structs.replace(usual, hit_die=self.hit_die, level_cost=self.level_cost)
        else:
            vars(self).update(
                armours={armour.key: armour for armour in kit.armours},
                shield=kit.shield,
                weapon_kinds={kind.name: kind.dice for kind in kit.weapon_kinds},
                hit_die=usual.hit_die,
                level_cost=usual.level_cost,
            )
        vars(self)["_classes"] = {
            character_class.name: character_class for character_class in kit.classes[1:]
        } | {"": usual}

    def __hash__(self) -> int:
        return hash((self.key, self.switches, self.kit))

    def class_named(self, name: str) -> CharacterClass:
        """The kit's first, for a name that it lacks."""
        classes: dict[str, CharacterClass] = vars(self)["_classes"]
        return classes.get(name) or classes[""]

    def pick_ac(self, *, descending: int, ascending: int) -> int:
        return ascending if self.ascending else descending

    def ac_of(self, armour: gear.Armour) -> int:
        return self.pick_ac(descending=armour.ac_descending, ascending=armour.ac_ascending)

    @property
    def direction(self) -> Literal["ascending", "descending"]:
        return "ascending" if self.ascending else "descending"


UNDER_AC = Formula("d20 ≤ AC + level", 0, 1, 1, under=True)
REACH_20 = Formula("d20 + level + AC ≥ 20", 20, -1, -1)
MEET_AC = Formula("d20 + level ≥ AC", 0, 1, -1)
REACH_16 = Formula("d20 + level ≥ 16", 16, 0, -1)

ORIGINAL = Ruleset(
    key="original",
    name="Original",
    author="Nicolas Dessaux",
    summary="Descending AC. Roll low. The party is fresh after every fight.",
    ascending=False,
    lowest_first=False,
    attack=UNDER_AC,
    stunt=UNDER_AC,
    save=Formula("d20 ≤ level + 4", 4, 0, 1, under=True),
    d10_stunt="easy",
    morale_triggers=("first death", "half dead"),
)
TARGET_20 = replace(
    ORIGINAL,
    key="target-20",
    name="Target 20",
    author="a variant of Nicolas Dessaux's original",
    summary="Descending AC. Roll high, add level and AC, and reach 20.",
    attack=REACH_20,
    stunt=REACH_20,
    save=Formula("d20 + level + 3 ≥ 20", 17, 0, -1),
    d10_stunt="",
)
D20 = Ruleset(
    key="d20",
    name="D20 Style",
    author="an anonymous variant of Nicolas Dessaux's original",
    summary="Ascending AC. Roll high, add level, and meet the AC.",
    ascending=True,
    lowest_first=True,
    attack=MEET_AC,
    stunt=MEET_AC,
    save=REACH_16,
    d10_stunt="very hard",
    morale_triggers=("first death", "outnumbered"),
)
PRETTY_MUCH = replace(
    D20,
    key="pretty-much",
    name="Pretty Much Searchers of the Unknown",
    author="Idiomdrottning's tweaks to D20 Style",
    summary="Ascending AC. Roll high and beat the AC. Healing takes a rest; wounds take a week.",
    attack=Formula("d20 + level > AC", 1, 1, -1),
    attack_with_ties=MEET_AC,
    down="wounded",
    left_behind="may die",
    heals_after_fight=False,
    reading_needs_level=True,
)

RULESETS = {ruleset.key: ruleset for ruleset in (PRETTY_MUCH, ORIGINAL, TARGET_20, D20)}
DEFAULT = PRETTY_MUCH.key
NO_SWITCHES = Switches()


def ruleset_for(key: str, switches: Switches = NO_SWITCHES, kit: Kit = SEARCHERS) -> Ruleset:
    return with_switches(key, switches, kit)


@lru_cache(maxsize=512)
def with_switches(key: str, switches: Switches, kit: Kit = SEARCHERS) -> Ruleset:
    if key not in RULESETS:
        raise Malformed(f"There is no ruleset “{key}”. Choose from {', '.join(RULESETS)}.")
    ruleset = RULESETS[key]
    attack = (switches.ties_hit and ruleset.attack_with_ties) or ruleset.attack
    return replace(ruleset, attack=attack, switches=switches, kit=kit)
