from decimal import Decimal

import pytest

from rules.characters import experience
from rules.characters.experience import Shares
from tests.rules.cast import rules, sheet
from tests.scripted import Scripted


@pytest.mark.parametrize(
    ("flat", "totals"),
    [(False, [0, 2000, 6000, 12000, 20000]), (True, [0, 2000, 4000, 6000, 8000])],
)
def test_what_the_first_levels_cost(flat, totals):
    ruleset = rules(flat_levels=flat)

    assert [experience.xp_for_level(ruleset, level) for level in range(1, 6)] == totals


def test_a_level_comes_at_its_total_and_not_before():
    short, there = (experience.progress(rules(), 2, xp) for xp in (5999, 6000))

    assert (short.can_level, short.missing) == (False, 1)
    assert (there.can_level, there.missing) == (True, 0)


@pytest.mark.parametrize(
    ("total", "among", "shares"),
    [
        (500, 3, Shares(166, 2)),
        (-500, 3, Shares(-166, -2)),
        (2, 3, Shares(0, 2)),
        (9, 0, Shares(0, 9)),
    ],
)
def test_shares_round_down_and_show_what_is_left(total, among, shares):
    assert experience.split(total, among) == shares


@pytest.mark.parametrize(
    ("switch", "treasure", "monsters"), [("off", 0, 300), ("beside", 12, 300), ("instead", 12, 0)]
)
def test_treasure_gives_xp_beside_or_instead_of_monsters(switch, treasure, monsters):
    ruleset = rules(treasure_xp=switch)

    assert experience.treasure_xp(ruleset, Decimal("12.9")) == treasure
    assert experience.monster_xp(ruleset, 300) == monsters


@pytest.mark.parametrize(
    ("hp", "faces", "after"), [(5, (6, 6), (9, 12)), (5, (1, 2), (5, 8)), (0, (8, 8), (0, 16))]
)
def test_a_new_level_rerolls_all_hit_dice_and_keeps_the_higher(hp, faces, after):
    new = experience.next_level(sheet(hp=hp, max_hp=8), Scripted(*faces))

    assert (new.level, (new.hp, new.max_hp)) == (2, after)
