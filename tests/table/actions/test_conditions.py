"""Conditions and casting, in a fight and outside one."""

import pytest

from rules import kits
from tests.battle import Battle
from tests.factories import CharacterFactory, ItemFactory
from tests.visitor import soup, toast


def borne(body):
    body.refresh_from_db()
    return [str(light) for light in body.conditions]


def put_on(gm, character, **fields):
    return gm.do("condition", who=f"c{character.pk}", **fields)


@pytest.fixture
def cleric(campaign, player):
    campaign.kit = kits.to_stored(kits.FANTASY)
    campaign.save()
    return CharacterFactory(
        campaign=campaign, player=player.seat, name="Odo", class_name="cleric", level=3
    )


def test_turns_count_down_on_the_clock_and_end_with_a_line_in_the_log(gm, player, mara):
    put_on(gm, mara, typed="paralysed 2 turns")
    gm.do("pass-time", span="turn")
    assert borne(mara) == ["paralysed · 1 turn"]

    assert "Mara: paralysed ends." in toast(gm.do("pass-time", span="turn"))
    assert borne(mara) == []
    assert "Mara: paralysed ends" in player.reads("log")


def test_a_hirelings_conditions_count_down_too(gm, campaign):
    gm.do("hire", paste="War dog: AC 7, HD 2, hp 6")
    dog = campaign.hirelings.get()
    gm.do("condition", who=f"h{dog.pk}", common="poisoned")

    gm.do("pass-time", span="night")

    assert borne(dog) == []
    assert "War dog is poisoned" in gm.reads("log")


def test_a_secret_condition_never_reaches_a_player(gm, player, humphrey):
    put_on(gm, humphrey, typed="lycanthropy 1 turn", secret="on")
    pages = player.reads("sheet", humphrey) + player.reads("party")
    gm.do("pass-time", span="turn")

    assert "lycanthropy" not in pages + player.reads("log")
    assert "lycanthropy ends" in gm.reads("log")


def test_a_secret_modifier_changes_no_number_that_a_player_sees(gm, player, humphrey):
    gm.do("group-roll", who=f"c{humphrey.pk}", kind="save", how="ask")
    before = player.reads("sheet", humphrey) + player.reads("print")

    put_on(gm, humphrey, typed="hexed -2 to saves", secret="on")

    assert player.reads("sheet", humphrey) + player.reads("print") == before


@pytest.mark.parametrize(
    ("face", "told"),
    [
        (12, "Failure: rolled 12, needed 13+."),
        (14, "Failure: rolled 14."),
        (15, "Success: rolled 15, needed 13+."),
    ],
)
def test_a_secret_modifier_shows_only_when_it_turns_a_roll(gm, player, humphrey, rolls, face, told):
    put_on(gm, humphrey, typed="hexed -2 to saves", secret="on")
    rolls(face)

    assert toast(player.do("roll", humphrey, kind="save")) == told
    assert "15+" not in player.reads("log") + player.reads("journal")
    assert "needed 15+" in gm.reads("log")


def test_a_rest_is_taken_back_with_all_that_it_ended(gm, campaign, mara):
    mara.save_hp(3)
    put_on(gm, mara, typed="poisoned 1 hour")
    gm.do("pass-time", span="week")

    gm.do("undo")

    assert (borne(mara), mara.hp) == (["poisoned · 6 turns"], 3)
    assert "Day 1 · 08:00" in gm.reads("table")


def test_a_condition_goes_into_a_fight_and_only_those_of_turns_come_out(gm, humphrey, mara, rolls):
    rolls()
    put_on(gm, mara, typed="asleep 6 turns")
    battle = Battle.start(gm)
    assert battle.state.named("Mara").status == "put out"
    gm.do("condition", who=["fHumphrey", "fMara"], common="blessed")
    assert len(borne(humphrey)) == 1
    battle.turn("undo")
    assert borne(humphrey) == []
    battle.turn("redo")

    battle.end()

    assert (borne(humphrey), borne(mara)) == ([], ["asleep · 6 turns"])


def test_a_condition_is_lifted_once(gm, mara):
    put_on(gm, mara, common="poisoned")

    gm.do("lift", who=f"c{mara.pk}", condition="poisoned")

    assert borne(mara) == []
    assert "no longer poisoned" in gm.refused("lift", who=f"c{mara.pk}", condition="poisoned")


def test_a_condition_with_no_name_is_refused_and_what_was_typed_is_kept(gm, mara):
    answer = gm.post("condition", who=f"c{mara.pk}", typed="3 rounds")

    assert answer.status_code == 422
    assert b'value="3 rounds"' in answer.content
    assert borne(mara) == []


def test_a_danger_takes_the_dice_that_a_room_prints(gm, mara, rolls):
    rolls(then=2)

    gm.do("danger", who=f"c{mara.pk}", dice="3d6", name="darts")

    mara.refresh_from_db()
    assert mara.hp == 2


def test_a_cure_is_cast_outside_a_fight_and_only_the_gm_takes_it_back(
    gm, player, cleric, mara, rolls
):
    rolls(then=4)
    mara.save_hp(1)
    player.do("cast", cleric, spell="Cure Wounds", who=f"c{mara.pk}")
    for character in (cleric, mara):
        character.refresh_from_db()
    assert (cleric.spell_levels_left, mara.hp) == (2, 5)
    assert "Only the GM can undo a roll" in player.refused("undo")
    assert "Only the GM can undo a roll" in player.reads("sheet", cleric)

    step = soup(gm.get("sheet", cleric)).select_one("#own-undo button")["value"]
    gm.do("undo", step=step, of_player="yes")

    for character in (cleric, mara):
        character.refresh_from_db()
    assert (cleric.spell_levels_left, mara.hp) == (3, 1)
    assert "no longer be undone" in player.refused("undo")


def test_a_secret_leaves_a_casters_undo_as_it_was(gm, player, cleric, mara):
    player.do("cast", cleric, spell="Bless", who=f"c{mara.pk}")
    before = player.reads("sheet", cleric)

    put_on(gm, mara, typed="lycanthropy", secret="on")
    put_on(gm, mara, typed="followed", secret="on")

    assert player.reads("sheet", cleric) == before
    player.do("undo")
    assert (borne(mara), borne(cleric)) == (["lycanthropy", "followed"], [])
    for left in (["lycanthropy"], []):
        gm.do("undo")
        assert borne(mara) == left


def test_a_spell_leaves_its_condition_outside_a_fight_and_a_night_restores_it(gm, player, cleric):
    player.do("cast", cleric, spell="Bless", who=f"c{cleric.pk}")
    assert borne(cleric) == ["blessed · +1 to hit · +1 to saves"]
    assert "has 1 left today" in player.refused("cast", cleric, spell="Bless")

    gm.do("pass-time", span="short-rest")
    cleric.refresh_from_db()
    assert cleric.spell_levels_left == 1
    gm.do("pass-time", span="night")

    assert (borne(cleric), cleric.spell_levels_left) == ([], 3)


def test_in_a_fight_casting_takes_a_place_and_undo_gives_it_back(gm, player, cleric, rolls):
    rolls()
    battle = Battle.start(gm)
    player.do("cast", cleric, spell="Spirit Hammer", who="fGoblin 2", revision=battle.revision)
    cleric.refresh_from_db()
    assert (cleric.spell_levels_left, battle.hp("Goblin 2")) == (1, 3)

    battle.turn("undo")

    cleric.refresh_from_db()
    assert (cleric.spell_levels_left, battle.hp("Goblin 2")) == (3, 4)


def test_a_potion_drunk_by_mistake_comes_back(gm, campaign, mara):
    potion = ItemFactory(character=mara, kind="potion", name="Potion")
    mara.save_hp(1)
    gm.do("drink", potion, who=f"c{mara.pk}")

    gm.do("undo")

    mara.refresh_from_db()
    assert (mara.hp, mara.items.get().name) == (1, "Potion")


def test_someone_at_nought_hp_gives_no_potion_in_a_fight(battle, fellow, mara):
    potion = ItemFactory(character=mara, kind="potion", name="Potion")
    battle.rule("hurt", "Humphrey", amount=5)
    battle.kill("Mara")

    assert "Mara is wounded" in fellow.refused("drink", potion, who="fHumphrey")
    assert battle.hp("Humphrey") == 9


@pytest.mark.parametrize("status", ["prisoner", "dead"])
def test_prisoners_and_the_dead_do_not_roll(gm, fellow, mara, status):
    gm.do("status", mara, status=status)

    assert "not with the party" in fellow.refused("roll", mara, kind="save")


def test_an_asked_save_can_be_withdrawn(gm, humphrey, mara):
    gm.do("group-roll", who=[f"c{humphrey.pk}", f"c{mara.pk}"], kind="save", how="ask")

    gm.do("withdraw-roll", who=f"c{mara.pk}")

    assert list(gm.campaign.characters.values_list("asked_roll", flat=True)) == ["save", ""]


@pytest.mark.parametrize("lifted", [False, True])
def test_taking_back_a_secret_is_secret(gm, player, campaign, humphrey, lifted):
    before = player.reads("log")
    put_on(gm, humphrey, typed="lycanthropy", secret="on")
    if lifted:
        gm.do("lift", who=f"c{humphrey.pk}", condition="lycanthropy")

    gm.do("undo")

    assert borne(humphrey) == ["lycanthropy"] * lifted
    assert player.reads("log") == before
    assert "Redo: " in gm.reads("log")


def test_a_secret_in_a_fight_is_lifted_undone_and_ended_unseen(battle, gm, player, humphrey):
    before = player.reads("sheet", humphrey)

    gm.do("condition", who="fHumphrey", typed="hexed until next round", secret="on")
    gm.do("lift", who="fHumphrey", condition="hexed")
    assert player.reads("sheet", humphrey) == before
    battle.turn("undo")
    assert player.reads("sheet", humphrey) == before
    battle.turn("round")

    assert "hexed ends" in gm.reads("fight")
    assert "hexed" not in player.reads("sheet", humphrey) + player.reads("past-fight", battle.pk)
