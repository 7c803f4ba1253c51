import pytest

from tests.factories import CharacterFactory
from tests.visitor import soup, text, toast
from web import paging


def test_a_sheet_shows_target_and_chance_and_rolls_in_one_tap(player, fellow, humphrey, rolls):
    sheet = player.reads("sheet", humphrey)
    assert "Stunt 12+ · 45%" in sheet
    assert "Save 13+ · 40%" in sheet
    rolls(12)

    assert toast(player.do("roll", humphrey, kind="stunt")) == "Success: rolled 12, needed 12+."
    assert "Humphrey makes the stunt. 12 needed 12+" in fellow.reads("log")


@pytest.mark.parametrize(("ruleset", "words"), [("original", "Easy"), ("d20", "Very hard")])
def test_the_d10_stunt_is_the_rulesets_own(player, humphrey, campaign, ruleset, words):
    campaign.ruleset_key = ruleset
    campaign.save()

    assert f"{words} stunt: needs" in player.reads("sheet", humphrey)
    assert "1 to 10" in player.refused("roll", humphrey, kind="d10-stunt", die="11")


def test_target_20_has_no_d10_stunt(player, humphrey, campaign):
    campaign.ruleset_key = "target-20"
    campaign.save()

    assert "d10" not in text(player.get("roll", humphrey))
    assert player.post("roll", humphrey, kind="d10-stunt").status_code == 422


def test_the_gm_rolls_for_the_whole_party_by_default(gm, player, humphrey, mara, rolls):
    rolls(13, 13)

    gm.do("group-roll", **gm.form("group-roll") | {"how": "open"})

    log = player.reads("log")
    assert "Humphrey makes the save" in log
    assert "Mara fails the save" in log


def test_a_secret_roll_is_the_gms_alone(gm, player, humphrey):
    gm.do("group-roll", **gm.form("group-roll"))

    assert "In secret Humphrey" in gm.reads("log")
    assert "the save" not in player.reads("log") + player.reads("sheet", humphrey)


def test_asked_players_answer_with_the_gms_modifier(gm, player, humphrey, campaign, rolls):
    CharacterFactory(campaign=campaign, name="Unplayed")
    rolls()
    gm.do("group-roll", **gm.form("group-roll") | {"how": "ask", "modifier": "-2"})
    assert "Unplayed fails the save" in gm.reads("table")
    assert "asked to roll" in gm.reads("table")
    assert "The GM asks for a save Roll · 15+ · 30%" in player.reads("sheet", humphrey)

    player.do("roll", humphrey, kind="save", die="14")

    table = gm.reads("table")
    assert "Humphrey fails the save. 14 typed, needed 15+ with −2" in table
    assert "asked to roll" not in table


def test_a_monster_saves_without_showing_players_its_level(battle, gm, player, rolls):
    rolls(15)

    gm.do("group-roll", who="fGoblin 1", kind="save", how="open")

    assert "Goblin 1 makes the save. 15 needed 15+" in gm.reads("log")
    assert "Goblin 1 makes the save. 15" in player.reads("log")
    assert "needed" not in player.reads("log")
    assert "can only save" in gm.refused("group-roll", who="fGoblin 1", kind="stunt", how="open")


def test_a_hidden_monsters_save_is_always_secret(battle, gm, player):
    battle.rule("hide", "Goblin 1")

    gm.do("group-roll", who=["fGoblin 1", "fMara"], kind="save", how="open")

    assert "Mara fails the save" in player.reads("log")
    assert "Goblin 1" not in player.reads("log")


@pytest.mark.parametrize(
    ("typed", "total"), [("3d6", 6), ("d20+2", 4), ("2d6×10", 40), (" 2D6 x 10 ", 40)]
)
def test_the_dice_box_rolls_for_everyone_to_see(player, fellow, rolls, typed, total):
    rolls(then=2)

    player.do("dice", dice=typed)

    assert f"Ann rolls {total}." in fellow.reads("log")


@pytest.mark.parametrize(
    ("typed", "words"), [("", "such as 3d6"), ("banana", "banana"), ("1000d1000", "at most")]
)
def test_bad_dice_are_explained_and_not_logged(player, campaign, typed, words):
    assert words in player.refused("dice", dice=typed)
    assert not campaign.log.exists()


@pytest.mark.parametrize(("typed", "words"), [("d6", "GM rolls"), ("is it locked?", "GM asks")])
def test_a_gms_rolls_and_questions_are_secret_unless_made_open(gm, player, typed, words):
    gm.do("dice", dice=typed)
    assert words in gm.reads("log")
    assert words not in player.reads("log")

    gm.do("dice", dice=typed, openly="on")

    assert words in player.reads("log")


def test_the_log_is_paged_without_gap_or_repeat(player, campaign):
    for number in range(paging.SIZE + 2):
        campaign.log.create(text=f"Line {number}", clock=0)

    newest = soup(player.get("log"))
    older = soup(player.client.get(player.url("log") + newest.find(string="Older").parent["href"]))

    lines = [
        element.text for page in (newest, older) for element in page.select(".log li:not(.round)")
    ]
    assert lines == [f"Line {number}" for number in reversed(range(paging.SIZE + 2))]
