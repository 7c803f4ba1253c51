"""What every command does with an empty argument, and with a file that is in its way."""

from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from readers import kit_files
from rules import kits
from tests.factories import GmSeatFactory


def run(*arguments):
    call_command(*map(str, arguments), stdout=StringIO())


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("campaign", ["restore", "backup.zip", "--campaign", ""]),
        ("campaign", ["restore", "backup.zip", "--campaign= "]),
        ("gm", ["restore", "backup.zip", "--campaign", "Keep", "--gm", ""]),
        ("file", ["backup", ""]),
        ("file", ["export_monsters", ""]),
        ("campaign", ["export_campaign", "", "keep.json"]),
        ("key", ["kit", ""]),
        ("output", ["kit", "ww2", "--output", ""]),
        ("files", ["statline", "room.txt", ""]),
        ("username", ["signin", ""]),
    ],
)
def test_an_empty_argument_is_refused_by_name(name, arguments):
    with pytest.raises(CommandError, match=f"The {name} argument names nothing"):
        run(*arguments)


def test_a_gm_without_a_campaign_restores_nothing(monkeypatch):
    # `restore` would otherwise take this process's SIGTERM, or stop at PostgreSQL.
    monkeypatch.setattr("searchers.management.base.SqliteCommand.prepare", lambda self: None)

    with pytest.raises(CommandError, match="--gm goes with --campaign"):
        run("restore", __file__, "--gm", "robin")


def test_a_kit_is_written_as_a_file_that_loads_and_never_over_an_edited_one(tmp_path):
    file = tmp_path / "mine.toml"
    for _ in range(2):
        run("kit", "fantasy", "--output", file)
    assert kit_files.load(file.read_text("utf-8")).kit == kits.KITS["fantasy"]
    file.write_text("My own kit.")

    with pytest.raises(CommandError, match="is there already"):
        run("kit", "fantasy", "--output", file)

    assert [path.read_text() for path in tmp_path.iterdir()] == ["My own kit."]


def test_a_campaign_is_never_exported_over_another_file(db, tmp_path):
    (file := tmp_path / "keep.json").write_text("Last year's.")

    with pytest.raises(CommandError, match="is there already"):
        run("export_campaign", GmSeatFactory().campaign_id, file)

    assert file.read_text() == "Last year's."
