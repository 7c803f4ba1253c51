"""Monsters whose name, number or statistics stand apart from one another."""

import pytest

from readers import statlines
from readers.modules import Lessons, read_adventure
from readers.modules.monster_doubts import about_stated
from readers.modules.prose import Prose
from readers.modules.stocking import statistics_in
from readers.modules.values import Occupant

BESTIARY = """**Monster Stats**
**Fen-wife** (FW): HD 3, AC 6
**Tick, Giant**: HD 2, AC 4
**Ratman**: HD 1, AC 7
**Painted Hound**: HD 4, AC 5
**Rime Mite**: HD 1, AC 8
**Odo Marrowby**: HD 5, AC 3

The Salt Duke - 6th level Fighter, AC 2, HD 6

**Skarn, old blue dragon.** HD 9; AC 0
"""


def first_room(text, bestiary=BESTIARY):
    key = f"## Key\n\n1. HALL: {text}\n\n2. CELL: An empty room with a door."
    return read_adventure(f"{key}\n\n---\n{bestiary}").rooms[0]


def numbers_and_dice(room):
    return [(m.reading.count.high, m.reading.monster.hit_dice.count) for m in room.monsters]


@pytest.mark.parametrize(
    ("text", "monsters"),
    [
        ("Two of the fen wives stir a pot.", [(2, 3)]),
        ("Three lean, half-blind ticks drop down.", [(3, 2)]),
        ("Five rat men play dice.", [(5, 1)]),
        ("Five rat-men play dice.", [(5, 1)]),
        ("Ratman lookouts (2) hide here.", [(2, 1)]),
        ("In this room 4 ratmen sleep.", [(4, 1)]),
        ("A dozen or so ratmen sleep here.", [(12, 1)]),
        ("Ratmen sleep here. There are 9 of them.", [(9, 1)]),
        ("Ratmen (see below) patrol in a group of four.", [(4, 1)]),
        ("Ratmen - 5. They sleep.", [(5, 1)]),
        ("Another ratman, same stats as in room 2, sleeps here.", [(1, 1)]),
        ("Two painted hounds lie by the fire.", [(2, 4)]),
        ("A swarm of 8 rime mites clings to the roof.", [(8, 1)]),
        ("Skarn is coiled on the dais.", [(1, 9)]),
        ("A dragon sleeps here.", [(1, 9)]),
        ("The Duke holds court.", [(1, 6)]),
        ("A portrait of the Duke. A ratman mask hangs by two petrified ratmen.", []),
        ("Two thugs, Ned and Col (AC 7, HD 2), wait.", [(2, 2)]),
        ("Orcs, 3 (AC 6, HD 1), doze.", [(3, 1)]),
        ("Giant bats (AC 7, HD 2). There are 9 of them.", [(9, 2)]),
        ("Two of the four statues are gargoyles (HD 4, AC 5).", [(2, 4)]),
        ("Each of the six niches holds a mummy (HD 5, AC 3).", [(6, 5)]),
    ],
)
def test_these_are_read_without_a_question(text, monsters):
    room = first_room(text)

    assert (numbers_and_dice(room), room.warnings) == (monsters, ())


@pytest.mark.parametrize(
    ("text", "monsters"),
    [
        ("Ten masked dancers whirl. If the tune stops they attack (HD 1, AC 9).", [(10, 1)]),
        ("Odo has made camp here.", [(1, 5)]),
        ("4 coffins, each containing a ratman.", [(4, 1)]),
        ("It is cold.\n\nPALE ABBOT 9HP AR1 Claws 1d6", [(1, 2)]),
    ],
)
def test_these_are_taken_and_asked_about(text, monsters):
    room = first_room(text)

    assert (numbers_and_dice(room), len(room.doubts)) == (monsters, 1)


SIDEWAYS = (
    "| | Imp | Nag | Mole | Ape |\n|-|-|-|-|-|\n| AC | 5 | 6 | 7 | 8 |\n| HD | 1 | 2 | 3 | 4 |"
)


def test_a_table_may_have_a_monster_in_each_column():
    pasted = statlines.read(SIDEWAYS.replace("|-|-|-|-|-|\n", ""))
    room = first_room("Two nags and 3 apes wait.", f"## Monsters\n\n{SIDEWAYS}")

    assert [reading.monster.name for reading in pasted] == ["Imp", "Nag", "Mole", "Ape"]
    assert numbers_and_dice(room) == [(2, 2), (3, 4)]


def test_the_same_sentence_in_two_rooms_is_answered_in_each():
    key = "\n\n".join(f"{n}. HALL: A room. There may be 2 ratmen here." for n in (1, 2))
    text = f"{key}\n\n## Monsters\n\nRatman: HD 1, AC 7"
    [doubt] = read_adventure(text).rooms[0].doubts

    first, second = read_adventure(text, lessons=Lessons().with_answer(doubt, "n")).rooms

    assert (first.monsters, first.doubts) == ((), ())
    assert (len(second.monsters), len(second.doubts)) == (1, 1)


def test_a_name_that_a_scan_may_have_misread_is_asked_about():
    prose = Prose("3 Gobhns (AC 6, HD 1) wait.")
    [stated] = statistics_in(prose)
    found = [Occupant(stated.reading)]

    [doubt] = about_stated(prose, stated, found[0], found, {"Gobhns"}, thorough=False)

    assert doubt.question.startswith("The scan is unclear. Does the page say “Gobhns”")


@pytest.mark.parametrize(
    "keys", [("1 =", "2 =", "3 ="), ("**1st Floor:**", "**2nd Floor:**", "**3rd Floor:**")]
)
def test_rooms_may_be_keyed_with_an_equals_sign_or_by_floor(keys):
    text = "\n\n".join(f"{key} A hall with a door in the far wall." for key in keys)

    assert [room.key for room in read_adventure(text).rooms] == ["1", "2", "3"]


def test_a_hyphen_at_the_end_of_a_copied_line_is_kept_unless_the_word_is_known_whole():
    room = first_room("A well\x02kept corri\x02dor leads to a corridor.")

    assert room.text == "A well-kept corridor leads to a corridor."


def test_a_table_in_a_sentence_needs_no_stops_if_it_names_its_die():
    key = "1. HALL: A room with a door.\n\n2. CELL: An empty room."

    read = read_adventure(
        f"Wandering monsters (d4): 1 rats, 2 bats, 3-4 two orcs.\n\n## Key\n{key}"
    )

    assert [row.text for row in read.tables[0].rows] == ["rats", "bats", "two orcs."]
