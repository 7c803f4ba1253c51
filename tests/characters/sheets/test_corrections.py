"""The GM's say over a sheet: its numbers, and whether it is with the party."""

import pytest

from rules import limits
from tests.factories import CharacterFactory
from tests.visitor import form_values, soup, toast


def correct(gm, character, **changes):
    return gm.do("correct", character, **gm.form("correct", character) | changes)


def numbers(character):
    character.refresh_from_db()
    return character.level, character.hp, character.max_hp


def graveyard(gm):
    return gm.reads("party").split("Graveyard")[1]


def test_a_correction_is_applied_and_told_to_the_table(gm, player, humphrey):
    correct(gm, humphrey, level="5", hp="1,000", max_hp="1 200")

    assert numbers(humphrey) == (5, 1000, 1200)
    assert "The GM sets Humphrey to level 5, 1000/1200 hp." in player.reads("log")


def test_0_hp_saves_and_the_sheet_says_when_they_are_back(gm, player, humphrey):
    correct(gm, humphrey, hp="0")
    assert "wounded, back Day 8 · 08:00 0 / 14" in player.reads("sheet", humphrey)

    correct(gm, humphrey, hp="1")
    assert "wounded" not in player.reads("sheet", humphrey)


def test_a_form_left_open_does_not_undo_a_wound_taken_since(gm, humphrey):
    opened = gm.form("correct", humphrey)
    humphrey.save_hp(3)

    again = gm.post("correct", humphrey, **opened | {"level": "four"})
    gm.do("correct", humphrey, **form_values(soup(again).form) | {"level": "4"})

    assert numbers(humphrey) == (4, 3, 14)


@pytest.mark.parametrize(
    ("bad_input", "words"),
    [
        ({"hp": "abc"}, "“abc” is not a whole number"),
        ({"hp": "2.5"}, "“2.5” is not a whole number"),
        ({"hp": "-1"}, "from 0 to 10,000"),
        ({"hp": "15"}, "above the maximum of 14"),
        ({"max_hp": "13"}, "above the maximum of 13"),
        ({"max_hp": "9" * 30}, "from 1 to 10,000"),
        ({"level": ""}, "from 1 to 100"),
    ],
)
def test_a_bad_number_changes_nothing(gm, humphrey, bad_input, words):
    assert words in gm.refused("correct", humphrey, **gm.form("correct", humphrey) | bad_input)
    assert numbers(humphrey) == (3, 14, 14)


def test_a_fighters_numbers_and_state_wait_for_the_fight_but_a_bystanders_do_not(
    battle, gm, humphrey
):
    form = gm.form("correct", humphrey) | {"hp": "1"}
    bystander = CharacterFactory(campaign=gm.campaign)

    assert "Hit points change on the board" in gm.refused("correct", humphrey, **form)
    assert "is in a fight" in gm.refused("status", humphrey, status="retired")
    correct(gm, bystander, hp="1")
    assert (numbers(humphrey), numbers(bystander)) == ((3, 14, 14), (1, 1, 8))


def test_a_retired_character_leaves_the_party_and_comes_back_whole(gm, humphrey, mara):
    gm.do("add-item", humphrey, kind="gear", name="rope")

    assert toast(gm.do("status", humphrey, status="retired")) == "Humphrey retires."
    assert soup(gm.get("table")).select(f"#member-{humphrey.pk}") == []
    assert gm.form("award")["who"] == [str(mara.pk)]
    assert "Retired Humphrey" in gm.reads("party")
    assert "retired already" in gm.refused("status", humphrey, status="retired")

    gm.do("status", humphrey, status="active")
    assert "14/14 hp 1/8 slots" in gm.reads("table")


def test_the_dead_who_are_restored_come_back_wounded(gm, humphrey):
    gm.do("status", humphrey, status="dead", how="Ate the mushroom")
    assert "Ate the mushroom, day 1." in graveyard(gm)

    gm.do("status", humphrey, status="active")

    assert "Nobody lies here yet" in graveyard(gm)
    assert "wounded, back Day 8" in gm.reads("sheet", humphrey)


def test_the_dead_get_no_hit_points_until_they_are_restored(gm, humphrey):
    gm.do("status", humphrey, status="dead")

    said = gm.refused("correct", humphrey, **gm.form("correct", humphrey) | {"hp": "5"})

    assert "Humphrey is dead. Restore them first." in said
    assert "Died, day 1." in graveyard(gm)


def test_the_gm_corrects_a_gravestone_without_a_second_death(gm, humphrey):
    gm.do("status", humphrey, status="dead", how="Ate the mushrom")
    gm.do("strip", humphrey)

    gm.do("status", humphrey, status="dead", how="Ate the mushroom")

    assert "D 1d8 with a sword) Ate the mushroom, day 1." in graveyard(gm)
    assert gm.reads("log").count("Humphrey dies.") == 1


def test_the_longest_cause_of_a_fall_does_not_block_the_form(gm, humphrey):
    humphrey.save_hp(0, "x" * 3 * limits.NAME)

    gm.do("status", humphrey, **gm.form("status", humphrey) | {"status": "dead"})

    assert "x" * 3 * limits.NAME in graveyard(gm)
