"""What is a room and what is not, where each lies on its page, and what the GM can teach."""

import msgspec
import pytest

from readers.modules import Adventure, Frame, Lessons, LineId, read_adventure
from readers.modules.printed import Box, Document, Page, Paragraph, PrintedLine, Span, Style

ROOMS = [
    "A long hall with a door in the north wall, and rushes on the floor.",
    "A damp cell with an iron door, and a heap of straw in the corner.",
    "A pit fills the passage from wall to wall, and is hard to see.",
    "A stair winds down from this chamber to the caves far below it.",
]
KEY = "\n\n".join(f"**{n}. Place.** {text}" for n, text in enumerate(ROOMS, 1))


def keys(read):
    return " ".join(room.key or room.title for room in read.rooms)


def printed(*lines, unsure=()):
    """A page of one-line paragraphs, each given as (spans, left, top)."""
    paragraphs = [
        Paragraph((PrintedLine(tuple(spans), Box(left, top, left + 0.4, top + 0.02), unsure),))
        for spans, left, top in lines
    ]
    return Document((Page(tuple(paragraphs)),))


@pytest.mark.parametrize(
    ("layout", "numbers"),
    [
        ("{k}. {text}", "998 999 1000 1001"),
        ("{k}. {text}", "101 102 201 202"),
        ("{k}. {text}", "1.1 1.2 1.3 1.4"),
        ("{k}. Place: {text}", "I II III IV"),
        ("{k} {text}", "1 2 3 4"),
        ("{k} {text}", "B1 B2 B3 B4"),
        ("{k}.{text}", "1 2 3 4"),
        ("**«** {k}: {text}", "1 2 3 4"),
        ("● {k}: {text}", "1 2 3 4"),
        ('"{k}. {text}"', "1 2 3 4"),
        ("* **{k} Place:** {text}", "a b c d"),
        ("**Stop {k}: Place**\n{text}", "5 40 300 1200"),
        ("Cave {k} (Place): {text}", "1 2 3 4"),
        ("**Wagon {k}:** {text}", "1 2 3 4"),
        ("**{k} Place** {text}", "A B C D"),
        ("{k}) {text}", "a b c d"),
        ("{k}\n{text}", "1 2 3 4"),
        ("{k}. {text}", "1 4 2 3"),
        ("**{k}:** {text}", "L1-1 L1-2 L2-1 L2-2"),
        ("### Place ({k})\n{text}", "1 2 3 4"),
    ],
)
def test_more_ways_to_print_a_key(layout, numbers):
    parts = zip(numbers.split(), ROOMS, strict=True)

    read = read_adventure("\n\n".join(layout.format(k=k, text=text) for k, text in parts))

    assert (keys(read), read.questions) == (numbers, ())


def test_words_about_wandering_monsters_above_a_key_do_not_make_it_a_table():
    key = "\n".join(f"{n}. **Place.** {text}" for n, text in enumerate([*ROOMS, ROOMS[0]], 1))

    assert keys(read_adventure(f"## Wandering monsters\nUse orcs.\n\n{key}")) == "1 2 3 4 5"


def test_levels_head_their_rooms():
    text = "\n\n".join(f"**Level {n}:** Deeper.\n\n{KEY}" for n in (1, 2, 3))

    assert keys(read_adventure(text)) == "1 2 3 4 1 2 3 4 1 2 3 4"


def test_a_list_of_hit_points_that_wraps_is_no_key():
    text = f"1. 3 rats (hp:\n5, 6, 8) hide in the hall.\n2. {ROOMS[1]}\n3. {ROOMS[2]}"

    assert keys(read_adventure(text)) == "1 2 3"


def test_sub_keys_are_rooms():
    numbers = ("1.", "2.", "2.a.", "2.b.")
    text = "\n\n".join(f"{k} PLACE: {text}" for k, text in zip(numbers, ROOMS, strict=True))

    assert keys(read_adventure(text)) == "1 2 2a 2b"


def test_rooms_that_run_on_in_one_paragraph_are_parted():
    text = " ".join(f"{n}. {text}" for n, text in enumerate(ROOMS, 1))

    assert [room.text for room in read_adventure(text).rooms] == ROOMS


@pytest.mark.parametrize(
    "items",
    [
        [f"**{term}:** This License applies to each part, on these terms." for term in "ABC"],
        ["The Hall ........ 3", "The Cell ........ 4", "The Pit ........ 7"],
        ["Hall", "Cell", "Pit", "Stair"],
        ["Fold the sheet in half along the line that is printed down its middle."] * 3,
    ],
    ids=["licence", "contents", "legend", "instructions"],
)
def test_these_lists_are_no_rooms(items):
    listed = "\n".join(f"{n}. {item}" for n, item in enumerate(items, 1))

    assert keys(read_adventure(f"{KEY}\n\n## More\n\n{listed}")) == "1 2 3 4"


def test_a_licence_alone_gives_no_rooms():
    text = "\n".join(f"{n}. Term {n}: This License applies here." for n in range(1, 6))

    read = read_adventure(text)

    assert (read.rooms, len(read.warnings)) == ((), 1)


def test_an_unnumbered_entrance_with_guards_is_a_room():
    read = read_adventure(
        f"## Lair\n\nIt is damp.\n\nENTRANCE: 2 orcs (AC 6, HD 1) keep watch.\n\n{KEY}"
    )

    assert keys(read) == "Entrance 1 2 3 4"
    assert (len(read.rooms[0].monsters), len(read.sections)) == (1, 1)


def test_a_skipped_key_that_a_scan_misread_is_found():
    text = KEY.replace("**3. Place.**", "3, Place.")

    assert keys(read_adventure(text)) == "1 2 3 4"


def test_a_line_that_may_be_a_skipped_key_is_a_question():
    text = KEY.replace("**3. Place.** A pit", "3 a pit")
    [doubt] = read_adventure(text).questions

    yes, no = (read_adventure(text, lessons=Lessons().with_answer(doubt, key)) for key in "yn")

    assert (keys(yes), keys(no), yes.questions, no.questions) == ("1 2 3 4", "1 2 4", (), ())


def test_one_answer_settles_a_list_that_may_be_no_key():
    listed = "\n".join(f"{n}) {text} {text} {text}" for n, text in enumerate(ROOMS[:3], 1))
    text = f"{KEY}\n\n## Dreams\n\n{listed}"
    read = read_adventure(text)
    [doubt] = read.questions

    yes, no = (read_adventure(text, lessons=Lessons().with_answer(doubt, key)) for key in "yn")

    assert (keys(yes), keys(no)) == ("1 2 3 4 1 2 3", "1 2 3 4")
    assert (yes.questions, no.questions) == ((), ())


def test_a_taught_name_is_a_key_and_others_like_it_follow():
    names = ("Hall", "Cell", "Pit", "Stair")
    text = "\n\n".join(f"**{name}.** {text}" for name, text in zip(names, ROOMS, strict=True))
    text = f"A tale of a tomb.\n\n{text}"
    assert read_adventure(text).rooms == ()

    read = read_adventure(text, lessons=Lessons().with_key(LineId(1, 5)))

    assert (keys(read), read.warnings) == ("Hall Cell Pit Stair", ())


def test_a_taught_number_brings_its_list():
    text = "## Rumours\n\n1. Well\n2. Mill\n3. Barn\n4. Pond"

    assert keys(read_adventure(text, lessons=Lessons().with_key(LineId(1, 4)))) == "1 2 3 4"


def test_a_line_that_is_no_key_joins_the_room_before_with_no_question():
    read = read_adventure(KEY, lessons=Lessons().without_key(LineId(1, 5)))

    assert (keys(read), read.questions) == ("1 2 4", ())
    assert ROOMS[2] in read.rooms[1].text


def test_frames_count_a_texts_lines_as_they_were_typed():
    text = "A tale of a for-\ngotten <b\nclass='x'>tomb</b>.\n\n"
    text += f"1. HALL: {ROOMS[0]}\nIt goes\fon.\n2. CELL: Bare."

    read = read_adventure(text)

    assert read.loose == (Frame(1, 1, 3),)
    assert [room.frames for room in read.rooms] == [
        (Frame(1, 5, 6), Frame(2, 1, 1)),
        (Frame(2, 2, 2),),
    ]


def test_a_key_in_a_font_of_its_own_is_found_and_framed_column_by_column():
    def key(number, left, top):
        return [Span(str(number), Style("F2")), Span(ROOMS[number - 1], Style("F1"))], left, top

    more = [Span("It is cold.", Style("F1"))], 0.5, 0.1

    read = read_adventure(printed(key(1, 0, 0.1), key(2, 0, 0.9), more, key(3, 0.5, 0.2)))

    assert keys(read) == "1 2 3"
    assert [(frame.box.left, frame.box.top) for frame in read.rooms[1].frames] == [
        (0, 0.9),
        (0.5, 0.1),
    ]
    assert msgspec.json.decode(msgspec.json.encode(read), type=Adventure) == read


def test_a_scans_doubtful_digit_in_a_stat_line_is_a_doubt():
    texts = ("1. HALL: 2 orcs (AC 6, HD 3, D 1-6) wait.", "2. CELL: It is 3, maybe 4, feet high.")
    lines = [([Span(text)], 0, top / 10) for top, text in enumerate(texts)]

    hall, cell = read_adventure(printed(*lines, unsure=("3,", "wait."))).rooms

    assert [doubt.words.of(hall.text) for doubt in hall.doubts] == ["3,"]
    assert cell.doubts == ()
