import pytest

from tests.visitor import toast


def check(gm, **changes):
    return gm.do("check", **gm.form("check") | changes)


@pytest.mark.parametrize(
    ("changes", "words", "seen", "turns"),
    [
        ({}, "save to listen", False, 0),
        ({"kind": "search"}, "save to search", False, 1),
        ({"kind": "force"}, "save to force a door", True, 0),
        ({"typed": "smell gas"}, "save (smell gas)", False, 0),
        ({"kind": "stunt", "typed": "climb", "how": "open"}, "stunt (climb)", True, 0),
    ],
)
def test_each_check_for_all(
    gm, player, campaign, humphrey, mara, rolls, changes, words, seen, turns
):
    before = campaign.clock
    rolls(20, 1)

    assert toast(check(gm, **changes)).startswith("Success: Humphrey.")

    campaign.refresh_from_db()
    assert f"Mara fails the {words}." in gm.reads("log")
    assert (words in player.reads("log"), campaign.clock - before) == (seen, turns)


def test_one_characters_phone_is_asked(gm, campaign, humphrey, mara):
    check(gm, kind="force", how="ask", who=f"c{mara.pk}")

    assert [character.asked_roll for character in campaign.characters.all()] == ["", "save"]


def test_undo_takes_a_search_back_with_its_turn(gm, campaign, humphrey):
    before = campaign.clock
    check(gm, kind="search")

    gm.do("undo")

    campaign.refresh_from_db()
    assert campaign.clock == before
    assert "the save to search" not in gm.reads("log")


def test_nobody_searches_in_a_fight(gm, battle):
    assert "End the fight first" in gm.refused("check", **gm.form("check") | {"kind": "search"})
    assert "to search" not in gm.reads("log")
