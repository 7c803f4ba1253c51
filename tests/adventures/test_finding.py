"""G, and the GM's own note on a room."""

import pytest

from adventures.editing import rooms
from adventures.finding import lines
from adventures.models import KeyedRoom
from tests.factories import ItemFactory
from tests.searchers.storage import tour
from tests.visitor import soup


def hits(visitor, typed, name="find", **query):
    found = soup(visitor.get(name, q=typed, **query)).select("#hits li")
    return [" ".join(hit.text.split()) for hit in found]


def note(gm, room, words):
    gm.do("room-note", room, **gm.form("room-note", room) | {"note": words})


@pytest.fixture
def lairs(barrow):
    return [
        rooms.add(barrow.adventure.sections.create(position=at, title=title), "26", name)
        for at, title, name in ((8, "Town", "Smithy"), (9, "E. Goblin lair", "Ölkeller"))
    ]


@pytest.mark.parametrize("typed", ["E26", "e 26", "E-26", "ÖLKELLER", "olk"])
def test_a_room_is_found_by_its_sections_letter_and_in_any_case(gm, lairs, typed):
    assert hits(gm, typed) == ["26 Ölkeller Rooms: E. Goblin lair"]


def test_the_present_place_comes_first(gm, lairs):
    for room in lairs:
        gm.do("in-room", room, do="enter")
        assert room.title in hits(gm, "26")[0]
        assert room.title in hits(gm, "26", "adventure-key")[0]
    assert "Smithy" in hits(gm, "26", "adventure-key", room=lairs[0].pk)[0]


def test_players_find_only_what_they_may_see(gm, player, barrow, humphrey, mara):
    ItemFactory(character=humphrey, name="Zither")
    gm.do("add-loot", finds="wand of zithers")
    gm.do("add-line", text="A zither plays.")
    gm.do("add-line", text="The zither is cursed.", secret="on")
    gm.do("edit-notes", "gm", **gm.form("edit-notes", "gm") | {"text": "zither"})
    note(gm, barrow.room("4"), "zither")

    assert len(hits(gm, "zither")) == 6
    item, line = hits(player, "zither")
    assert (item, "A zither plays." in line) == ("Zither Items: Humphrey", True)
    assert hits(player, "humph")[0] == "Humphrey Characters"
    assert hits(player, "cheese") == hits(player, "4") == []


def test_a_line_that_is_undone_is_not_found_until_it_is_redone(gm):
    gm.do("add-loot", finds="zither")
    for do, count in (("undo", 0), ("redo", 2)):
        hits(gm, "zither")
        gm.do(do)
        assert len(hits(gm, "zither")) == count


def test_a_note_is_no_step_and_outlasts_changes_to_its_room(gm, barrow):
    first, second = barrow.room("4"), barrow.room("5")
    barrow.enter("4")
    label = gm.undo_label()
    note(gm, first, "Owes us a favour.")
    note(gm, second, "Rope left here.")
    assert gm.undo_label() == label

    gm.do("edit-room", first, **gm.form("edit-room", first) | {"title": "Camp"})
    barrow.do("defeated", "4")
    barrow.do("restock", "4")
    gm.do("arrange-room", second, do="merge")
    assert "Owes us a favour." in barrow.reads("4")
    assert "Rope left here." in barrow.reads("4")

    gm.do("undo")
    assert "Rope left here." in barrow.reads("5")


def test_a_note_outlasts_the_undoing_of_its_room_and_travels_with_the_campaign(gm, barrow):
    room = barrow.room("4")
    last = soup(gm.get("split-room", room)).select("[name=start]")[-1]["value"]
    gm.do("split-room", room, start=last, room_key="4a", title="Barrel")
    note(gm, barrow.room("4a"), "It leaks.")

    for do in ("undo", "redo", "undo"):
        gm.do(do)
    loaded = tour.load(gm, tour.download(gm)).campaign

    for campaign in (gm.campaign, loaded):
        noted = KeyedRoom.objects.filter(section__adventure__campaign=campaign).exclude(note="")
        assert list(noted.values_list("key", "note")) == [("4", "It leaks.")]


def test_what_lies_in_a_room_is_found_by_the_gm_alone(gm, player, barrow, humphrey):
    barrow.enter("4")
    player.do("drop", ItemFactory(character=humphrey, name="Zither"))
    barrow.enter("2")

    assert hits(gm, "zither")[0] == "Zither Items: 4. Goblin Camp"
    assert not [hit for hit in hits(player, "zither") if "Items" in hit]


def test_a_line_is_found_by_any_of_its_words_on_any_page(gm, monkeypatch):
    monkeypatch.setattr(lines, "_LINES_IN_A_PAGE", 2)
    for name in ("zither", "lute", "drum", "fife", "harp"):
        gm.do("add-loot", finds=name)
        assert len(hits(gm, f"party finds {name}")) == 1
    gm.do("undo")
    gm.do("undo")

    assert [hit.split()[3] for hit in hits(gm, "finds")] == ["drum.", "lute.", "zither."]
