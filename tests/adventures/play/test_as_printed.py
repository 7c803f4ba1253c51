"""In play: the room as printed, and stat lines fought where they stand."""

import os
from io import BytesIO

import pytest
from PIL import Image

from adventures.importing import originals
from tests.adventures.importing.test_importing import keep, review
from tests.adventures.importing.test_review import INN, inn_pdf
from tests.visitor import soup, text

LAIR = b"""# The Lair

## Caves

**Troll:** AC 4, HD 6, D 1-8. It walks the hills by night.

1. HALL: 2 orcs (AC 6, HD 1, D 1-6) play dice. **3 wolves (AC 7, HD 2, D 1-6)** sleep.

2. CELL: It is bare.

## Omens

| d6 | Omen |
|---|---|
| 1-3 | A cold wind |
| 4-6 | 2 bats (AC 8, HD 1, D 1-2) swoop |
"""


def kept(gm, data, name="module.md"):
    keep(gm, review(gm, data, name))
    return gm.campaign.adventures.last()


def offers(page, within=".prose"):
    return [button["value"] for button in soup(page).select(f"{within} [name=fight]")]


def foes(gm):
    return gm.campaign.fights.get().title


def test_a_room_of_a_text_is_shown_in_its_own_lines(gm):
    adventure = kept(gm, INN.replace(b"\n", b"\r\n"))

    page = soup(gm.get("room-as-printed", adventure.rooms[1]))

    assert (
        page.select_one(".kept").text
        == "2. Hall. 2 orcs (AC 6, HD 1, D 1-6) play dice by the fire."
    )


def test_alone_only_an_entered_room_is_shown_and_nothing_around_it(gm, humphrey):
    room = kept(gm, inn_pdf(), "inn.pdf").rooms[0]
    assert "All of page 1" in gm.reads("room-as-printed", room)
    gm.do("play-alone", alone="yes")
    for name in ("room-as-printed", "room-clipping"):
        assert "playing alone" in text(gm.get(name, room))

    gm.do("in-room", room, do="enter")

    assert "All of page" not in gm.reads("room-as-printed", room)
    assert Image.open(BytesIO(gm.get("room-clipping", room).content)).height < 100


def test_a_download_comes_without_the_file_and_says_so(gm):
    copy = kept(gm, gm.get("download-adventure", kept(gm, INN)).content, "inn.json")

    assert "not on this server" in gm.reads("room-as-printed", copy.rooms[0])


def test_the_file_lasts_while_its_adventure_can_come_back(gm):
    def swept():
        for file in originals.folder().iterdir():
            os.utime(file, (0, 0))
        originals.sweep()
        return [file.name.partition("-")[2] for file in originals.folder().iterdir()]

    adventure = kept(gm, INN)
    review(gm, LAIR)
    gm.do("delete-adventure", adventure)
    assert swept() == [f"{adventure.upload}.source"]
    gm.do("undo")
    assert "Rain drips" in gm.reads("room-as-printed", adventure.rooms[0])

    gm.campaign.adventures.all().delete()

    assert swept() == []


def test_a_doubt_waits_on_its_words_with_a_key_for_each_answer(gm):
    kennel = kept(gm, INN).rooms[2]

    page = soup(gm.get("adventure", room=kennel.pk))

    assert "10 gp" in page.select_one(".doubt mark").text
    assert [button["data-key"] for button in page.select(".doubt button")] == ["a", "n"]


def test_a_rooms_stat_line_fights_its_own_monsters_once(gm, humphrey, sixes):
    hall = kept(gm, LAIR).rooms[0]
    page = gm.get("adventure", room=hall.pk)
    orcs, wolves = offers(page)
    assert soup(page).select_one(".prose strong").text.startswith("3 wolves")

    def left():
        hall.encounter.refresh_from_db()
        return [group.count.high for group in hall.encounter.monsters]

    gm.do("stat-line", fight=wolves)
    assert left() == [2]
    assert "no longer in this room" in gm.refused("stat-line", fight=wolves)
    gm.do("stat-line", fight=orcs)

    assert left() == []
    assert "Orc 2" in gm.reads("fight")


@pytest.mark.parametrize("do", ["fight", "react"])
def test_a_stat_line_in_the_notes_is_fought_or_reacts(gm, humphrey, sixes, do):
    adventure = kept(gm, LAIR)
    [troll] = offers(gm.get("adventure", section=adventure.sections.first().pk))

    gm.do("stat-line", **{do: troll})

    said = foes(gm) if do == "fight" else soup(gm.get("adventure")).select_one("#table-log").text
    assert "troll" in said.lower()
    assert "damaged" in gm.refused("stat-line", **{do: troll[1:]})


def test_a_rolled_row_is_fought_even_where_the_table_is_hidden(gm, humphrey, sixes):
    table = kept(gm, LAIR).tables.get()
    gm.do("play-alone", alone="yes")
    assert offers(gm.get("adventure", table=table.pk), "main") == []

    gm.do("roll-table", table)
    [bats] = offers(gm.get("adventure", table=table.pk), "#rolled")
    gm.do("stat-line", fight=bats)

    assert foes(gm).lower() == "bat ×2"


def test_a_fight_with_no_party_offers_to_make_one(gm):
    hall = kept(gm, LAIR).rooms[0]

    assert "Roll up a party" in gm.refused("in-room", hall, do="fight")
    assert not gm.campaign.adventures.get().rooms[0].visited
    gm.do("random-party")
    gm.do("in-room", hall, do="fight")

    assert gm.campaign.fights.get().fighters.count() == 4


@pytest.mark.parametrize(("orcs", "ascending"), [(14, 9), (6, 11)])
def test_a_notes_ac_counts_the_way_that_the_module_does(gm, humphrey, sixes, orcs, ascending):
    module = LAIR.replace(b"AC 4", b"AC 9").replace(b"AC 6", b"AC %d" % orcs)
    adventure = kept(gm, module.replace(b"AC 7", b"AC %d" % (orcs + 1)))
    [troll] = offers(gm.get("adventure", section=adventure.sections.first().pk))

    gm.do("stat-line", fight=troll)

    [foe] = [c for c in gm.campaign.fights.get().state().combatants if c.name == "Troll"]
    assert foe.ac == ascending
