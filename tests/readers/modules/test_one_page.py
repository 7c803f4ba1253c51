"""Short modules, whose tables, statistics and rooms stand close together."""

import pytest

from readers.modules import read_adventure, read_room

KEY = "## Key\n\n1. HALL: {}\n\n2. CELL: {}"
EMPTY = "An empty room with a door."
BESTIARY = (
    "## Monsters\n\n**Newt Man:** HD 2, AC 7\n\n**Old Sedge:** HD 5, AC 4\n\n**Yeti:** HD 4, AC 6"
)


def who(room):
    return [f"{m.reading.count} HD {m.reading.monster.hit_dice}" for m in room.monsters]


def wandering(read):
    return [len(table.rows) for table in read.tables if table.wandering]


@pytest.mark.parametrize(
    "table",
    [
        "Wandering monsters: (1) 2-8 rats (2) 1-3 bats (3) an ooze (4) fog",
        "**Wandering monsters:** 1-Rats, 2-1d4 bats, 3-Ooze, 4-Fog",
        "**Encounters:** Roll d6 each turn. 1 - rats, 2 - bats, 3 - an ooze, 4-6 - nothing.",
        "Every turn roll 1d8: on a 1, 1d6 rats; on a 2, a bat; on a 3, 1d4 orcs; on a 4, fog.",
        "**RANDOM ENCOUNTERS**\n**1-2:** Rats **3-4:** Bats **5:** Ooze **6:** Fog",
        "Roaming things (1 in 6 a turn): 1-3 rats / 4 bats / 5 ooze / 6 fog",
        "Wandering monsters: 01-40 rats, 41-70 bats, 71-95 ooze, 96-00 fog.",
        "Wandering Monsters: Rats (1-2), Bats (3), Ooze (4-5), Fog (6).",
        "| Who | d6 |\n|-|-|\n| 1d6 Rats | 1-2 |\n| 1d4 Bats | 3-4|\n| Ooze | 5 |\n| Fog | 6 |",
        "Random encounters (d4): rats, 1d3 bats, an ooze, fog.",
        "**Who comes? (d4)**\n1. 1d6 rats\n2. 2d4 bats\n3. A pedlar\n4. Fog",
        "### Wandering Monsters\n\n1 – 1d4 rats\n\n2 – 1 ooze\n\n3 – 2 bats\n\n4-6 – Fog",
        "**Wandering Monsters**\n\nRoll | Monster\n1 | 1-4 Rats\n2 | Ooze\n3 | 1-2 Bats\n4 | Fog",
        "**Random Encounters**\n\n| d6 | Result |\n|-|-|\n| 1-3 | Rats |\n| 4 | Bats |\n"
        "| 5 | Ooze |\n| 6 | Fog |",
    ],
)
@pytest.mark.parametrize("key", ["{} - Hall. ", "**{} HALL** ", "**{}. Hall** — "])
def test_a_wandering_table_does_not_take_the_key_below_it(table, key):
    rooms = (f"{key.format(n)}A door stands ajar, and the floor is wet." for n in range(1, 7))

    read = read_adventure("\n\n".join(["# Mill", table, *rooms]))

    assert ([room.key for room in read.rooms], wandering(read)) == (list("123456"), [4])


@pytest.mark.parametrize(
    "text",
    [
        "**In the sacks (d4)**\n1. 1d6 gems\n2. 2d4 torches\n3. A dead rat\n4. Flour\n\n" + KEY,
        KEY.replace("{}", "The cage holds (d4): 1: 1d6 rats; 2: 1d4 bats; 3-4: an owl. {}", 1),
    ],
)
def test_other_tables_do_not_wander(text):
    read = read_adventure(text.format(EMPTY, EMPTY))

    assert (len(read.tables), wandering(read)) == (1, [])


def test_the_only_key_is_found_below_a_table_that_was_not_understood():
    rooms = "\n".join(
        f"{n}. **Hall:** A door stands ajar, and the floor is wet." for n in range(1, 8)
    )

    read = read_adventure(f"**Wandering Monsters**\nRoll low: Rats\nRoll high: Bats\n\n{rooms}")

    assert len(read.rooms) == 7


def test_the_headings_under_a_tables_title_are_kept():
    table = "| Omens | |\n|-|-|\n| d4 | Portent |\n| 1-2 | Crow |\n| 3 | Owl |\n| 4 | Bat |"

    read = read_adventure(f"{table}\n\n{KEY.format(EMPTY, EMPTY)}")

    assert ("Portent" in read.notes, len(read.tables[0].rows)) == (True, 3)


def test_a_dash_after_a_key_is_no_range():
    read = read_adventure(
        "## Key\n1 - Stairs lead down.\n2 - 4 rats nest here.\n3 - An empty room."
    )

    assert [(room.key, room.also) for room in read.rooms] == [("1", ()), ("2", ()), ("3", ())]


def test_the_rows_of_a_d66_may_be_written_as_two_dice():
    rows = "\n".join(f"{a}-{b} A crow" for a in range(1, 7) for b in range(1, 7))

    [table] = read_adventure(f"## Omens (d66)\n\n{rows}\n\n{KEY.format(EMPTY, EMPTY)}").tables

    assert (str(table.die), table.rows[6].low, len(table.rows)) == ("d66", 21, 36)


@pytest.mark.parametrize(
    "notes",
    [
        "Stats: grubs AC 6 HD 1; snarks AC 5 HD 3.",
        "Grubs: AC 7, HD 1, bite 1d4 // Snarks: AC 8, HD 3, claw 1d6",
        "**grub** 1HD, AC 2, bite d4; **snark** 3HD, AC 7, kick d6",
        "*Grub* AC7 HD1 ML9 / *Snark* AC4 HD3 ML8",
        "Grubs 1HD, Snarks 3HD, Trolls 6HD.",
        "**Background:** The king is mad. His snarks (3 HD, AC 7) never sleep.",
        "The caves are held by snarks, who are 3 HD creatures with AC 5.",
        "Snarks fight as bugbears (AC 5, HD 3).",
        "**Grub** – Fat. HD 1, AC 9.\n**Snark** – A thief, a sort of weasel (HD 3, AC 5).",
        "**Grub** — Fat and slow.\nAC 7, HD 1, bite (1d6)\n**Snark** — Thin.\nAC 5, HD 3",
        "**Grub**\nFat.\nAC 6, HD 1\n**Snark**\nA thief of hats.\nAC 6, HD 3",
        "Grub\nFat and slow.\nHD 1, AC 6, bite\nSnark\nA thief of hats.\nHD 3, AC 7, slam",
        "**Grub**\nHD 1, AC 6, bite 1d4\n*Eats hats*\n**Snark**\nHD 3, AC 7, slam 1d8\n*Slow*",
        "Grub HD 1, AC 6, bite, fat\nSnark HD 3, AC 7, slam, slow\nRat King HD 5, AC 7",
        "**GRUB**\n**HD:** 1 **AC:** 6\nFat and slow\n**SNARK**\n**HD:** 3 **AC:** 7",
        "**New Monster: Snark**\nArmor Class: 6\nHit Dice: 3",
        "Snarks (Ftr3, chain, spear, 14hp).",
        "Bugbear: AC 5, HD 3\n\n**Snarks:** as bugbears, but thinner.",
        "Bugbear: AC 5, HD 3\n\nUse bugbear stats for the snarks.",
        "| d4 | Encounter | No. | AC | HD |\n|-|-|-|-|-|\n| 1-2 | Grub | 2d4 | 5 | 1 |\n"
        "| 3-4 | Snark | 1d3 | 5 | 3 |",
    ],
)
def test_statistics_are_found_wherever_the_notes_have_them(notes):
    room = read_adventure(f"{notes}\n\n{KEY.format('Two snarks doze here.', EMPTY)}").rooms[0]

    assert (who(room), room.warnings) == (["2 HD 3"], ())


@pytest.mark.parametrize(
    ("text", "monsters"),
    [
        ("The den of 2 yetis.", ["2 HD 4"]),
        ("Lifting the lid wakes Old Sedge.", ["1 HD 5"]),
        ("By the fire Old Sedge stirs a pot.", ["1 HD 5"]),
        ("Old Sedge's bedroom. She is here, knitting.", ["1 HD 5"]),
        ("Old Sedge and two newt men.", ["1 HD 5", "2 HD 2"]),
        ("Newt men bask on the rocks (1d6+2).", ["1d6+2 HD 2"]),
        ("Newt men have rigged a rope. 3 are on guard.", ["3 HD 2"]),
        ("A newt man steps out.", ["1 HD 2"]),
        ("Six newt men, plus a bosun (HD 3, AC 6).", ["1 HD 3", "6 HD 2"]),
        ("Two apprentices (MU 1, 3 hp each) sweep up.", ["2 HD 1"]),
    ],
)
def test_these_are_there(text, monsters):
    room = read_adventure(f"{KEY.format(text, EMPTY)}\n\n{BESTIARY}").rooms[0]

    assert (who(room), room.warnings) == (monsters, ())


@pytest.mark.parametrize(
    "text",
    [
        "One newt man lies dead by the door.",
        "Footprints of newt men lead north.",
        "Casks, stolen by the newt men last month.",
        "The newt men avoid this place.",
        "Masks for newt men hang on hooks.",
        "A note says that a newt man is in the well.",
    ],
)
def test_these_are_only_spoken_of(text):
    room = read_adventure(f"{KEY.format(text, '4 newt men wait.')}\n\n{BESTIARY}").rooms[0]

    assert (who(room), room.warnings) == ([], ())


@pytest.mark.parametrize(
    ("text", "monsters"),
    [
        ("Bunks for 12 newt men.", []),
        ("A wooden newt man grins.", []),
        ("Twenty newt men, but only two are awake.", ["20 HD 2"]),
        ("3 newt men sleep, and a fourth hides.", ["3 HD 2"]),
        ("Four porters (as #1) wait.", ["4 HD 6"]),
        ("Two cousins (same stats) wait.", ["2 HD 6"]),
        ("As room 1, but wetter.", []),
    ],
)
def test_these_are_asked_about(text, monsters):
    key = KEY.format("A troll (HD 6, AC 4) eats. 2 newt men watch.", text)

    room = read_adventure(f"{key}\n\n{BESTIARY}").rooms[1]

    assert (who(room), len(room.doubts)) == (monsters, 1)


def test_gear_with_an_ac_is_no_monster_without_a_question():
    room = read_room("She has 2 wineskins plate mail shield (AC 2) mace (1d6)", key="1")

    assert not room.monsters or room.doubts


def test_one_creature_in_two_rooms_is_asked_about_in_both():
    text = KEY.format("Old Sedge sleeps here.", "Old Sedge stands at the window.")

    assert [len(room.doubts) for room in read_adventure(f"{text}\n\n{BESTIARY}").rooms] == [1, 1]


BLOCK = "{{monster,frame\n## Snark\n**Armor Class** :: 13\n**Hit Dice** :: 3\n}}"


def test_a_block_after_the_last_room_is_not_that_rooms():
    key = "### 1. Hall\n\n{}\n\n### 2. Cell\n\n" + EMPTY

    hall, cell = read_adventure(f"{key.format('Two snarks wait.')}\n\n{BLOCK}").rooms
    _, unsure = read_adventure(f"{key.format(EMPTY)}\n\n{BLOCK}").rooms

    assert (who(hall), who(cell), cell.text) == (["2 HD 3"], [], EMPTY)
    assert len(unsure.doubts) == 1


def test_a_lone_ac_runs_as_the_modules_others_do():
    text = KEY.format("An orc (AC 14, HD 1) and a wolf (AC 13, HD 2).", "An ooze (AC 8, HD 3).")

    [ooze] = read_adventure(text).rooms[1].monsters

    assert ooze.reading.monster.ac_ascending == 8


def test_leaving_out_the_cover_keeps_its_title():
    text = f"# The Mill\n\nA module.\f# Foreword\n\nRead on.\n\n{KEY.format(EMPTY, EMPTY)}"

    assert read_adventure(text, without=[1]).title == "The Mill"


@pytest.mark.parametrize(
    ("text", "treasure"),
    [
        ("Treasure: 900gp/1500sp/map.", ["900 gp", "1,500 sp"]),
        ("Offering bowl: 56sp, 12gp.", ["56 sp", "12 gp"]),
        ("A chest holds a jade frog (150gp).", ["jade frog (150 gp)"]),
        ("A purse holds 2 gems of 50 gp.", ["gem ×2 (50 gp each)"]),
        ("A pot holds 30 gold crowns and 12 silver ones.", ["30 gp", "12 sp"]),
        ("Late fees: 88 cp in a drawer.", ["88 cp"]),
        ("Lockers hold a total of 85 sp.", ["85 sp"]),
        ("3 jars each holding 100 sp.", ["300 sp"]),
        ("The miller offers 100 gp to clear the cellar.", []),
    ],
)
def test_coins(text, treasure):
    room = read_room(text, key="1")

    assert (list(map(str, room.treasure)), room.warnings) == (treasure, ())
