"""The game as published, and the same with its spellcasters and demihumans."""

from msgspec.structs import replace

from rules.items import gear
from rules.kits.values import CharacterClass, Kit, Names, Ware, WeaponKind

_SMALL = WeaponKind("small", "1d4", ("dagger", "cudgel", "hatchet"), from_behind=True)
_RANGED = WeaponKind("ranged", "1d6", ("bow", "sling", "crossbow"), from_behind=True)
_MELEE = WeaponKind("melee", "1d8", ("sword", "mace", "axe", "spear"))
_LARGE = WeaponKind(gear.TWO_HANDED, "1d10", ("voulge", "halberd", "greatsword"), two_handed=True)

SEARCHERS = Kit(
    name="Searchers",
    summary="The one-page game: swords and armour, and no classes.",
    armours=tuple(gear.ARMOURS.values()),
    shield=gear.SHIELD,
    weapon_kinds=(_SMALL, _RANGED, _MELEE, _LARGE),
    classes=(CharacterClass("searcher"),),
    prices=(
        Ware("Torch", 0.2),
        Ware("Lantern", 10),
        Ware("Flask of oil", 2),
        Ware("Tinderbox", 3),
        Ware("Rations for a week", 5),
        Ware("Waterskin", 1),
        Ware("Rope, 50′", 1),
        Ware("Grappling hook", 25),
        Ware("Pole, 10′", 1),
        Ware("Iron spikes", 1),
        Ware("Crowbar", 10),
        Ware("Large sack", 2),
        Ware("Mirror", 5),
        Ware("Lock picks", 25),
        Ware("Holy water", 25),
        Ware("Dagger", 3),
        Ware("Silver dagger", 30),
        Ware("Sword", 10),
        Ware("Bow", 25),
        Ware("Shield", 10),
        Ware("Leather", 20),
        Ware("Chainmail", 40),
        Ware("Plate", 60),
        Ware("Healing potion", 100, potion=True),
    ),
    names=Names(
        first=tuple(
            "Aldith Brannoc Corwen Dagna Edric Fenna Gorm Hesper Ivo Jorun Kestrel Lambert Maud "
            "Nim Osric Perrin Quill Rowena Sigrun Tobold Una Varek Wystan Ysolde".split()
        ),
        last=tuple(
            "the bold, the lame, the younger, the unwashed, the pious, the red, the twice-hanged, "
            "the quiet, Longshanks, Half-ear, of the fens, the lucky".split(", ")
        ),
        trades=tuple(
            "dwarven miner, runaway novice, elven poacher, halfling cook, deserter, rat catcher, "
            "ruined merchant, grave digger, ferry keeper, failed apprentice".split(", ")
        ),
        habits=tuple(
            "hums when afraid, owes money in three towns, never sits with their back to a door, "
            "collects teeth, has a map that may be real, talks to mules, "
            "counts every stair".split(", ")
        ),
    ),
)

FANTASY = replace(
    SEARCHERS,
    name="Fantasy",
    summary="Swords and armour, with classes: cleric, wizard, elf, dwarf and halfling.",
    weapon_kinds=(
        _SMALL,
        _RANGED,
        WeaponKind("staff", "1d6", ("staff",)),
        replace(_MELEE, examples=(*_MELEE.examples, "hammer")),
        _LARGE,
    ),
    classes=(
        CharacterClass("searcher"),
        CharacterClass(
            "cleric",
            hit_die=6,
            weapons=("mace", "hammer", "sling"),
            picks=2,
            spells="cleric",
            knows_whole_list=True,
            turns_undead=True,
        ),
        CharacterClass(
            "wizard",
            hit_die=4,
            level_cost=2500,
            armours=(gear.NO_ARMOUR,),
            shield=False,
            weapons=("staff", "dagger", "sling"),
            picks=2,
            gains_attacks=False,
            cleaves=False,
            spells="wizard",
            extra_spell_levels=1,
        ),
        CharacterClass(
            "elf",
            hit_die=6,
            level_cost=4500,
            top_level=8,
            top_fighting_level=4,
            to_hit=1,
            to_hit_with=("bow", "sword"),
            immunities=("ghoul's paralysis",),
            sees_in_dark=True,
            spells="wizard",
        ),
        CharacterClass("dwarf", level_cost=2200, top_level=6, to_saves=2, sees_in_dark=True),
        CharacterClass(
            "halfling",
            hit_die=6,
            top_level=4,
            weapons=("small", "ranged", "staff", "melee"),
            to_hit=1,
            to_hit_with=("ranged",),
            to_stunts=2,
            sees_in_dark=True,
        ),
    ),
    # An ancestry is a class here, so no trade names one.
    names=replace(
        SEARCHERS.names,
        trades=tuple(
            "miner, runaway novice, poacher, cook, deserter, rat catcher, ruined merchant, "
            "grave digger, ferry keeper, failed apprentice".split(", ")
        ),
    ),
)
