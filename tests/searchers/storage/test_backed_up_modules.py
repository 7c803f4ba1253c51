"""A module's own file, through each kind of backup and restore."""

import shutil
from zipfile import ZipFile

import pytest

from searchers.storage.backups import automatic, restoring
from tests.searchers.storage.outside import rows, value

FILE, PDF = "1-abc123.source", b"%PDF-1.4 a module"


@pytest.fixture
def keeping(played):
    rows(
        played,
        "INSERT INTO adventures_adventure (campaign_id, title, notes, numbers, routes, upload)"
        " VALUES (1, 'Inn', '', '{}', '[]', 'abc123')",
    )
    rows(
        played,
        "INSERT INTO adventures_section (adventure_id, position, title, notes, at_large)"
        " SELECT max(id), 0, '', '', '[]' FROM adventures_adventure",
    )
    (played.folder / "modules").mkdir(exist_ok=True)
    (played.folder / "modules" / FILE).write_bytes(PDF)
    (played.folder / "modules" / "1-def456.source").write_bytes(b"never kept")
    return played


def held(folder):
    return {file.name: file.read_bytes() for file in folder.glob("modules/*")}


def test_a_backup_holds_it_for_another_server_or_for_one_campaign(keeping, empty, tmp_path):
    keeping.command("backup", backup := tmp_path / "backup.zip")
    shutil.rmtree(keeping.folder / "modules")

    empty.command("restore", backup)
    keeping.command("restore", backup, "--campaign", 1)

    assert held(empty.folder) == held(keeping.folder) == {FILE: PDF}
    copies = "SELECT count(DISTINCT campaign_id) FROM adventures_adventure WHERE upload = 'abc123'"
    assert value(keeping, copies) == 2


def test_automatic_backups_share_one_copy_for_as_long_as_one_lists_it(keeping):
    data, backups = keeping.folder, []
    for _ in range(2):
        rows(keeping, "UPDATE campaigns_campaign SET revision = revision + 1")
        backups.append(automatic.take_if_changed(data))
    with ZipFile(backups[-1]) as archive:
        assert f"modules/{FILE}" not in archive.namelist()
    shutil.rmtree(data / "modules")
    automatic.sweep_modules(data)
    assert held(data / "backups") == {FILE: PDF}

    restoring.restore(backups[-1], data)
    for backup in data.glob("backups/*.zip"):
        backup.unlink()
    automatic.sweep_modules(data)

    assert (held(data), held(data / "backups")) == ({FILE: PDF}, {})


def test_an_automatic_backup_taken_alone_is_restored_and_says_what_it_lacks(
    keeping, empty, tmp_path
):
    alone = shutil.copy(automatic.take_if_changed(keeping.folder), tmp_path / "alone.zip")

    for flags in ((), ("--campaign", 1)):
        assert "files not found: 1." in empty.command("restore", alone, *flags).stdout

    assert value(empty, "SELECT count(*) FROM adventures_adventure WHERE title = 'Inn'") == 2


def test_an_adventure_that_never_had_a_file_lacks_none(keeping):
    (keeping.folder / "modules" / FILE).unlink()

    restored = restoring.restore(automatic.take_if_changed(keeping.folder), keeping.folder)

    assert restored.modules_lacking == 0
