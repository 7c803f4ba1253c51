import pytest

from adventures.importing import adventure_file
from tests.visitor import form_values, soup


def edit(barrow, key, **changes):
    room = barrow.room(key)
    return barrow.gm.do("edit-room", room, **barrow.gm.form("edit-room", room) | changes)


def keys(barrow):
    return [room.key for room in barrow.adventure.rooms]


def test_an_empty_adventure_takes_typed_rooms(gm):
    gm.do("begin-adventure")
    section = gm.campaign.adventures.get().sections.get()
    typed = {"title": "Den", "text": "Three wolves guard 20 gp."}

    gm.do("add-room", section, **gm.form("add-room", section) | typed)

    page = gm.reads("adventure", room=section.rooms.get().pk)
    for words in ("1. Den", "3 Wolf", "20 gp in all", "the roster's"):
        assert words in page


def test_reading_a_room_again_keeps_corrections(barrow, gm):
    room = barrow.room("4")
    form = gm.form("edit-encounter", room.encounter)
    gm.do("edit-encounter", room.encounter, **form | {f"{form['row'][1]}-name": "Old Nettle"})
    gm.do("room-treasure", room, lines="140 sp\n12 gp\na silver key worth 5 gp")

    edit(
        barrow, "4", text=room.text.replace("140 sp", "900 sp") + "\n\nAn ogre (AC 5, HD 4) visits."
    )

    contents = barrow.room("4").contents
    assert [monster.monster.name.lower() for monster in contents.monsters] == [
        "goblins",
        "old nettle",
        "ogre",
    ]
    assert list(map(str, contents.treasure)) == ["900 sp", "12 gp", "silver key (5 gp)"]


def test_two_gms_edits_to_a_room_are_merged(barrow, gm):
    earlier = gm.form("edit-room", barrow.room("2"))
    edit(barrow, "2", title="Hall of Hives")

    gm.do("edit-room", barrow.room("2"), **earlier | {"text": "Swept bare."})

    assert (barrow.room("2").title, barrow.room("2").text) == ("Hall of Hives", "Swept bare.")


def test_splitting_takes_the_treasure_along_and_merging_brings_it_back(barrow, gm):
    room = barrow.room("4")
    last = soup(gm.get("split-room", room)).select("[name=start]")[-1]["value"]

    gm.do("split-room", room, start=last, room_key="4a", title="Barrel")

    assert keys(barrow)[3:6] == ["4", "4a", "5"]
    assert [len(barrow.room(key).contents.treasure) for key in ("4", "4a")] == [0, 2]
    gm.do("arrange-room", barrow.room("4a"), do="merge")
    assert barrow.room("4").contents == room.contents


@pytest.mark.parametrize("do", ["up", "down", "merge", "delete"])
def test_a_change_to_the_key_is_undone(barrow, gm, do):
    barrow.enter("4")
    before = adventure_file.dump(barrow.adventure)
    gm.do("arrange-room", barrow.room("4"), do=do)
    assert adventure_file.dump(barrow.adventure) != before
    assert gm.get("adventure").status_code == 200

    barrow.undo()

    assert adventure_file.dump(barrow.adventure) == before
    assert barrow.where.room == "4. Goblin Camp"


def test_a_room_being_fought_in_stays(barrow, gm):
    barrow.do("fight", "1")

    assert "End the fight first" in gm.refused("arrange-room", barrow.room("1"), do="delete")
    assert "End the fight first" in gm.refused("delete-adventure", barrow.adventure)


def test_a_tables_rows_are_typed_and_a_bad_one_is_kept_to_be_mended(barrow, gm):
    table = barrow.adventure.tables.filter(wandering=True).first()
    form = gm.form("edit-table", table)

    refused = gm.post("edit-table", table, **form | {"rows": "1-3. bats\n3. rats"})
    assert form_values(soup(refused).form)["rows"] == ["1-3. bats\n3. rats"]
    gm.do("edit-table", table, **form | {"rows": "1-3. 2 waxlings\n4. A drip", "die": ""})

    table.refresh_from_db()
    assert (str(table.die), [len(row.monsters) for row in table.rows]) == ("1d4", [1, 0])


def test_a_d66_table_with_a_daily_check_is_typed_and_shown(barrow, gm):
    table = barrow.adventure.tables.filter(wandering=True).first()
    typed = {"rows": "11-36. A drip\n41-66. A draught", "die": "d66", "turns": 144}
    gm.do("edit-table", table, **gm.form("edit-table", table) | typed)
    barrow.enter("1")

    page = " ".join(soup(gm.get("adventure", table=table.pk)).text.split())
    assert "Roll d66" in page
    assert "wandering check in 24 hours" in page


def test_treasure_that_was_found_stays_found_when_more_is_typed(barrow, gm):
    barrow.enter("4")
    barrow.do("found", "4")
    form = gm.form("room-treasure", barrow.room("4"))

    gm.do("room-treasure", barrow.room("4"), **form | {"lines": form["lines"][0] + "\n3 pp"})

    assert list(map(str, barrow.room("4").encounter.unfound)) == ["3 pp"]


def test_deleting_the_adventure_under_the_party_leaves_every_page_open(
    barrow, gm, player, humphrey
):
    barrow.enter("4")

    gm.do("delete-adventure", barrow.adventure)

    assert "Drop in a module" in gm.reads("adventure")
    assert "The party is in" not in player.reads("sheet", humphrey)
    assert not gm.campaign.encounters.exists()
