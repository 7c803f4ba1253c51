"""Tables in their many layouts, their dice, and when to check for wandering monsters."""

import pytest

from adventures.importing.readings import record_of
from bench import printing
from readers import dice_box, table_rows
from readers.modules import read_adventure
from readers.pdf.extraction import document_of
from rules.dice import D66, Dice, seeded
from rules.errors import Illegal
from rules.exploring import validation
from rules.exploring.pace import Chance
from rules.exploring.tables import die_for

ROOMS = "\n\n### 1. Door\n\nAn oak door.\n\n### 2. Hall\n\nA long hall.\n\n### 3. Loft\n\nStraw.\n"
FACES = [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]
SIX = "1 2 3 4 5 6"


def table_in(text):
    read = read_adventure(f"# Mill\n\n{text}\n\n## The mill{ROOMS}")
    assert [room.key for room in read.rooms] == ["1", "2", "3"]
    (table,) = read.tables
    return table


def barred(heading, *rows):
    lines = [heading, "---|" * heading.count("|") + "---", *rows]
    return "## Omens\n\n" + "\n".join(f"| {line} |" for line in lines)


@pytest.mark.parametrize(
    ("text", "die", "spans"),
    [
        (
            "## Omens (D66)\n\n" + "\n".join(f"{n} A crow" for n in FACES),
            "d66",
            " ".join(map(str, FACES)),
        ),
        (
            "## Omens\n\n" + "\n".join(f"- **{n}:** A crow" for n in FACES),
            "d66",
            " ".join(map(str, FACES)),
        ),
        ("## Omens\n\n11-26. Crow\n31-46. Owl\n51-66. Bat", "d66", "11-26 31-46 51-66"),
        (
            barred("1d66 | Omen", "11-23 | Crow", "24-55 | Owl", "56-66 | Bat"),
            "d66",
            "11-23 24-55 56-66",
        ),
        ("## Omens\n\n01-10% Crow\n11-95% Owl\n96-00% Bat", "1d100", "1-10 11-95 96-100"),
        ("## Omens\n\nRoll d100.\n\n01–50: Crow\n51–99: Owl\n100: Bat", "1d100", "1-50 51-99 100"),
        (
            "Omens\nd%\nResult\n01-40\nA crow\nthat talks.\n41-99\nAn owl.\n00\nA bat.",
            "1d100",
            "1-40 41-99 100",
        ),
        (
            "Omens\n\nd4\n\nSign\n\n1\n\nA crow.\n\n2\n\nAn owl.\n\n3\n\nA bat.\n\n4\n\nA moth.",
            "1d4",
            "1 2 3 4",
        ),
        (
            barred("d% | Omen", "01-10% | Crow", "11-99% | Owl", "00 | Bat"),
            "1d100",
            "1-10 11-99 100",
        ),
        (barred("2d6 | Omen", "≤5 | Crow", "6-8 | Owl", "9 or more | Bat"), "2d6", "2-5 6-8 9-12"),
        (barred("2d6 | Omen", "6- | Crow", "7-9 | Owl", "10+ | Bat"), "2d6", "2-6 7-9 10-12"),
        ("## Omens (2d6)\n\n3 or less: Crow\n4-10: Owl\n11+: Bat", "2d6", "2-3 4-10 11-12"),
        (
            barred("1d6−3 | Omen", "−2 to −1 | Crow", "0 | Owl", "+1 to +3 | Bat"),
            "1d6-3",
            "-2--1 0 1-3",
        ),
        ("## Omens\n\nRoll 2d6.\n\n5 or less: Crow\n6-8: Owl\n9+: Bat", "2d6", "2-5 6-8 9-12"),
        (
            barred("Roll | Omen", "3 or less | Crow", "4-9 | Owl", "10+ | Bat"),
            "2d6",
            "2-3 4-9 10-12",
        ),
        ("## Omens (d4)\n\n- Crow\n- Owl\n- Bat\n- Elk", "1d4", "1 2 3 4"),
        ("## Omens (d4)\n\n1. Crow\n1. Owl\n1. Bat\n1. Elk", "1d4", "1 2 3 4"),
        (barred("dice: 1d4", "Crow", "Owl", "Bat", "Elk"), "1d4", "1 2 3 4"),
        ("Omens: (1) a crow, (2) an owl, (3-4) a bat.", "1d4", "1 2 3-4"),
        (barred("d4 | Omen", "1-2 | Crow", "3-4 | Owl", "Only by day |"), "1d4", "1-2 3-4"),
        ("## Omens (1d4-2)\n\n-1: Crow\n0: Owl\n1: Bat\n2: Moth", "1d4-2", "-1 0 1 2"),
        (barred("d6|A|d6|A|d6|A", "1|Crow|2|Owl|3|Bat", "4|Elk|5|Fox|6|Ant"), "1d6", SIX),
        (barred("d6|A||d6|A", "1|Crow||4|Owl", "2|Elk||5-6|Fox", "3|Ant|||"), "1d6", "1 2 3 4 5-6"),
        ("## Omens (d6)\n\n1 Crow    4 Owl\n2 Elk    5 Fox\n3 Ant    6 Bat", "1d6", SIX),
        ("## Omens (d6)\n\n1. Crow    4. Owl\n2. Elk    5. Fox\n3. Ant    6. Bat", "1d6", SIX),
        (
            barred("`dice: 1d4` | Omen", "1,2 | [[Birds\\|Crow]]", "3, 4 | Owl") + "\n^omens",
            "1d4",
            "1-2 3-4",
        ),
        ("## Omens\n\nd4 | Omen\n---|---\n1-2 | Crow\n3-4 | Owl", "1d4", "1-2 3-4"),
        (
            "## Omens\n\n  d4     Omen\n  ------ ------\n  1--2   Crow\n  3--4   Owl",
            "1d4",
            "1-2 3-4",
        ),
        (
            "## Omens\n\n  -------------\n  d4   Omen\n  ---- --------\n  1-2  A\n"
            "       crow\n\n"
            "  3-4  Owl\n  -------------",
            "1d4",
            "1-2 3-4",
        ),
        (
            "## Omens\n\n+-----+------+\n| d4  | Omen |\n+=====+======+\n| 1-2 | Big  |\n"
            "|     | crow |\n"
            "+-----+------+\n| 3-4 | Owl  |\n+-----+------+",
            "1d4",
            "1-2 3-4",
        ),
    ],
)
def test_layouts(text, die, spans):
    table = table_in(text)
    read = [str(row.low) if row.low == row.high else f"{row.low}-{row.high}" for row in table.rows]
    assert (str(table.die), " ".join(read)) == (die, spans)
    assert table.title.startswith("Omens")
    assert "crow" in table.rows[0].text.lower()


@pytest.mark.parametrize(
    "text",
    [
        barred("d4 | Encounter | No.", "1-2 | Rats | 1d4", "3 | Bats | 2", "4 | Ogre | 1"),
        "## Wandering Monsters\n\n1-2 1d4 Rats\n3 2 Bats\n4 1 Ogre",
        "Random encounters (d4):\n1-2 – 1d4 Rats\n3 – Bats\n4 – Ogre",
        "Wandering Monsters\t1\t1d4 Rats\n2\t2 x Bat\n3\t1 x Ogre",
    ],
)
def test_wandering_tables(text):
    table = table_in(text)
    assert (table.wandering, len(table.rows), table.rows[0].text) == (True, 3, "1d4 Rats")


@pytest.mark.parametrize(
    ("words", "chance"),
    [
        ("Check once an hour.", Chance(1, 6, 6)),
        ("They come on a 1 or 2 on 1d6 per hour.", Chance(2, 6, 6)),
        ("Check every three turns.", Chance(1, 6, 3)),
        ("Roll 1d8 every 3rd turn: on a 1, something comes.", Chance(1, 8, 3)),
        ("There is a one-in-six chance every 30 minutes.", Chance(1, 6, 3)),
        ("Check hourly (15%).", Chance(15, 100, 6)),
    ],
)
def test_a_check_in_prose(words, chance):
    rows = "1. Rats\n2. Bats\n3. Owls\n4. Ants"
    assert table_in(f"## Wandering monsters\n\n{words}\n\n{rows}").chance == chance


def test_two_tables_that_share_their_rules():
    text = barred("d6 | Sky | d4 | Wind", "1-2 | Clear | 1-3 | Calm", "3-6 | Grey | 4 | Gale")
    read = [(table.title, str(table.die)) for table in read_adventure(text + ROOMS).tables]
    assert read == [("Omens: Sky", "1d6"), ("Omens: Wind", "1d4")]


def test_columns_with_no_rules_in_a_pdf():
    cells = ["Wandering Monsters", "d4|Monster|d4|Monster", "1|Rats|3|Orcs", "2|Bats|4|Ogre"]
    drawn = [
        printing.placed(x, 700 - 14 * at, cell)
        for at, row in enumerate(cells)
        for x, cell in zip((54, 80, 200, 226), row.split("|"), strict=False)
    ]
    key = ["1. Hall. The gate has rusted open.", "2. Well. A door leads north from here."]
    drawn += [printing.placed(54, 600 - 12 * at, line) for at, line in enumerate(key)]
    (table,) = read_adventure(document_of(printing.pdf([drawn]))).tables
    assert [row.text for row in table.rows] == ["Rats", "Bats", "Orcs", "Ogre"]


def test_a_check_in_the_introduction():
    text = "Check for wandering monsters once an hour.\n\n## Cellar" + ROOMS
    read = read_adventure(f"# Mill\n\n{text}\n## Wandering monsters\n\n1-2 Rats\n3 Bats\n4 Owls")
    assert [table.chance for table in read.tables] == [Chance(1, 6, 6)]


def test_a_lair_has_its_own_check_and_not_the_wildernesss():
    wilds = "## Wilds\n\n### Random encounters\n\nCheck once a day.\n\n1-2 Elk\n3 Boar\n4 Wolf"
    lair = "## Den\n\nThere is a 2 in 6 chance each hour of meeting 1d4 gnolls."
    record = record_of(read_adventure(f"# Mill\n\n{wilds}{ROOMS}\n{lair}{ROOMS}\n## Crypt{ROOMS}"))
    den, crypt = record.sections[-2:]
    (table,) = den.tables
    assert (table.rows[0].text, table.chance) == ("1d4 gnolls", Chance(2, 6, 6))
    assert (den.wandering, crypt.wandering) == (1, 1)


def test_the_d66_is_two_dice_read_as_digits():
    dice, roller = dice_box.read("D66 omens").dice, seeded(1)
    assert {dice.roll(roller).total for _ in range(600)} == set(FACES)
    assert Dice.parse(str(dice)) == D66
    assert (Dice.parse("1d66").low, dice.roll(roller, typed=35).total) == (1, 35)
    validation.check(dice)
    with pytest.raises(Illegal, match="Each digit"):
        dice.roll(roller, typed=27)


@pytest.mark.parametrize(
    ("typed", "die"), [("11-36. Crow\n41-66. Owl", "d66"), ("-2--1. Crow\n0-3. Owl", "1d6-3")]
)
def test_typed_rows(typed, die):
    rows = table_rows.read_rows(typed)
    assert (table_rows.write_rows(rows), str(die_for(rows))) == (typed, die)
