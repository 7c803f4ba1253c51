"""What a sheet shows, and what its player changes."""

import pytest

from rules import limits
from tests.visitor import form_values, soup

ODD_TEXTS = ["0", "<b>&amp;</b>", "{{ seat }}", "=1+1", "🐉" * limits.NAME, "אבג \u200b", "'\"\\%s"]


def change(visitor, name, character, /, **changes):
    return visitor.post(name, character, **visitor.form(name, character) | changes)


def test_every_number_is_derived_from_level_and_gear(player, humphrey):
    sheet = player.reads("sheet", humphrey)

    assert "15 AC chainmail 6 MV 20′ 1 attack" in sheet
    assert "Stunt 12+ · 45% chance Save 13+ · 40% chance" in sheet
    assert "Pack · 0 of 8 slots 20 slots + 3 for level − 15 for AC" in sheet


def test_a_shield_changes_ac_speed_and_slots_at_once(gm, player, humphrey):
    change(gm, "gear", humphrey, shield="on")

    sheet = player.reads("sheet", humphrey)
    assert "16 AC chainmail and shield 5 MV 15′" in sheet
    assert "0 of 7 slots" in sheet


def test_enchanted_gear_guards_and_hurts_but_weighs_nothing(gm, player, humphrey):
    change(gm, "gear", humphrey, armour_bonus="+2", bonus1="−1")

    sheet = player.reads("sheet", humphrey)
    assert "17 AC chainmail +2 6 MV" in sheet
    assert "Stunt 12+" in sheet
    assert "0 of 8 slots" in sheet
    assert "sword 1d8-1" in sheet


def test_a_shield_beside_a_two_handed_weapon_is_noted(gm, player, humphrey):
    change(gm, "gear", humphrey, shield="on", weapon1="voulge", kind1="two-handed")

    assert "The shield counts even beside" in player.reads("sheet", humphrey)


@pytest.mark.parametrize("name", ["gear", "details", "character-notes", "correct", "assign"])
def test_saving_an_untouched_form_changes_nothing(gm, humphrey, name):
    change(gm, "gear", humphrey, shield="on", shield_bonus="1", armour_bonus="-2", bonus2="3")
    before = gm.reads("sheet", humphrey)

    assert change(gm, name, humphrey).status_code == 204
    assert gm.reads("sheet", humphrey) == before


@pytest.mark.parametrize(
    ("bad_input", "words"),
    [
        ({"weapon3": "dagger", "shield": "on"}, "any shield, and Humphrey can wield 3"),
        ({"bonus1": "11"}, "from -10 to 10"),
        ({"armour_bonus": "lots"}, "“lots” is not"),
    ],
)
def test_gear_that_breaks_the_rules_is_refused(gm, player, humphrey, bad_input, words):
    before = player.reads("sheet", humphrey)
    form = gm.form("gear", humphrey) | {"armour": "plate"}

    assert words in gm.refused("gear", humphrey, **form | bad_input)
    assert player.reads("sheet", humphrey) == before


@pytest.mark.parametrize("odd", ODD_TEXTS)
def test_an_odd_but_accepted_text_saves_and_opens_as_it_was_typed(gm, humphrey, odd):
    change(gm, "details", humphrey, name=odd, description=odd)
    change(gm, "gear", humphrey, weapon1=odd)
    change(gm, "character-notes", humphrey, text=odd)
    gm.do("add-item", humphrey, kind="gear", name=odd)
    gm.do("award", amount=1, mode="each", who=humphrey.pk, reason=odd)

    assert soup(gm.get("sheet", humphrey)).h1.text == odd
    assert gm.form("gear", humphrey)["weapon1"] == gm.form("details", humphrey)["name"] == [odd]
    for page in ("table", "party", "print", "ledger", "loot"):
        assert odd in gm.reads(page)


def test_a_description_past_the_limit_is_handed_back_whole(player, humphrey):
    too_long = "x" * (limits.DESCRIPTION + 1)

    response = change(player, "details", humphrey, description=too_long)

    assert response.status_code == 422
    assert form_values(soup(response).form)["description"] == [too_long]


def test_two_people_editing_a_characters_notes_do_not_overwrite_each_other(gm, player, humphrey):
    change(gm, "character-notes", humphrey, text="Well.")
    opened = player.form("character-notes", humphrey)
    change(gm, "character-notes", humphrey, text="Cursed.")

    said = player.refused("character-notes", humphrey, **opened | {"text": "Owes Mara 5 gp."})

    assert "Cursed." in said
    assert "Owes Mara 5 gp." in said
    assert "Notes Cursed." in player.reads("sheet", humphrey)


def test_gear_waits_for_the_end_of_a_fight_but_words_do_not(battle, player, humphrey):
    form = player.form("gear", humphrey) | {"armour": ""}

    assert "Humphrey is in a fight" in player.refused("gear", humphrey, **form)
    assert change(player, "details", humphrey, name="Sir Humphrey").status_code == 204

    battle.kill("Goblin 1", "Goblin 2", "Goblin 3")
    battle.end()
    player.do("gear", humphrey, **form)
    assert "Sir Humphrey (AC 10" in player.reads("sheet", humphrey)
