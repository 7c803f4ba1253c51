"""Who is in a room, however the module says so, and what is asked where that is unclear."""

import pytest

from readers import statlines
from readers.modules import read_adventure, read_room


def known(text):
    return [reading.monster for reading in statlines.read(text)]


ROSTER = known("Ogre: AC 5, HD 4, D 1-10\nGoblin: AC 6, HD 1, D 1-6")
BESTIARY = known(
    "Mudman: AC 8, HD 2, D 1-6\nCultist: AC 8, HD 1, D 1-6\nSister Vey: AC 5, HD 5, D 1-6\n"
    "Giant Marshmoth: AC 7, HD 3, D 1-3"
)


def room_of(text, **more):
    return read_room(text, ROSTER, BESTIARY, key="1", **more)


def who(room):
    readings = [monster.reading for monster in room.monsters]
    return [f"{r.count} {r.monster.name.lower()}, HD {r.monster.hit_dice}" for r in readings]


@pytest.mark.parametrize(
    ("text", "monsters"),
    [
        ("2 tin cats (HD3, DAM d6) run the belt.", ["2 tin cats, HD 3"]),
        ("3 orcs (AC 6,\nHD 1, hp 4, 3, 3, spear 1d6) doze here.", ["3 orcs, HD 1"]),
        ("4 Gate Wardens AC 7(12) HD1 Weapon 1D8.", ["4 gate wardens, HD 1"]),
        ("Three 2HD lampreys swim here.", ["3 lampreys, HD 2"]),
        ("A 5-HD gelatinous cube slides along.", ["1 gelatinous cube, HD 5"]),
        ("It is cold.\n\nFROST WIDOW (2) 6HD AR1 Bite 1d8", ["2 frost widow, HD 6"]),
        ("Stone lion. 4 HD. AC 15. Bite d8.", ["1 stone lion, HD 4"]),
        ("3 Giant leeches - 2HD, AC7, 1d4 + drain", ["3 giant leeches, HD 2"]),
        ("The idol comes alive and fights as a 6 HD creature.", ["1 idol, HD 6"]),
        ("Eight kobolds dice here.\n\nKobold: AC 7, HD 1, D 1-4", ["8 kobold, HD 1"]),
        ("(4) Giant Ticks: AC 4 HD 2", ["4 giant ticks, HD 2"]),
        ("Eel (HD2 AC7 Bite 1d6) x3", ["3 eel, HD 2"]),
        ("Two of the statues are gargoyles (HD 4, AC 5).", ["2 gargoyles, HD 4"]),
        ("Here lives Old Mag, a witch (5 HD, AC 7).", ["1 old mag the witch, HD 5"]),
        ("Six eel-men (stats as goblins) swim here.", ["6 eel-men, HD 1"]),
        ("Two of the cultists sleep here.", ["2 cultists, HD 1"]),
        ("Mudmen (4) wallow here.", ["4 mudmen, HD 2"]),
        ("Six robed and hooded cultists chant.", ["6 robed and hooded cultists, HD 1"]),
        ("Bats hang here, as well as 30 giant moths.", ["30 giant marshmoth, HD 3"]),
        ("The gas puts creatures of 4 HD or less to sleep.", []),
        ("A mural of a mudman. A cultist's diary lies here.", []),
        ("Noise draws 2 cultists from area 4.", []),
    ],
)
def test_these_are_read_without_a_question(text, monsters):
    room = room_of(text)

    assert (who(room), room.warnings) == (monsters, ())


@pytest.mark.parametrize(
    ("text", "words", "answer", "monsters"),
    [
        ("There is a 1 in 6 chance of a mudman.", "a mudman", "n", []),
        ("Cultists chant around the altar.", "Cultists", "n", []),
        (
            "The bed is warm, and Sister Vey has just left.",
            "Sister Vey",
            "y",
            ["1 sister vey, HD 5"],
        ),
        (
            "Two cultists guard the door. Four more cultists sleep.",
            "Four more cultists",
            "y",
            ["2 cultists, HD 1", "4 more cultists, HD 1"],
        ),
        ("Four figures stand here.\n\nWight: HD 3, AC 5", "Wight: HD 3, AC 5", "n", []),
        ("Ann and Bob (HD 2, AC 7) argue.", "Ann", "y", ["1 bob, HD 2", "1 ann, HD 2"]),
        ("The door (AC 15, 20 hp) is locked.", "door (AC 15, 20 hp)", "n", []),
        ("2 gribs (hp 5, 3) cling to the roof.", "2 gribs (hp 5, 3", "y", ["2 gribs, HD 1"]),
    ],
)
def test_these_are_one_question_which_one_answer_settles(text, words, answer, monsters):
    [doubt] = room_of(text).doubts

    room = room_of(text, answers={doubt.id: answer})

    assert (doubt.kind, doubt.words.of(text)) == ("contents", words)
    assert (who(room), room.doubts) == (monsters, ())


def test_a_monster_is_tied_to_its_words():
    text = "> It reeks.\n\nBy the *old* well **2 orcs** (AC 6, HD 1) wait.\n\nAn ogre and 3 mudmen."

    words = [monster.words for monster in room_of(text).monsters]

    assert [(place.paragraph, place.of(text)) for place in words] == [
        (1, "2 orcs** (AC 6, HD 1)"),
        (2, "3 mudmen"),
    ]


def test_a_monster_in_the_title_is_tied_to_the_title():
    room = room_of("The door is barred.", title="Two cultists")

    assert room.monsters[0].words.of(room.text, room.title) == "Two cultists"


def test_an_answer_outlasts_an_edit_to_another_sentence():
    [doubt] = room_of("A hall. Cultists chant around the altar.").doubts

    room = room_of(
        "A nave.\n\nIt is dark. Cultists chant around the altar.", answers={doubt.id: "n"}
    )

    assert (room.monsters, room.doubts) == ((), ())


def test_a_bestiary_is_no_part_of_the_last_room():
    key = "\n\n".join(f"{n}. A room with a door, and a hall beyond it." for n in range(1, 6))
    stats = "**Snarl:** HD 1, AC 7. **Grue:** HD 2, AC 6."

    read = read_adventure(f"{key}\n\n6. Two snarls lurk in this room.\n\n{stats}")

    assert who(read.rooms[-1]) == ["2 snarls, HD 1"]
    assert read.notes == stats


@pytest.mark.parametrize(
    "bestiary",
    [
        "| Name | HD | Damage |\n|--|--|--|\n| Bat | 1 | 1d2 |\n| Crab Man | 2 | 1d4 |",
        "BAT: Small. (HD 1, AC 5)\nCRAB MAN: Cousin of trolls (HD 2, AC 7)",
        '"Bat AC 5 HD 1 D 1-2"\n"Crab Man AC 7 HD 2"',
        "Bat 1HD AC5; Crab Man 2HD AC7",
    ],
)
def test_a_bestiary_is_read_however_it_is_laid_out(bestiary):
    key = "1. HALL: 4 crabmen and three men wait by the door.\n\n2. CELL: An empty room."

    room = read_adventure(f"{key}\n\n## Monsters\n\n{bestiary}").rooms[0]

    assert [(m.reading.count.high, m.reading.monster.hit_dice.count) for m in room.monsters] == [
        (4, 2)
    ]


def test_one_of_the_bestiary_that_is_in_no_room_is_asked_about_wherever_it_is_named():
    key = "1. HALL: A room with a door.\n\n2. CELL: This is Rusk's room."

    hall, cell = read_adventure(f"{key}\n\n## Monsters\n\nRusk: AC 5, HD 4").rooms

    assert (hall.doubts, [doubt.words.of(cell.text) for doubt in cell.doubts]) == ((), ["Rusk"])


def test_a_bestiary_names_a_monster_by_its_heading():
    key = "1. HALL: Three gloams drift by the door.\n\n2. CELL: An empty room."
    entry = "## Gloam\n\nIt seeps from a crack and smothers a torch. HD 3, AC 5, D 1-6"

    assert who(read_adventure(f"{key}\n\n{entry}").rooms[0]) == ["3 gloams, HD 3"]
