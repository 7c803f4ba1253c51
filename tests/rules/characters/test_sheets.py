import pytest

from rules import dice
from rules.characters import recruits, sheets
from rules.errors import Illegal, NoRoom
from rules.items.carrying import Load
from rules.items.gear import WEAPON_KINDS, Weapon
from rules.rulesets import RULESETS
from tests.rules.cast import BOW, SWORD, rules, sheet
from tests.scripted import Scripted

VOULGE = Weapon("voulge", "two-handed")


@pytest.mark.parametrize("key", RULESETS)
@pytest.mark.parametrize("shield", [False, True])
@pytest.mark.parametrize(
    ("armour", "descending", "ascending", "movement", "feet", "slots"),
    [
        ("none", 9, 10, 12, 40, 11),
        ("leather", 7, 13, 9, 30, 8),
        ("chainmail", 5, 15, 6, 20, 6),
        ("plate", 3, 17, 3, 10, 4),
    ],
)
def test_the_armour_table(key, shield, armour, descending, ascending, movement, feet, slots):
    character = sheet(key, armour=armour, shield=shield)

    assert character.ac == (
        ascending + shield if key in ("d20", "pretty-much") else descending - shield
    )
    assert (character.movement, character.feet) == (movement - shield, feet - 5 * shield)
    assert character.slots == slots - shield


@pytest.mark.parametrize("key", RULESETS)
def test_level_3_in_chainmail_with_and_without_a_shield(key):
    bare, shielded = (sheet(key, level=3, armour="chainmail", shield=on) for on in (False, True))

    assert (bare.slots, bare.movement, bare.feet, bare.slots_sum) == (
        8,
        6,
        20,
        "20 slots + 3 for level − 15 for AC",
    )
    assert (shielded.slots, shielded.movement, shielded.feet) == (7, 5, 15)


def test_another_attack_comes_every_four_levels_without_end():
    attacks = [sheet(level=level).attacks for level in (1, 4, 5, 8, 9, 12, 13, 100)]

    assert attacks == [1, 1, 2, 2, 3, 3, 4, 25]


def test_the_four_kinds_of_weapon():
    dealt = {
        kind: str(sheet(weapons=(Weapon("x", kind),)).blows[0].damage) for kind in WEAPON_KINDS
    }

    assert dealt == {"small": "1d4", "ranged": "1d6", "melee": "1d8", "two-handed": "1d10"}


def test_the_stat_line_names_the_best_weapon():
    character = sheet(
        name="Humphrey the bald", level=3, hp=14, armour="chainmail", weapons=(BOW, VOULGE)
    )

    assert (
        character.stat_line
        == "Humphrey the bald (AC 15 MV 6/20′ HD 3 hp 14 #AT 1 D 1d10 with a voulge)"
    )


@pytest.mark.parametrize(("key", "guard"), [("d20", 17), ("original", 3)])
def test_enchanted_armour_helps_against_attacks_and_weighs_nothing(key, guard):
    plain, magic = sheet(key, shield=True), sheet(key, shield=True, armour_bonus=2, shield_bonus=1)

    assert magic.guard == guard
    assert (magic.ac, magic.slots, magic.movement) == (plain.ac, plain.slots, plain.movement)
    assert magic.stunt() == plain.stunt()


def test_a_shield_that_is_not_carried_gives_no_enchantment():
    assert sheet(shield_bonus=3).guard == 13


def test_a_shield_counts_beside_a_two_handed_weapon():
    character = sheet(shield=True, weapons=(VOULGE,))

    assert (character.ac, character.shield_with_two_hands) == (14, True)


def test_the_picks_are_three_weapons_or_two_and_a_shield():
    sheets.check_picks((SWORD, BOW, VOULGE), shield=False)
    sheets.check_picks((SWORD, BOW), shield=True)
    with pytest.raises(Illegal, match="place of the third"):
        sheets.check_picks((SWORD, BOW, VOULGE), shield=True)
    with pytest.raises(Illegal, match="at least one"):
        sheets.check_picks((), shield=True)


def test_full_hp_is_for_level_1_only():
    switched = rules(full_first_hp=True)

    assert sheets.starting_hp(rules(), 1, Scripted(2)) == 2
    assert sheets.starting_hp(switched, 1, Scripted()) == 8
    assert sheets.starting_hp(switched, 3, Scripted(1, 2, 8)) == 11


def test_random_characters_are_legal_and_various():
    made = [recruits.random_sheet(rules(), dice.seeded(seed)) for seed in range(100)]

    assert all(
        len(recruit.weapons) + recruit.shield == 3 and 1 <= recruit.hp <= 8 for recruit in made
    )
    assert len({(recruit.armour, recruit.shield) for recruit in made}) == 8


@pytest.mark.parametrize(("tiny", "slots"), [(0, 0), (1, 1), (200 + 50, 1), (251, 2), (500, 2)])
def test_tiny_things_pool_in_pouches_of_250(tiny, slots):
    load = Load(8, tiny=tiny)

    assert (load.used, len(load.pouches), sum(load.pouches)) == (slots, slots, tiny)


@pytest.mark.parametrize(
    ("load", "count", "tiny", "words"),
    [
        (Load(4, 2), 3, False, "room for 2 more items, not 3"),
        (Load(4, 3, 249), 2, True, "room for 1 more tiny thing, not 2"),
        (Load(4, 3, 10), 1, False, "all 4 slots are used.$"),
        (Load(4, 4), 1, True, "all 4 slots are used.$"),
        (Load(4, 4, 10), 1, True, "overloaded, with 5 of 4"),
    ],
)
def test_a_refusal_says_what_would_fit(load, count, tiny, words):
    load.check_room("Mara", count - 1, tiny=tiny)
    with pytest.raises(NoRoom, match=words):
        load.check_room("Mara", count, tiny=tiny)
