"""A room's monsters, treasure and doubts follow their words."""

import random

import pytest

from adventures.editing import rewriting
from adventures.importing import readings
from adventures.room import Contents, Room, Tie, Ties
from readers import modules

ORCS = "4 Orcs: AC 6, HD 1, hp 5, 4, 3, 2, D 1-6"
WOLF = "A wolf (AC 7, HD 2, hp 9, bite 1d6) is chained by the door."
HOARD = "A chest holds 140 sp and a sword +1. Under it are 12 gp."
DEN = f"> Smoke stings the eyes.\n\nFour orcs play dice.\n\n{ORCS}\n\n{WOLF}\n\n\n{HOARD}"
DOUBTFUL = "A bare cell.\n\nThe door (AC 5, hp 20) is barred. It creaks."


def read(title, text):
    return readings.room_of(modules.read_room(text, key="1", title=title))


def edit(room, old, new):
    assert old in room.text
    return rewriting.edited(room, room.title, room.text.replace(old, new), read)


def listed(room):
    monsters = [f"{group.count} {group.monster.name.lower()}" for group in room.contents.monsters]
    return monsters + [str(find) for find in room.contents.treasure]


def words(room):
    stocked = (*room.contents.monsters, *room.contents.treasure)
    words = {tie.read.origin: tie.words for tie in room.ties.monsters + room.ties.treasure}
    return [words[thing.origin].of(room.text, room.title) for thing in stocked]


@pytest.fixture
def den():
    return read("Den", DEN)


def test_an_edit_elsewhere_leaves_the_contents_and_moves_their_words(den):
    after = edit(den, "> Smoke", "A new paragraph.\n\n> Thick smoke")

    assert listed(den) == ["4 orcs", "1 wolf", "140 sp", "sword +1", "12 gp"]
    assert (after.contents, words(after)) == (den.contents, words(den))


def test_what_the_module_was_not_read_as_having_is_not_added_by_an_edit(den):
    bare = Room(title="Den", text=DEN)

    assert listed(edit(bare, "by the door", "by the gate")) == []
    assert listed(edit(bare, "12 gp", "12 gp and 3 pp")) == ["3 pp"]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("4 Orcs", "6 Orcs", ["6 orcs", "1 wolf", "140 sp", "sword +1", "12 gp"]),
        ("A wolf", "A worg", ["4 orcs", "1 worg", "140 sp", "sword +1", "12 gp"]),
        ("140 sp", "140 cp", ["4 orcs", "1 wolf", "140 cp", "sword +1", "12 gp"]),
        (WOLF, "", ["4 orcs", "140 sp", "sword +1", "12 gp"]),
        ("140 sp and ", "", ["4 orcs", "1 wolf", "sword +1", "12 gp"]),
    ],
)
def test_changed_words_correct_the_same_thing(den, old, new, expected):
    after = edit(den, old, new)

    assert listed(after) == expected
    assert {thing.origin for thing in after.contents.monsters + after.contents.treasure} <= {
        thing.origin for thing in den.contents.monsters + den.contents.treasure
    }


def test_a_paragraph_that_is_moved_keeps_its_things_and_one_that_is_copied_doubles_them(den):
    moved = rewriting.edited(den, "Den", f"{WOLF}\n\n{DEN.replace(WOLF, '')}", read)

    assert (moved.contents, words(moved)) == (den.contents, words(den))
    assert listed(edit(den, WOLF, f"{WOLF}\n\n{WOLF}")).count("1 wolf") == 2


def test_a_split_and_a_merge_leave_the_room_as_it_was(den):
    for start in ("Four orcs", ORCS, WOLF, HOARD):
        first, second = rewriting.split(den, DEN[DEN.index(start) :], "2", "Back")

        assert sorted(words(first) + words(second)) == sorted(words(den))
        assert rewriting.merged(first, second) == den


def test_a_merge_of_two_printed_rooms_keeps_the_heading_and_everythings_words(den):
    other = read("Kennel", WOLF)

    both = rewriting.merged(den, other)

    assert both.text == f"{DEN}\n\n**1. Kennel**\n\n{WOLF}"
    assert sorted(words(both)) == sorted(words(den) + words(other))


def test_a_released_room_finds_its_words_when_it_is_first_split(den):
    ties = Ties(
        *(tuple(Tie(t.read) for t in some) for some in (den.ties.monsters, den.ties.treasure))
    )
    released = Room(title="Den", text=DEN, ties=ties, contents=den.contents)

    assert rewriting.placed(released, read).ties == den.ties


@pytest.mark.parametrize("key", ["y", "n"])
def test_an_answer_stays_over_edits_splits_and_merges(key):
    cell = edit(read("Cell", DOUBTFUL), "A bare", "Cold.\n\nA bare")
    (doubt,) = cell.doubts
    assert "door" in doubt.words.of(cell.text)

    settled = rewriting.answered(cell, doubt.id, key)
    after = edit(settled, "is barred", "is locked")
    after = rewriting.merged(*rewriting.split(after, after.text[after.text.index("The") :], "", ""))

    assert len(settled.contents.monsters) == (key == "y")
    assert (after.doubts, after.answers, listed(after)) == ((), {doubt.id: key}, listed(settled))


def test_any_run_of_edits_keeps_each_tie_on_words_of_the_text(den):
    chance, room = random.Random(4), den
    for _ in range(40):
        start = chance.randrange(len(room.text))
        typed = chance.choice(["", " and 5 gp ", "\n\n", " old ", f" {WOLF} "])
        text = room.text[:start] + typed + room.text[start + chance.randrange(12) :]
        room = rewriting.edited(room, "Den", text.strip(), read)

        assert all(words(room))
        assert rewriting.edited(room, "Den", f"{room.text} ", read).contents == room.contents
    assert room.contents != Contents()
