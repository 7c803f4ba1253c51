"""Seeded kits of any legal shape, for property tests."""

from random import Random
from typing import get_args

from rules import kits
from rules.items.gear import Armour
from rules.kits import CharacterClass, Kit, WeaponKind
from rules.kits.values import Immunity


def random_kit(seed):
    """`recruits.random_sheet(ruleset_for(key, kit=kit), roller, level)` makes its characters."""
    chance = Random(seed)
    between = chance.randint

    def often(share=0.5):
        return chance.random() < share

    def some(things):
        return tuple(chance.sample(list(things), between(1, len(things)))) if often() else ()

    def bonus():
        return between(-3, 3) if often(0.3) else 0

    armours = [
        Armour(f"suit {n}", between(0, 10), between(9, 20), between(1, 15), between(5, 50))
        for n in range(between(1, 5))
    ]
    kinds = [
        WeaponKind(
            f"kind {n}",
            chance.choice(["1d2", "1d4-1", "1d6", "1d8+1", "2d6", "3d4", "2"]),
            some([f"tool {n}", f"stick {n}"]),
            from_behind=often(),
            two_handed=often(0.3),
        )
        for n in range(between(1, 5))
    ]
    words = [word for kind in kinds for word in (kind.name, *kind.examples)]
    classes = [
        CharacterClass(
            f"class {n}",
            hit_die=chance.choice([2, 4, 6, 8, 12, 20]),
            hp_per_die=between(0, 2),
            level_cost=between(1, 50) * 100,
            top_level=between(0, 12) * often(),
            top_fighting_level=between(0, 6) * often(),
            armours=some([armour.name for armour in armours]),
            shield=often(),
            weapons=some(words),
            picks=between(0, 4),
            gains_attacks=often(),
            cleaves=often(),
            to_hit=bonus(),
            to_hit_with=some(words),
            to_damage=bonus(),
            to_stunts=bonus(),
            to_saves=bonus(),
            to_initiative=bonus(),
            immunities=some(get_args(Immunity)),
            sees_in_dark=often(),
            spells=chance.choice(["", "", "cleric", "wizard"]),
            knows_whole_list=often(),
            extra_spell_levels=between(0, 2),
            turns_undead=often(0.3),
        )
        for n in range(between(1, 5))
    ]
    shield = Armour("guard", -between(0, 2), between(0, 2), -between(0, 1), -between(0, 5))
    kit = Kit(
        f"Kit {seed}", tuple(armours), shield, tuple(kinds), tuple(classes), picks=between(1, 4)
    )
    kits.check(kit)
    return kit
