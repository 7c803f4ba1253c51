import json

import openpyxl
import pytest
from django.core.management import CommandError

from campaigns.models import Campaign
from encounters.models import Monster
from encounters.roster import roster
from readers.statlines import format_routines, read

HEAD = "Name,AC,HD,Attacks,Damage\n"
GHOUL = 'Ghoul,6,2,"claw, claw, bite",1d3/1d4/1d6\n'


@pytest.fixture
def import_csv(tmp_path, run, empty_roster):
    def import_csv(text, *options):
        (tmp_path / "in.csv").write_text(text, "utf-8")
        return run("import_monsters", tmp_path / "in.csv", *options)

    return import_csv


def test_claw_claw_and_bite_all_survive_import_each_with_its_damage(import_csv, shared):
    import_csv(HEAD + GHOUL)

    assert format_routines(shared()[0].routines) == "claw (1d3), claw (1d4), bite (1d6)"


def test_a_bad_row_is_named_nothing_is_half_imported_and_a_retry_works(import_csv, shared):
    with pytest.raises(CommandError, match=r"row 3 \(Orc\): HD “many” cannot be read") as failure:
        import_csv(HEAD + GHOUL + "Orc,6,many,1,1d6\n")
    assert "\n" not in str(failure.value)
    assert shared() == []

    assert "2 new" in import_csv(HEAD + GHOUL + "Orc,6,1,1,1d6\n")


def test_bad_rows_can_be_skipped_and_are_still_named(import_csv, shared):
    output = import_csv(HEAD + GHOUL + "Orc,6,many,1,1d6\n", "--skip-bad")

    assert "Skipped row 3 (Orc)" in output
    assert [monster.name for monster in shared()] == ["Ghoul"]


def test_two_monsters_of_one_name_are_both_kept_and_a_second_import_adds_none(import_csv, shared):
    worms = ["Worm,6,11,1,2d8\n", "Worm,6,12,1,2d8\n", "Worm,6,12,1,2d8\n"]

    assert "2 new, 0 changed, 1 unchanged" in import_csv(HEAD + "".join(worms))
    assert "0 new, 0 changed, 3 unchanged" in import_csv(HEAD + "".join(reversed(worms)))
    assert "0 new, 1 changed, 1 unchanged" in import_csv(
        HEAD + "worm,5,12,1,3d8\n" + worms[0], "--replace"
    )
    assert [str(monster.routines[0][0].damage) for monster in shared()] == ["2d8", "3d8"]


def test_a_monster_is_replaced_only_when_asked_and_is_named_either_way(import_csv, shared):
    import_csv(HEAD + "Orc,6,1,1,1d6\n")
    before, file = shared(), HEAD + "orc,2,1,1,1d6\n" + GHOUL

    with pytest.raises(CommandError, match=r"would replace Orc\. Pass --only-new .* --replace"):
        import_csv(file)
    with pytest.raises(CommandError, match="not allowed with"):
        import_csv(file, "--replace", "--only-new")
    assert shared() == before

    assert "Replaced: Orc." in import_csv(file, "--replace")
    assert {monster.name: monster.ac_descending for monster in shared()} == {"orc": 2, "Ghoul": 6}


def test_bare_stat_lines_leave_the_notes_and_powers_of_a_monster(import_csv, run, tmp_path, shared):
    import_csv("Name,AC,HD,Dmg,Notes\nTroll,4,6,1d6,Regenerates 3 hp per round\n")
    [before] = shared()
    (file := tmp_path / "mine.txt").write_text("Troll: AC 2, HD 6, D 1-6")

    run("import_monsters", file, "--replace")

    [after] = shared()
    assert before.powers
    assert (after.ac_descending, after.notes, after.powers) == (2, before.notes, before.powers)
    assert "1 unchanged" in run("import_monsters", file)


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "json", "txt"])
def test_an_export_replaces_the_last_one_and_nothing_else(suffix, import_csv, run, tmp_path):
    nightly, taxes = tmp_path / f"nightly.{suffix}", tmp_path / f"taxes.{suffix}"
    taxes.write_text("Year,Owed\n2026,410\n")
    import_csv(HEAD + GHOUL)
    run("export_monsters", nightly)
    import_csv(HEAD + GHOUL.replace("6,2", "3,2"), "--replace")

    run("export_monsters", nightly)
    with pytest.raises(CommandError, match="left as it is"):
        run("export_monsters", taxes)

    assert "1 unchanged" in run("import_monsters", nightly)
    assert taxes.read_text() == "Year,Owed\n2026,410\n"


def test_an_edited_export_is_kept_until_the_roster_has_its_edits(import_csv, run, tmp_path):
    import_csv(HEAD + GHOUL)
    run("export_monsters", file := tmp_path / "out.csv")
    file.write_bytes(edited := file.read_bytes().replace(b"Ghoul", b"Ghast"))

    with pytest.raises(CommandError, match="has been edited"):
        run("export_monsters", file)
    assert file.read_bytes() == edited

    run("import_monsters", file)
    assert "2 monsters" in run("export_monsters", file)


def test_an_exported_workbook_that_has_gained_a_sheet_is_kept(import_csv, run, tmp_path):
    import_csv(HEAD + GHOUL)
    run("export_monsters", file := tmp_path / "out.xlsx")
    book = openpyxl.load_workbook(file)
    book.create_sheet("Plots")["A1"] = "The duke did it."
    book.save(file)

    with pytest.raises(CommandError, match="has been edited"):
        run("export_monsters", file)

    assert "Plots" in openpyxl.load_workbook(file)


def test_only_the_new_ones_can_be_added(import_csv, shared):
    import_csv(HEAD + "Orc,6,1,1,1d6\n")

    import_csv(HEAD + "Orc,2,1,1,1d6\n" + GHOUL, "--only-new")

    assert {monster.name: monster.ac_descending for monster in shared()} == {"Orc": 6, "Ghoul": 6}


def test_a_file_with_no_notes_leaves_the_notes_of_a_monster_that_it_changes(import_csv, shared):
    import_csv("Name,AC,HD,Dmg,Notes\nOrc,6,1,1d6,Hates elves\n")

    import_csv("Name,AC,HD,Dmg\nOrc,4,1,1d6\n", "--replace")

    assert [(monster.ac_descending, monster.notes) for monster in shared()] == [(4, "Hates elves")]


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "json", "txt"])
def test_our_own_export_goes_in_unchanged(suffix, tmp_path, run, shared):
    before = shared()
    run("export_monsters", file := tmp_path / f"out.{suffix}")

    assert f"0 new, 0 changed, {len(before)} unchanged" in run("import_monsters", file)

    Monster.objects.all().delete()
    run("import_monsters", file)
    assert [monster.routines for monster in shared()] == [monster.routines for monster in before]
    assert suffix == "txt" or shared() == before


def test_a_campaigns_own_monsters_are_neither_exported_nor_changed(import_csv, run, tmp_path):
    campaign = Campaign.objects.create(name="Marsh")
    secret = read("Ghoul: AC 0, HD 9, D 1-6")[0].monster
    (own,) = roster.add([secret], campaign)

    assert "1 new" in import_csv(HEAD + GHOUL)
    run("export_monsters", tmp_path / "out.json")

    assert [load["hd"] for load in json.loads((tmp_path / "out.json").read_bytes())] == [2]
    assert Monster.objects.get(pk=own.pk).stats() == secret


def test_statline_prints_a_line_of_json_for_each_monster(tmp_path, run):
    (file := tmp_path / "room.txt").write_text("4 orcs (AC 6, HD 1, D 1-6) and (AC 9, D 2-7)")

    orcs, other = map(json.loads, run("statline", file, "--ac", "descending").splitlines())

    assert orcs == {
        "file": str(file),
        "name": "orcs",
        "count": 4,
        "ac_descending": 6,
        "ac_ascending": 14,
        "hd": 1,
        "hd_bonus": 0,
        "hp": [],
        "attacks": 1,
        "damage": [[1, 6]],
        "powers": [],
        "warnings": [],
    }
    assert (other["hd"], other["damage"]) == (None, [[2, 7]])
    assert "No HD is given; HD 1 was assumed." in other["warnings"]


@pytest.mark.parametrize(
    ("command", "name", "message"),
    [
        ("statline", "missing.txt", "No such file"),
        ("statline", "prose.txt", "No monster was found"),
        ("import_monsters", "missing.csv", "No such file"),
        ("export_monsters", "out.pdf", "choose its format"),
        ("export_monsters", "missing/out.csv", "No such file"),
    ],
)
def test_a_failure_is_one_clear_line(command, name, message, tmp_path, run, db):
    (tmp_path / "prose.txt").write_text("An empty room.")

    with pytest.raises(CommandError, match=message):
        run(command, tmp_path / name)
