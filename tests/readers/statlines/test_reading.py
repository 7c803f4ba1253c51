import textwrap

import pytest

from readers.statlines import format_routines, read
from rules import limits
from rules.dice import Dice
from rules.errors import Malformed
from tests.readers.statlines.cases import cases, summary

LINES = [
    case
    for name in ("notations.txt", "typed_lines.txt", "module_lines.txt")
    for case in cases(name)
]


def summaries(text):
    return [summary(reading) for reading in read(text)]


def one(text, ac=None):
    (reading,) = read(text, ac)
    return reading


@pytest.mark.parametrize(
    ("text", "expected"), [*LINES, *cases("rooms.txt"), *cases("pages.txt")], ids=lambda x: x[0:30]
)
def test_a_text_reads_as_labelled(text, expected):
    assert summaries(text) == expected


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: text.replace(" ", "\xa0"),
        lambda text: text.replace("; ", " | "),
        lambda text: text.replace("-", "–"),
        lambda text: text.replace("\n", "\r\n") + "\r\n",
        lambda text: text.replace("AC ", "**AC** ").replace("HD ", "**HD** "),
        lambda text: text if "\n" in text else textwrap.fill(text, 60, break_on_hyphens=False),
        lambda text: text.rstrip(".;") + ". They attack at once, and the trap does 2d6 damage.",
    ],
    ids=["no-break", "bars", "dashes", "crlf", "bold", "wrapped", "prose"],
)
def test_the_way_a_line_is_typed_changes_nothing(retype):
    for text, expected in LINES:
        assert summaries(retype(text)) == expected


def test_a_line_reads_the_same_after_another_like_it():
    for text, expected in LINES:
        assert summaries(f"{text}\n{text}") == expected * 2


@pytest.mark.parametrize(
    ("printed", "routines"),
    [
        ("#AT 1, D 1d10 with a voulge", "voulge (1d10)"),
        ("#AT 1, D 1-8 by sword", "sword (1d8)"),
        (
            "#AT 2 claws/1 bite, D 1d4/1d4/1d6, all plus paralysis",
            "2 claws (1d4 + paralysis), bite (1d6 + paralysis)",
        ),
        ("#AT 2 hooves, 1 bite, D 1d4 bite, 1d6 hoof", "2 hooves (1d6), bite (1d4)"),
        ("#AT 1 bite or 1 breath, D 1d6 bite, 3d6 breath", "bite (1d6) or breath (3d6)"),
        (
            "#AT 1 bite, 1 bump, or 1 spit, D 1d2 or 1d4 or special",
            "bite (1d2) or bump (1d4) or spit (special)",
        ),
        ("#AT 1 bite + hug, D 1d6 bite, 2d6 hug", "bite (1d6 plus 2d6 hug)"),
        ("#AT 1 claw or bite, D 1d2 claw or bite", "claw (1d2) or bite (1d2)"),
        ("#AT 1, D 1d6 or by weapon", "1d6"),
        ("#AT 1, D 2 to 8", "2d4"),
        ("Att 1 × touch (energy drain)", "touch (energy drain)"),
        ("Atk sting (1d4 + save or die)", "sting (1d4 + save or die)"),
    ],
)
def test_attacks_keep_their_names_effects_and_routines(printed, routines):
    reading = one(f"Beast: AC 5, HD 3, {printed}")

    assert format_routines(reading.monster.routines) == routines
    assert reading.doubts == ()


def test_what_no_rule_uses_is_kept_as_notes_and_movement_as_printed():
    line = "**Ettin**: AC 3; MV 6/20′; HD 10; THAC0 11; #AT 1; Dmg 2d8; SA never surprised; ML 9"

    monster = one(line).monster

    assert monster.notes == "THAC0 11; SA never surprised; ML 9"
    assert monster.movement == "6/20′"
    assert monster.source == line


def test_each_monster_of_a_room_keeps_its_own_text_and_line():
    room = "It is dark.\nSix goblins (AC 6, HD 1-1, D 1-6) dice with an ogre (AC 5, HD 4, D 1-10)"

    goblins, ogre = read(room)

    assert goblins.monster.source == "Six goblins (AC 6, HD 1-1, D 1-6)"
    assert ogre.monster.source == "dice with an ogre (AC 5, HD 4, D 1-10)"
    assert goblins.line == ogre.line == 2


@pytest.mark.parametrize(
    ("line", "fearless"),
    [
        ("Orc: AC 6, HD 1, ML 12", True),
        ("Orc: AC 6, HD 1, ML 11", False),
        ("Orc: AC 6, HD 1, ML Steady (11-12)", False),
        ("4 zombies: AC 8, HD 2", True),
        ("Clay golem: AC 7, HD 11", True),
    ],
)
def test_the_mindless_and_those_with_morale_12_are_fearless(line, fearless):
    assert one(line).monster.fearless is fearless


def test_the_gm_can_say_which_way_a_lone_ac_runs():
    reading = one("Slug: AC 9, HD 2, D 1-4", "ascending")

    assert (reading.monster.ac_descending, reading.monster.ac_ascending) == (11, 9)
    assert (reading.printed_ac, reading.doubts) == ("ascending", ())
    assert one("Slug: AC 9 [10], HD 2, D 1-4", "ascending").printed_ac is None


def test_several_hit_points_give_the_count():
    reading = one("Rats: AC 7, HD 1, hp 3, 2, 4, D 1-3")

    assert reading.count == Dice.fixed(3)
    assert reading.as_json()["count"] is None


@pytest.mark.parametrize(
    ("line", "field"),
    [
        ("Orc: AC 99, HD 1, D 1-6", "ac"),
        ("Orc: AC 6, HD 500, D 1-6", "hd"),
        ("Orc: AC 6, HD 1, hp 99999, D 1-6", "hp"),
        ("Orc: AC 6, HD 1, D 1000d1000", "attacks"),
        ("Orc: AC 6, HD 1, #AT 99, D 1-6", "attacks"),
        ("Orc: AC 6, HD 1, #AT 3, D 1-6/1-8", "attacks"),
        ("Orc: AC 6, HD 1, D 1 6", "attacks"),
        ("Orc: AC 1-, HD 1, D 1-6", "ac"),
        ("5000 orcs: AC 6, HD 1, D 1-6", "count"),
        ("3 orcs: AC 6, HD 1, hp 4, 5, D 1-6", "hp"),
        ("O" * 100 + ": AC 6, HD 1, D 1-6", "name"),
    ],
)
def test_a_value_that_cannot_be_played_is_replaced_and_doubted(line, field):
    assert [doubt.field for doubt in one(line).doubts] == [field]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "No monster"),
        ("The door has 20 hp, and the pit deals 2d6 damage.", "No monster"),
        ("x" * (limits.PASTE + 1), "too much text"),
        ("AC 1 HD 1\n" * (limits.PASTE_MONSTERS + 1), "at most 1,000"),
    ],
    ids=["empty", "prose", "long", "many"],
)
def test_text_with_no_monster_or_past_a_limit_is_refused(text, message):
    with pytest.raises(Malformed, match=message):
        read(text)
