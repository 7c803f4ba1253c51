import pytest
from msgspec.structs import replace

from rules.dice import Dice
from rules.fight.joining import singular
from rules.monsters.stats import HitDice
from tests.rules.cast import monster
from tests.scripted import Scripted


@pytest.mark.parametrize(
    ("hit_dice", "level", "xp", "hp"),
    [
        (HitDice(3, 1), 3, 300, "3d8+1"),
        (HitDice(1, -1), 1, 100, "1d8-1"),
        (HitDice(0.5), 1, 50, "1d4"),
    ],
)
def test_the_bonus_changes_only_hp(hit_dice, level, xp, hp):
    assert (hit_dice.level, hit_dice.xp, str(hit_dice.hp_dice)) == (level, xp, hp)


@pytest.mark.parametrize("hit_dice", [HitDice(0.5), HitDice(1, -1), HitDice(1, -5)])
def test_a_low_roll_still_gives_1_hp(hit_dice):
    assert replace(monster(hp=()), hit_dice=hit_dice).hp_of(0, Scripted(1)) == 1


def test_printed_hp_are_dealt_out_in_order_and_the_rest_rolled():
    assert [monster(hp=(9, 4)).hp_of(index, Scripted(7)) for index in range(3)] == [9, 4, 7]
    assert monster(hp=9).hp_of(5, Scripted()) == 9


def test_printed_dice_replace_the_d8s():
    assert replace(monster(hp=()), hp_dice=Dice(2, 10, 3)).hp_of(0, Scripted(10, 9)) == 22


@pytest.mark.parametrize(
    "names",
    [
        "goblins/goblin",
        "Dire Wolves/Dire Wolf",
        "LIZARD MEN/LIZARD MAN",
        "harpies/harpy",
        "zombies/zombie",
        "genies/genie",
        "liches/lich",
        "horses/horse",
        "Cyclops/Cyclops",
        "octopus/octopus",
        "Knights of the Abyss/Knights of the Abyss",
    ],
)
def test_one_of_a_group_is_named_in_the_singular(names):
    many, single = names.split("/")

    assert singular(many) == singular(single) == single
