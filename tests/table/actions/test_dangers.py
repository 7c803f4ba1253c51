import pytest

from tests.battle import Battle


def spring(gm, *victims, **fields):
    fields = {"size": "person", "name": "a pit"} | fields
    return gm.post("danger", who=[f"c{victim.pk}" for victim in victims], **fields)


def hp(*characters):
    for character in characters:
        character.refresh_from_db()
    return [character.hp for character in characters]


@pytest.mark.parametrize(("size", "left"), [("person", 11), ("horse", 8), ("ogre", 2)])
def test_a_danger_deals_its_size(gm, humphrey, rolls, size, left):
    rolls(then=3)

    spring(gm, humphrey, size=size)

    assert hp(humphrey) == [left]


def test_each_victim_saves_for_themselves(gm, player, humphrey, mara, rolls):
    rolls(13, 14, 5)

    spring(gm, humphrey, mara, save="on")

    assert hp(humphrey, mara) == [14, 3]
    assert "Humphrey saves against a pit" in player.reads("log")


@pytest.mark.parametrize(("ruleset", "word"), [("pretty-much", "wounded"), ("d20", "knocked out")])
def test_nought_hp_means_what_it_does_in_a_fight(gm, mara, campaign, ruleset, word):
    campaign.ruleset_key = ruleset
    campaign.save()

    spring(gm, mara, size="ogre", damage="32")
    gm.do("pass-time", span="short-rest")

    assert hp(mara) == [0]
    assert f"{word}, back Day 8 · 08:00" in gm.reads("table")


@pytest.mark.parametrize("fields", [{"damage": "9"}, {"damage": "abc"}, {"size": "dragon"}])
def test_a_bad_danger_hurts_nobody(gm, humphrey, mara, fields):
    assert spring(gm, humphrey, mara, **fields).status_code == 422
    assert hp(humphrey, mara) == [14, 8]


def test_a_danger_is_undone_once(gm, humphrey, mara, campaign):
    spring(gm, humphrey, mara, damage="8")
    assert "Undo: " in gm.reads("table")

    gm.do("undo")

    assert hp(humphrey, mara) == [14, 8]
    assert "wounded," not in gm.reads("party")
    assert "Undo: " not in gm.reads("table")
    assert "nothing to undo" in gm.refused("undo")


def test_dangers_are_undone_the_latest_first(gm, humphrey, mara, campaign):
    spring(gm, humphrey, mara, damage="2")
    spring(gm, mara, damage="1")

    gm.do("undo")

    assert hp(humphrey, mara) == [12, 6]


def test_in_a_fight_a_danger_is_a_step_that_undo_reverses(battle, gm, mara):
    gm.do("danger", who=["fMara", "fGoblin 1"], size="person", damage="4")
    assert hp(mara) == [4]
    assert battle.hp("Goblin 1") == 0
    assert battle.state.cleaves == []

    battle.turn("undo")

    assert hp(mara) == [8]
    assert battle.hp("Goblin 1") == 4


def test_someone_who_sits_a_fight_out_can_still_fall_in_a_pit(gm, humphrey, mara):
    battle = Battle.start(gm, who=f"c{mara.pk}")
    seen = battle.revision

    spring(gm, humphrey, damage="4")

    assert hp(humphrey) == [10]
    assert battle.revision == seen


def test_a_hireling_dies_of_a_danger_and_can_be_had_back(gm, campaign):
    gm.do("hire", paste="War dog: AC 7, HD 2, hp 6, #AT 1, D 1-6")
    dog = campaign.hirelings.get()

    gm.do("danger", who=f"h{dog.pk}", size="person", damage="8")
    assert "War dog takes 8 from a danger and is dead" in gm.reads("log")
    assert "hireling" not in gm.reads("party")

    gm.do("undo")
    assert "War dog hireling" in gm.reads("party")
