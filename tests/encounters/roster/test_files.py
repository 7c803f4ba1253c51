import datetime
import io
import json
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from readers import rosters
from readers.statlines import format_monster
from readers.statlines.tidying import storable
from rules import limits
from rules.dice import Dice
from rules.errors import Malformed
from rules.monsters.stats import Attack, HitDice, Monster

TABLE = [
    ["Name", "AC", "HD", "#AT", "Dmg"],
    ["Ghoul", "6", "2*", "2 claws/1 bite", "1-3/1-3/1-6"],
    ["Gobelin rusé", "7", "1-1", "1", "1d6"],
]
LINES = [
    "Ghoul: AC 6 [14]; HD 2; Atk 2 claws (1d3), bite (1d6)",
    "Gobelin rusé: AC 7 [13]; HD 1-1; Atk 1d6",
]


def as_text(rows, delimiter=",", end="\n"):
    return "".join(delimiter.join(row) + end for row in rows).encode()


def as_xlsx(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def lines(name, data, ac=None):
    rows = rosters.read(name, data, ac).rows
    return [format_monster(row.monster) if row.monster else f"{row}: {row.problem}" for row in rows]


FILES = {
    "commas.csv": as_text(TABLE),
    "semicolons.CSV": b"sep=;\r\n" + as_text(TABLE, ";", "\r\n"),
    "tabs.txt": as_text(TABLE, "\t"),
    "bars.csv": as_text(TABLE, "|"),
    "bom.csv": b"\xef\xbb\xbf" + as_text(TABLE),
    "title.csv": as_text([["Monsters; of the, marsh"], [], TABLE[0], [""] * 5, *TABLE[1:], []]),
    "long.csv": as_text(
        [["MONSTER", "armour class", "hit_dice", "No. of Attacks", "Damage"], *TABLE[1:]]
    ),
    "book.xlsx": as_xlsx(
        [["Bestiary"], [], TABLE[0], TABLE[1], ["Gobelin rusé", 7, "1-1", 1.0, "1d6"]]
    ),
    "array.json": json.dumps([dict(zip(TABLE[0], row, strict=True)) for row in TABLE[1:]]).encode(),
    "keyed.json": json.dumps(
        {row[0]: dict(zip(TABLE[0][1:], row[1:], strict=True)) for row in TABLE[1:]}
    ).encode(),
    "lines.txt": "\n".join(["# Marsh", *LINES]).encode(),
}


@pytest.mark.parametrize("name", FILES)
def test_files_as_people_save_them_give_the_same_monsters(name):
    assert lines(name, FILES[name]) == LINES


def test_the_direction_of_ac_is_decided_once_for_the_file_unless_given():
    data = b"Name,AC,HD,Dmg\nOrc,14,1,1d8\nOgre,15,4,2d6\nSlug,9,2,1d4\n"

    assert "AC 11; AAC 9" in lines("a.csv", data)[2]
    assert "AC 9 [11]" in lines("a.csv", data, "descending")[2]


def test_other_columns_are_kept_as_notes():
    data = b"Name,AC,HD,Dmg,ML,Habitat\nOrc,6,1,1d6,12,Caves\n"

    monster = rosters.read("a.csv", data).rows[0].monster

    assert (monster.notes, monster.fearless) == ("ML 12; Habitat Caves", True)


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("Orc,Varies,1,1d6", "AC “Varies” cannot be read"),
        ("Orc,6,,1d6", "No HD"),
        (",6,1,1d6", "No name"),
        ("Orc,6,1,1000d1000", "too much to roll"),
        ("Rat, Giant,7,1,1d3", "more cells"),
        ("Orc,6,1-Jan,1d6", "turned HD into a date"),
        ("Orc,6,1,08/01/2026", "turned Dmg into a date"),
        ("Orc,6,1,2026-01-08", "turned Dmg into a date"),
        ("Orc,6,1,46030", "turned Dmg into a date"),
    ],
)
def test_a_bad_row_is_named_with_its_cause(row, problem):
    good, bad = lines("a.csv", f"Name,AC,HD,Dmg\nElf,5,1,1d8\n{row}\n".encode())

    assert good.startswith("Elf")
    assert bad.startswith("row 3")
    assert problem in bad


def test_a_date_cell_in_a_workbook_is_reported_as_one():
    data = as_xlsx([TABLE[0], ["Orc", 6, 1, 1, datetime.datetime(2026, 1, 8)]])

    assert "turned Dmg into a date, “2026-01-08”" in lines("a.xlsx", data)[0]


def test_a_stray_line_in_a_list_of_stat_lines_is_named():
    data = f"{LINES[0]}\nWolf, quick and grey.\n{LINES[1]}".encode()

    assert lines("a.txt", data)[1] == "line 2: “Wolf, quick and grey.” is not a stat line."


def bomb():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * (limits.ROSTER_UNPACKED_BYTES + 1))
    return file.getvalue()


REFUSED = {
    "latin.csv": (as_text(TABLE).decode().encode("cp1252"), "Save it as UTF-8"),
    "wide.txt": (as_text(TABLE).decode().encode("utf-16"), "Save it as UTF-8"),
    "headless.csv": (as_text(TABLE[1:]), "No row of headings"),
    "partial.csv": (b"Name,AC\nOrc,6\n", "lack a column for HD"),
    "quote.csv": (b'Name,AC,HD\n"Orc,6,1\nElf,5,1\n', "Row 2 cannot be split"),
    "only-headings.csv": (as_text(TABLE[:1]), "no monsters"),
    "empty.json": (b"", "empty"),
    "cut.json": (b'[{"name": "Orc"', "not JSON"),
    "deep.json": (b"[" * 100_000, "nested too deeply"),
    "renamed.xlsx": (as_text(TABLE), "not an XLSX workbook"),
    "bomb.xlsx": (bomb(), "at most 50 MB. That counts it unpacked"),
    "large.csv": (b"x" * (limits.ROSTER_FILE_BYTES + 1), "at most 25 MB"),
    "long.csv": (b"Name,AC,HD\n" + b"Orc,6,1\n" * (limits.ROSTER_FILE_ROWS + 1), "20,000 rows"),
    "old.xls": (b"x", "Save the roster as one of"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_file_that_cannot_be_read_says_why(name):
    data, message = REFUSED[name]
    with pytest.raises(Malformed, match=message):
        rosters.read(name, data)


AWKWARD = ["=1+1", "'=x", "-2|3", "@a", "1-8", "*Orc*", 'a, "b"; c', "#N/A", "or", "(", "a\nb"]
texts = (st.sampled_from(AWKWARD) | st.text(min_size=1, max_size=12)).map(
    lambda text: storable(text).strip() or "x"
)
dice = st.builds(Dice, st.integers(1, 4), st.integers(2, 12), st.integers(-5, 5), st.integers(1, 2))
attacks = st.builds(Attack, texts | st.just(""), dice | st.none(), texts)
monsters = st.builds(
    Monster,
    name=texts,
    ac_descending=st.integers(-20, 40),
    ac_ascending=st.integers(-20, 40),
    hit_dice=st.builds(HitDice, st.just(0.5) | st.integers(1, 12), st.integers(-9, 9)),
    routines=st.lists(st.lists(attacks, min_size=1, max_size=3).map(tuple), max_size=2).map(tuple),
    hp=st.lists(st.integers(1, 999), max_size=3).map(tuple),
    hp_dice=st.sampled_from([None, Dice(10, 6), Dice.fixed(1)]),
    movement=texts,
    fearless=st.booleans(),
    notes=texts | st.just(""),
    source=texts | st.just(""),
)


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx", "a.json"])
@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(st.lists(monsters, min_size=1, max_size=5))
def test_an_export_reads_back_unchanged(name, roster):
    rows = rosters.read(name, rosters.write(name, roster)).rows

    assert [row.monster for row in rows] == roster


def test_a_workbook_of_as_many_monsters_as_may_be_is_within_the_other_limits(monkeypatch):
    for limit in ("ROSTER_FILE_ROWS", "ROSTER_FILE_BYTES", "ROSTER_UNPACKED_BYTES"):
        monkeypatch.setattr(limits, limit, getattr(limits, limit) // 50)
    orc = Monster("Orc", 6, 14, HitDice(1), ((Attack("axe", Dice(1, 6)),),), notes="Rude. " * 80)
    roster = [replace(orc, name=f"Orc {number}") for number in range(limits.ROSTER_FILE_ROWS)]

    rows = rosters.read("a.xlsx", rosters.write("a.xlsx", roster)).rows

    assert [row.monster.name for row in rows] == [monster.name for monster in roster]


def test_a_control_character_does_not_stop_a_workbook():
    data = rosters.write("a.xlsx", [Monster("Orc\x07 chief", 6, 14, HitDice(1))])

    assert rosters.read("a.xlsx", data).rows[0].monster.name == "Orc chief"


def test_no_exported_cell_runs_as_a_formula_or_turns_into_a_date():
    orc = Monster("=1+1", 6, 14, HitDice(1, -1), notes="@SUM(A1)")

    sheet = openpyxl.load_workbook(io.BytesIO(rosters.write("a.xlsx", [orc]))).active
    text = rosters.write("a.csv", [orc]).decode()

    cells = [cell for cell in sheet[2] if isinstance(cell.value, str)]
    assert {(cell.data_type, cell.number_format) for cell in cells} == {("s", "@")}
    assert {"=1+1", "1-1"} <= {cell.value for cell in cells}
    assert '"\'=1+1"' in text
    assert '"\'@SUM(A1)"' in text


def test_an_edit_to_exported_damage_is_not_silently_outvoted_by_the_routines():
    orc = replace(Monster("Orc", 6, 14, HitDice(1)), routines=((Attack("axe", Dice(1, 6)),),))
    (exported,) = json.loads(rosters.write("a.json", [orc]))
    assert (exported["attacks"], exported["damage"]) == (1, [[1, 6]])

    edited = json.dumps([exported | {"damage": [[1, 8]]}]).encode()

    assert "disagrees" in lines("a.json", edited)[0]
