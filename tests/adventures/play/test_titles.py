"""Players know a room by the order in which they entered it, until the GM shows its title."""

import pytest

from adventures.models import players_name


@pytest.mark.parametrize(
    ("number", "name"),
    [(1, "first"), (4, "fourth"), (12, "twelfth"), (13, "13th"), (22, "22nd"), (111, "111th")],
)
def test_rooms_are_named_by_an_ordinal(number, name):
    assert players_name(number, "", "dungeon") == f"the {name} room"


@pytest.mark.parametrize("key", ["13", "16"])
def test_a_town_and_the_wilds_have_places_and_no_rooms(barrow, gm, player, humphrey, key):
    barrow.enter("2")

    gm.post("travel", to=barrow.room(key).pk, hours=1)

    assert "The party is in the second place." in player.reads("sheet", humphrey)
    assert "The party enters the second place" in player.reads("journal")
    assert "Players know it as “the second place”" in barrow.reads(key)
    barrow.do("show-title", key)
    assert "The second place is now known as" in player.reads("journal")


def test_a_room_keeps_its_number_and_undo_gives_it_back(barrow, gm, player, humphrey):
    gm.do(
        "edit-adventure",
        barrow.adventure,
        **gm.form("edit-adventure", barrow.adventure) | {"every": 0},
    )
    for key in ("7", "2", "7"):
        barrow.enter(key)
    assert "The party is in the first room." in player.reads("sheet", humphrey)

    barrow.enter("12")
    barrow.undo()
    barrow.enter("5")

    assert "The party is in the third room." in player.reads("sheet", humphrey)
    assert "The party enters 5. Mead Cellar" in gm.reads("journal")


def test_show_title_names_one_room_without_its_key(barrow, gm, player, humphrey):
    barrow.enter("2")
    barrow.enter("4")

    barrow.do("show-title", "4")

    assert "The party is in Goblin Camp." in player.reads("sheet", humphrey)
    assert "The second room is now known as Goblin Camp." in player.reads("journal")
    assert gm.form("end-evening")["recap"] == ["- **Rooms:** the first room; Goblin Camp"]
    assert "Show title" not in barrow.reads("4")
    assert "already" in gm.refused("in-room", barrow.room("4"), do="show-title")
    assert "not been there" in gm.refused("in-room", barrow.room("5"), do="show-title")

    barrow.undo()

    assert "Goblin Camp" not in player.reads("sheet", humphrey) + player.reads("journal")


def test_a_title_changed_after_it_was_shown_is_secret_again(barrow, gm, player, humphrey):
    barrow.enter("2")
    barrow.do("show-title", "2")
    room = barrow.room("2")

    gm.do("edit-room", room, **gm.form("edit-room", room) | {"title": "Ambush"})

    assert "The party is in Hall of Skeps." in player.reads("sheet", humphrey)
    assert "Show title" in barrow.reads("2")
