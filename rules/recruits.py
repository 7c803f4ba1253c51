"""Characters made without a form: at random, or from a stat line."""

from rules import gear, sheets
from rules.dice import Roller
from rules.gear import Weapon
from rules.monsters import Monster
from rules.rulesets import Ruleset
from rules.sheets import Sheet

NAMES = (
    "Aldith Brannoc Corwen Dagna Edric Fenna Gorm Hesper Ivo Jorun Kestrel Lambert Maud Nim "
    "Osric Perrin Quill Rowena Sigrun Tobold Una Varek Wystan Ysolde"
).split()
EPITHETS = (
    "the bold, the lame, the younger, the unwashed, the pious, the red, the twice-hanged, "
    "the quiet, Longshanks, Half-ear, of the fens, the lucky"
).split(", ")
TRADES = (
    "dwarven miner, runaway novice, elven poacher, halfling cook, deserter, rat catcher, "
    "ruined merchant, grave digger, ferry keeper, failed apprentice"
).split(", ")
HABITS = (
    "hums when afraid, owes money in three towns, never sits with their back to a door, "
    "collects teeth, has a map that may be real, talks to mules, counts every stair"
).split(", ")
WEAPON_NAMES = {
    "small": ("dagger", "cudgel", "hatchet"),
    "ranged": ("bow", "sling", "crossbow"),
    "melee": ("sword", "mace", "axe", "spear"),
    gear.TWO_HANDED: ("voulge", "halberd", "greatsword"),
}


def random_sheet(ruleset: Ruleset, roller: Roller, level: int = 1) -> Sheet:
    shield = roller.pick((True, False))
    kinds = ("melee", "ranged") if shield else (gear.TWO_HANDED, "ranged", "small")
    hp = sheets.starting_hp(ruleset, level, roller)
    return Sheet(
        ruleset=ruleset,
        name=f"{roller.pick(NAMES)} {roller.pick(EPITHETS)}",
        level=level,
        hp=hp,
        max_hp=hp,
        armour=roller.pick(list(ruleset.armours)),
        shield=shield,
        weapons=tuple(Weapon(roller.pick(WEAPON_NAMES[kind]), kind) for kind in kinds),
    )


def random_description(roller: Roller) -> str:
    return f"{roller.pick(TRADES).capitalize()} who {roller.pick(HABITS)}."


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
    for blow in list(blows)[: gear.PICKS - shield]:
        if not blow.damage:
            continue
        bare = blow.damage.bare
        kinds = ruleset.weapon_kinds
        _, kind = min((abs(dice.mean - bare.mean), kind) for kind, dice in kinds.items())
        if kinds[kind] != blow.damage:
            warnings.append(f"No plain weapon deals {blow.damage}. The nearest is {kinds[kind]}.")
        weapons.append(Weapon(blow.name or WEAPON_NAMES[kind][0], kind))
    if not weapons:
        warnings.append("The line has no weapon, so it is a dagger.")

    hp = line.hp[0] if line.hp else 0
    sheet = Sheet(
        ruleset=ruleset,
        name=line.name,
        level=line.hit_dice.level,
        hp=hp,
        max_hp=hp,
        armour=armour,
        shield=shield,
        weapons=tuple(weapons) or (Weapon("dagger", "small"),),
    )
    return sheet, warnings
