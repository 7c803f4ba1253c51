"""Characters made without a form: at random, or from a stat line."""

from rules import limits
from rules.characters import sheets
from rules.characters.sheets import Sheet
from rules.dice import Roller
from rules.items.gear import Weapon
from rules.kits import SEARCHERS, CharacterClass, Kit
from rules.monsters.stats import Monster
from rules.rulesets import Ruleset


def random_sheet(ruleset: Ruleset, roller: Roller, level: int = 1, class_name: str = "") -> Sheet:
    """Of any class that reaches the level, unless one is named."""
    kit = ruleset.kit
    if kit.has_classes and not class_name:
        able = [
            character_class
            for character_class in kit.classes
            if level <= (character_class.top_level or level)
        ]
        class_name = roller.pick(able or kit.classes).name
    theirs = ruleset.class_named(class_name)
    picks = kit.picks_of(theirs)
    shield = theirs.shield and picks > 1 and roller.pick((True, False))
    hp = sheets.starting_hp(ruleset, level, roller, class_name)
    arms = usual_arms(kit, theirs, shield=shield)
    return Sheet(
        ruleset=ruleset,
        name=a_name(kit, roller),
        level=level,
        hp=hp,
        max_hp=hp,
        armour=roller.pick(
            [key for key, armour in ruleset.armours.items() if theirs.may_wear(armour)]
        ),
        shield=shield,
        weapons=tuple(roller.pick(alike) for alike in arms),
        class_name=class_name,
    )


def usual_arms(kit: Kit, theirs: CharacterClass, *, shield: bool) -> list[list[Weapon]]:
    """For each pick, weapons of one kind: the strongest, then those that reach from behind."""
    allowed = kit.weapons_of(theirs)
    kinds = [
        kind for kind in kit.weapon_kinds if any(weapon.kind == kind.name for weapon in allowed)
    ]
    kinds = [kind for kind in kinds if not (shield and kind.two_handed)] or kinds
    best, *others = sorted(kinds, key=lambda kind: -kind.dice.mean)
    others.sort(key=lambda kind: (kind.two_handed, not kind.from_behind))
    chosen = [best, *others][: kit.picks_of(theirs) - shield]
    return [[weapon for weapon in allowed if weapon.kind == kind.name] for kind in chosen]


def random_description(roller: Roller, kit: Kit = SEARCHERS) -> str:
    if not kit.names.trades:
        return ""
    trade = roller.pick(kit.names.trades)
    habit = f" who {roller.pick(kit.names.habits)}" if kit.names.habits else ""
    return f"{trade[0].upper()}{trade[1:]}{habit}."


def nearest_sheet(ruleset: Ruleset, line: Monster, *, ascending: bool) -> tuple[Sheet, list[str]]:
    """The legal sheet closest to a stat line, and where it had to differ."""
    warnings = []
    printed = line.ac_ascending if ascending else line.ac_descending
    outfits = {
        (key, shield): sum(
            piece.ac_ascending if ascending else piece.ac_descending
            for piece in ((armour, ruleset.shield) if shield else (armour,))
        )
        for shield in (False, True)
        for key, armour in ruleset.armours.items()
    }
    armour, shield = outfit = min(outfits, key=lambda outfit: abs(outfits[outfit] - printed))
    if outfits[outfit] != printed:
        worn = ruleset.armours[armour].name + (" and a shield" if shield else "")
        warnings.append(f"No armour gives AC {printed}. The nearest is {worn}: {outfits[outfit]}.")

    weapons = []
    blows = dict.fromkeys(blow for routine in line.routines for blow in routine)
    for blow in list(blows)[: max(1, ruleset.kit.picks - shield)]:
        if not blow.damage:
            continue
        bare = blow.damage.bare
        kinds = ruleset.weapon_kinds
        _, kind = min((abs(dice.mean - bare.mean), kind) for kind, dice in kinds.items())
        if kinds[kind] != blow.damage:
            warnings.append(f"No plain weapon deals {blow.damage}. The nearest is {kinds[kind]}.")
        weapons.append(Weapon(blow.name or _example(ruleset.kit, kind), kind))
    if not weapons:
        kind = ruleset.kit.weakest_kind.name
        weapons.append(Weapon(_example(ruleset.kit, kind), kind))
        warnings.append(f"The line has no weapon, so it is a {weapons[0].name}.")

    hp = line.hp[0] if line.hp else 0
    sheet = Sheet(
        ruleset=ruleset,
        name=line.name,
        level=line.hit_dice.level,
        hp=hp,
        max_hp=hp,
        armour=armour,
        shield=shield,
        weapons=tuple(weapons),
    )
    return sheet, warnings


def _example(kit: Kit, kind: str) -> str:
    return (*kit.kind_named(kind).examples, kind)[0]


def a_name(kit: Kit, roller: Roller) -> str:
    names = (kit.names.first or SEARCHERS.names.first, kit.names.last)
    return " ".join(roller.pick(some) for some in names if some)[: limits.NAME]
