"""Dice typed for breaths and spells, on the board and on phones."""

import pytest

from rules import effects
from tests.battle import Battle
from tests.table.actions.test_magic import MEND, MISSILE, carry, hp
from tests.visitor import form_values, soup

DRAKE = "Drake: AC 10, HD 5, hp 30, #AT 1 bite or breath, D 1-4 or 3d6; Spells: magic missile, wish"


@pytest.fixture
def drake(gm, humphrey, mara, rolls):
    rolls()
    return Battle.start(gm, DRAKE)


def test_a_breaths_victims_save_in_turn_by_a_typed_die_or_on_a_phone(drake, fellow, humphrey, mara):
    drake.turn(weapon="special:breath", damage=5)
    assert drake.headline == "Humphrey saves against Drake's breath"
    drake.turn(d20=20)
    drake.turn("ask")

    card = soup(fellow.get("sheet", mara)).select_one("#save")
    fellow.do("own-turn", mara, drake.pk, **form_values(card) | {"do": "save"})

    assert (hp(humphrey), hp(mara)) == (14, 3)
    drake.turn("undo")
    assert (hp(mara), drake.headline) == (8, "Mara saves against Drake's breath")


def test_typed_spell_damage_is_dealt(drake, mara):
    drake.turn(weapon="special:Magic Missile", target="Mara", damage=7)

    assert hp(mara) == 1


def test_the_dialog_for_other_targets_takes_typed_damage(drake, gm, mara):
    form = gm.form("aim-spell", drake.pk, spell="Magic Missile")

    gm.do("aim-spell", drake.pk, **form | {"targets": "Mara", "damage": 6})

    assert hp(mara) == 2


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"weapon": "special:breath", "d20": 4}, "One d20 cannot serve"),
        ({"weapon": "special:Magic Missile", "d20": 4}, "Nobody saves"),
        ({"do": "round", "d20": 4}, "rolls its own dice"),
        ({"do": "monsters", "damage": 4}, "rolls its own dice"),
        ({"do": "ask", "d20": 4}, "Press Save to use it"),
    ],
)
def test_no_typed_die_is_thrown_away(drake, fields, words):
    assert words in drake.refused(**fields)


def test_a_spell_that_the_rules_cannot_play_is_handed_to_the_gm(drake):
    drake.turn(weapon="special:Wish")

    assert "Wish is yours to play" in drake.shows("#unplayed")[0]


def test_a_scrolls_dice_can_be_typed_in_a_fight(battle, gm, mara):
    gm.do("read", carry(mara, MISSILE), who="fGoblin 1", damage=3, revision=battle.revision)

    assert battle.hp("Goblin 1") == 1


def test_a_cure_takes_typed_dice_and_does_not_last(gm, humphrey, rolls):
    rolls()
    humphrey.save_hp(2)

    gm.do("read", carry(humphrey, MEND), who=f"c{humphrey.pk}", damage=5)

    assert hp(humphrey) == 7
    assert "until the day ends" not in gm.reads("table")


@pytest.mark.parametrize("allowed", [True, False])
def test_a_player_is_offered_own_dice_only_where_the_table_allows(
    campaign, player, humphrey, allowed
):
    campaign.typed_dice = allowed
    campaign.save()

    form = player.form("read", carry(humphrey, effects.Spell("Dart", danger="person")))

    assert ("damage" in form) == allowed
