"""Any text gives an adventure or a message, and an adventure has every word of it."""

import os
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from adventures.importing import readings, starter, validation
from readers.modules import Lessons, read_adventure
from rules.errors import Malformed

# SEARCHERS_FUZZ=20000 searches further.
EXAMPLES = int(os.environ.get("SEARCHERS_FUZZ", "150"))
OPENINGS = [
    *(
        "",
        "",
        "",
        "{n}. ",
        "{n}. ",
        "{n}. ",
        "{n}a: ",
        "**{n}** ",
        "### {n}. ",
        "Room {n}: ",
        "{n} ",
    ),
    *(
        "{n}-{n}. ",
        "A. ",
        "B. ",
        "# ",
        "## ",
        "> ",
        "- ",
        "| {n} | ",
        "|---|---| ",
        "   {n}) ",
        "00. ",
    ),
    *("## Wandering monsters ", "Rumours (d6) ", "| Room | ", "| d6 | ", "1-2: ", "**"),
]
PIECES = [
    *(
        "{w}",
        "{w}",
        "{w}",
        "{W}:",
        "{w}.",
        "**{w}**",
        "*{w}*",
        "(",
        ")",
        "|",
        ";",
        "3: {w};",
        "4: {w}",
    ),
    *(
        "2 orcs (AC 6, HD 1, hp 4, 5, D 1-6)",
        "AC 3",
        "HD 0",
        "hp 9 ☐☐☐",
        "0d0",
        "999d999",
        "1 in 0",
    ),
    *("a 3HD {w}", "{W} 2 HD", "(hp 3)", "(treat as orc)", "an orc", "orcs", "1 200 gp", "9 coins"),
    *("Entrance:", "chained", "{W}, a", "and", ".", "İ", "_", "2. Hall", "(3)", "HD"),
    *("1d6x100gp", "each has 2d6 sp", "worth 99999999999 gp", "sword +1", "potion of", "see #2"),
    *(
        "a door in the wall",
        "roll on the table",
        "every 0 turns",
        "200%",
        "<b>",
        "&amp;",
        "\\",
        "٣",
    ),
]
LINES = st.tuples(
    st.sampled_from(OPENINGS),
    st.lists(st.sampled_from(PIECES), max_size=7),
    st.sampled_from(["\n", "\n", "\n\n", "\n\n", "\r\n", "\f"]),
)


def written(lines):
    """Each of its own words is different, so that a lost one cannot hide behind another."""
    text, number = "", 0
    for opening, pieces, end in lines:
        number += "{n}" in opening
        text += opening.format(n=number)
        for piece in pieces:
            word = "zq" + "".join("abcdefghij"[int(digit)] for digit in str(len(text)))
            text += piece.format(w=word, W=word.upper()) + " "
        text += end
    return text


def kept(read):
    parts = [
        read.title,
        read.notes,
        *(f"{section.title} {section.notes}" for section in read.sections),
    ]
    parts += [f"{room.title} {room.text}" for room in read.rooms]
    parts += [f"{table.title} {row.text}" for table in read.tables for row in table.rows]
    return set(re.findall(r"[a-z]+", " ".join(parts).lower()))


def check(text, words=r"zq[a-j]+", lessons=None):
    try:
        read = read_adventure(text, lessons=lessons)
    except Malformed:
        return None
    for room in read.rooms:
        for thing in (*room.monsters, *room.finds, *(d for d in room.doubts if d.words)):
            assert thing.words.of(room.text, room.title), thing
    assert set(re.findall(words, text.lower())) - kept(read) == set()
    validation.check(readings.record_of(read))
    return read


@settings(max_examples=EXAMPLES)
@given(st.lists(LINES, min_size=3, max_size=25).map(written))
def test_text_like_a_modules_keeps_every_word_and_can_be_stored(text):
    check(text)


@settings(max_examples=EXAMPLES // 3)
@given(st.lists(LINES, min_size=3, max_size=15).map(written), st.randoms(use_true_random=False))
def test_whatever_is_taught_and_answered_no_word_is_lost(text, random):
    if read := check(text):
        lessons = Lessons().with_key(random.choice(read.lines).id)
        lessons = lessons.without_key(random.choice(read.lines).id)
        for doubt in (*read.doubts, *(doubt for room in read.rooms for doubt in room.doubts)):
            lessons = lessons.with_answer(doubt, random.choice(doubt.answers).key)

        again = check(text, lessons=lessons)

        assert not {doubt.id for room in again.rooms for doubt in room.doubts} & {*lessons.answers}


@settings(max_examples=EXAMPLES)
@given(st.text())
def test_any_characters_can_be_in_a_room(text):
    check(f"1. HALL: zqa {text}\n\n2. CELL: {text} zqb", words=r"\bzq[ab]\b")


def test_the_starter_dungeon_keeps_every_word():
    check(starter.text(), words=r"[a-z]{3,}")
