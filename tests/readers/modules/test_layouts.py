"""Rooms, tables and monsters in the layouts that modules use."""

import pytest

from adventures.importing import starter
from readers import statlines
from readers.modules import read_adventure
from rules.dice import Dice
from rules.errors import Malformed
from rules.exploring.pace import Chance

HALL = "A long hall with a door in the north wall."
CELL = "A damp cell with an iron door, and straw on the floor."
PIT = "A pit fills the passage from wall to wall."
ROSTER = [
    reading.monster
    for reading in statlines.read("Ogre: AC 5, HD 4+1, D 1-10\nRat, Giant: AC 7, HD 1, D 1-3")
]


def key(*rooms):
    return "\n\n".join(f"{at}. ROOM {'ABCDEFGH'[at]}: {text}" for at, text in enumerate(rooms, 1))


def who(room):
    return [
        (str(monster.reading.count), monster.reading.monster.name.lower(), monster.stats)
        for monster in room.monsters
    ]


@pytest.mark.parametrize(
    ("layout", "keys"),
    [
        ("{k}. {T}: {text}", "1 2 3"),
        ("{k}: {t}. {text}", "12a 12b 13"),
        ("{k}. **{t}:** {text}", "1 2 3"),
        ("**Room {k}:** {t}. {text}", "1 2 3"),
        ("### {k}. {t}\n{text}", "1 2 3"),
        ("**{k}** {t}. {text}", "1 2 3"),
        ("{k}. {t}: {text}", "A B C"),
        ("{k}. {T}: {text}", "H1 H2 H3"),
        ("{k}. {t}: {text}", "2-1 2-2 2-3"),
        ("{k} {T}: {text}", "01.01 01.04 02.03"),
        ("- **{k}. {t}.** {text}", "1 2 3"),
    ],
)
def test_a_key_is_found_however_it_is_printed(layout, keys):
    parts = zip(keys.split(), ("Hall", "Cell", "Pit"), (HALL, CELL, PIT), strict=True)
    text = "\n\n".join(layout.format(k=k, t=t, T=t.upper(), text=text) for k, t, text in parts)

    rooms = read_adventure(text).rooms

    assert [room.key for room in rooms] == keys.split()
    assert [room.title for room in rooms] == ["Hall", "Cell", "Pit"]
    assert [room.text for room in rooms] == [HALL, CELL, PIT]


@pytest.mark.parametrize(
    ("printed", "title"),
    [
        (
            "THE QUARTERS OF THE CAPTAIN AND\nHIS CLERKS",
            "The quarters of the captain and his clerks",
        ),
        ("SMITH (DWARF) WORKSHOP", "Smith (dwarf) workshop"),
    ],
)
def test_a_title_in_capitals_is_read_whole(printed, title):
    room = read_adventure(f"1. {printed}: {HALL}\n\n2. CELL: {CELL}").rooms[0]

    assert (room.title, room.text) == (title, HALL)


def test_accents_are_read_alike_however_they_are_encoded():
    room = read_adventure(f"1. Cafe\u0301 Noe\u0308l. {HALL}\n\n2. Cell. {CELL}").rooms[0]

    assert (room.title, room.text) == ("Café Noël", HALL)


def test_an_entry_for_several_rooms_goes_by_the_first():
    rooms = read_adventure(f"1. HALL: {HALL}\n\n2 to 4. CELLS: {CELL}\n\n5. PIT: {PIT}").rooms

    assert [(room.key, room.also) for room in rooms] == [("1", ()), ("2", ("3", "4")), ("5", ())]


def test_numbering_that_starts_again_is_a_new_section():
    read = read_adventure(f"## Level 1\n\n{key(HALL, CELL)}\n\n## Level 2\n\n{key(PIT, HALL)}")

    assert [(section.title, len(section.rooms)) for section in read.sections] == [
        ("Level 1", 2),
        ("Level 2", 2),
    ]


def test_a_wrapped_line_that_begins_with_a_number_is_no_room():
    rooms = read_adventure(key(f"{HALL} It leads to room\n2. Nobody is here.", CELL, PIT)).rooms

    assert [room.key for room in rooms] == ["1", "2", "3"]
    assert rooms[0].text.endswith("It leads to room 2. Nobody is here.")


def test_a_gap_in_the_key_is_a_doubt_on_the_room_before():
    rooms = read_adventure(f"1. HALL: {HALL}\n\n2. CELL: {CELL}\n\n4. PIT: {PIT}").rooms

    assert [bool(room.warnings) for room in rooms] == [False, True, False]


def test_running_heads_page_numbers_and_broken_words_are_mended():
    pages = [
        f"The Sunken Keep\n{at}. ROOM: A long cor\ufffe\nridor with a door, "
        f"and a \ufb02at stone.\n{at + 20}"
        for at in range(1, 6)
    ]

    rooms = read_adventure("\f".join(pages)).rooms

    assert {room.text for room in rooms} == {"A long corridor with a door, and a flat stone."}
    assert [room.page for room in rooms] == [1, 2, 3, 4, 5]


def test_pages_can_be_left_out():
    text = f"1. HALL: {HALL}\f2. CELL: {CELL}\f3. PIT: {PIT}"

    assert [room.key for room in read_adventure(text, without={3}).rooms] == ["1", "2"]


def test_monsters_come_from_the_room_the_bestiary_or_the_roster():
    text = key(
        "3 orcs (AC 6, HD 1, hp 5, 4, 4, D 1-8) dice by the door.",
        "Two mudmen wait in this cell.",
        "An ogre sleeps in the pit.",
        "A statue of an ogre fills the hall.",
        "There is an ogre here.",
    )

    rooms = read_adventure(f"{text}\n\n## Monsters\n\nMudman: AC 8, HD 2, D 1-6", ROSTER).rooms

    assert list(map(who, rooms)) == [
        [("3", "orcs", "here")],
        [("2", "mudmen", "elsewhere")],
        [("1", "ogre", "roster")],
        [],
        [("1", "ogre", "roster")],
    ]


@pytest.mark.parametrize(
    "rows",
    [
        "1-2. 1d6 giant rats\n3-5. An ogre\n6. A cold wind",
        "| d6 | Who |\n|--|--|\n| 1-2 | 1d6 giant rats |\n| 3-5 | An ogre |\n| 6 | A cold wind |",
        "1-2: 1d6 giant rats; 3-5: An ogre; 6: A cold wind",
    ],
    ids=["list", "bars", "one line"],
)
def test_a_wandering_table_keeps_its_die_ranges_and_chance(rows):
    text = f"## Wandering monsters\n\nThey come on 1 or 2 on 1d6 per hour.\n\n{rows}"

    read = read_adventure(f"{text}\n\n## Key\n\n{key(HALL, CELL, PIT)}", ROSTER)

    [table] = read.tables
    assert (table.wandering, table.die, table.chance) == (True, Dice(1, 6), Chance(2, 6, 6))
    assert [(row.low, row.high, len(row.monsters)) for row in table.rows] == [
        (1, 2, 1),
        (3, 5, 1),
        (6, 6, 0),
    ]
    assert len(read.rooms) == 3


def test_rumours_are_a_table_but_neither_rooms_nor_wandering():
    rumours = "## Rumours\n\n1. The well is dry.\n2. The king lies.\n3. Bees sing.\n4. It is late."

    read = read_adventure(f"{rumours}\n\n## Key\n\n{key(HALL, CELL, PIT)}")

    assert [(table.title, table.wandering) for table in read.tables] == [("Rumours", False)]
    assert len(read.rooms) == 3


def test_a_number_that_ends_a_wrapped_sentence_joins_no_list():
    rumours = "## Rumours\n\n1. The well is dry.\n2. The king lies.\n3. Bees sing.\n4. It is late."
    rooms = f"### 1. Hall\n{HALL}\n\n### 2. Cell\n{CELL} The lock needs a roll over\n9. It sticks."

    assert [table.title for table in read_adventure(f"{rumours}\n\n{rooms}").tables] == ["Rumours"]


def test_a_text_with_no_key_has_no_rooms_and_says_what_to_do():
    read = read_adventure("Dear Aunt, the weather here is fine.")

    assert (read.rooms, read.notes) == ((), "Dear Aunt, the weather here is fine.")
    assert "start an empty adventure" in read.warnings[0]


def test_an_empty_text_is_refused():
    with pytest.raises(Malformed, match="no text"):
        read_adventure(" \n\n ")


def test_the_starter_dungeon_is_read_without_a_doubt():
    read = starter.adventure()

    assert [room.key for room in read.rooms] == [str(number) for number in range(1, 17)]
    assert [doubt for room in read.rooms for doubt in room.cautions] == []
    counts = [sum(monster.reading.count.high for monster in room.monsters) for room in read.rooms]
    assert counts == [2, 0, 0, 5, 3, 0, 2, 4, 1, 2, 4, 0, 1, 0, 0, 0]
    assert list(map(str, read.rooms[3].treasure)) == ["140 sp", "12 gp"]
    assert read.rooms[0].text.startswith("> A slab")
