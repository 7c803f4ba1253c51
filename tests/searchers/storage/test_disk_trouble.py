"""A disk that is full or read-only. Root ignores permissions, so these use other means."""

import errno
import os

import psutil
import pytest
from django.db import connection, transaction

from campaigns.models import Campaign
from searchers.storage import disk
from searchers.storage.backups import archive
from searchers.storage.backups.archive import DATABASE
from tests.searchers.storage.outside import at, dump, refusal, signed_in, value
from tests.searchers.storage.tour import download, upload
from tests.visitor import text

resource = pytest.importorskip("resource", reason="Windows has no limits on a file's size.")

# What makes each database refuse, and what mends SQLite again. A rollback mends PostgreSQL.
FULL = {
    "sqlite": ("PRAGMA max_page_count = 1", "PRAGMA max_page_count = 1000000000"),
    "postgresql": (
        "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql"
        " AS 'BEGIN RAISE disk_full; END';"
        "CREATE TRIGGER no_room BEFORE INSERT ON encounters_step EXECUTE FUNCTION no_room()",
        "SELECT 1",
    ),
}
READ_ONLY = {
    "sqlite": ("PRAGMA query_only = ON", "PRAGMA query_only = OFF"),
    "postgresql": ("SET TRANSACTION READ ONLY", "SELECT 1"),
}


@pytest.fixture
def afflict(db):
    cures = []

    def start(ways):
        begin, end = ways[connection.vendor]
        # Checks that PostgreSQL has put off would stop it from adding a trigger.
        connection.check_constraints()
        connection.cursor().execute(begin)
        cures.append(end)

    with transaction.atomic():
        yield start
        for cure in cures:
            connection.cursor().execute(cure)
        transaction.set_rollback(True)


def limit_files(server, tmp_path, size):
    """Its commands can then make no file larger, as if the disk filled up there."""
    limit = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))"
    (tmp_path / "sitecustomize.py").write_text(limit)
    server.env |= {"PYTHONPATH": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1"}


def test_a_full_database_says_so_and_keeps_no_part_of_a_campaign(sample_gm, afflict):
    data = download(sample_gm)
    afflict(FULL)

    # SQLite first fills the pages that earlier tests left free.
    while (response := upload(sample_gm, data)).status_code == 302:
        pass

    assert response.status_code == 507
    assert disk.FULL in text(response)
    assert not Campaign.objects.filter(fights__steps=None, draft_since=None)


def test_a_read_only_database_says_so_and_can_still_be_read_and_downloaded(sample_gm, afflict):
    before = download(sample_gm)
    afflict(READ_ONLY)

    response = sample_gm.post("dice", dice="3d6")

    assert (response.status_code, response.text) == (507, disk.READ_ONLY)
    assert "Drake" in sample_gm.reads("fight")
    assert download(sample_gm) == before


def test_a_server_whose_disk_fills_refuses_and_carries_on_once_there_is_room(played):
    played.env["PYTHONDONTWRITEBYTECODE"] = "1"
    with signed_in(played.start(), played.gm_link) as gm:
        process = psutil.Process(played.process.pid)
        award = gm.form(at("award"), amount=7, mode="each", who=[1, 2, 3, 4], reason="Retried")
        before, log_size = dump(played), (played.folder / f"{DATABASE}-wal").stat().st_size
        # Room for some of the award's pages, so that the write fails half way.
        process.rlimit(resource.RLIMIT_FSIZE, (log_size + 10_000, resource.RLIM_INFINITY))

        refused = gm.send(award)

        assert (refused.status_code, refused.text) == (507, disk.FAILING)
        assert dump(played) == before
        assert gm.get(at("fight")).status_code == 200
        process.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
        assert gm.send(award).status_code == 204
    assert value(played, "SELECT count(*) FROM characters_ledgerentry WHERE amount = 7") == 4
    assert "Traceback" not in played.output


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_a_command_that_runs_out_of_room_is_one_line_and_spoils_nothing(played, tmp_path, command):
    backup = tmp_path / "backup.zip"
    archive.write(played.folder, backup)
    before = backup.read_bytes(), dump(played)
    limit_files(played, tmp_path, 100_000)

    assert "The disk is full" in refusal(played, command, backup)
    assert (backup.read_bytes(), dump(played)) == before
    assert not list(tmp_path.rglob(f"{archive.SCRATCH_PREFIX}*"))


def test_a_first_start_without_room_is_one_line(empty, tmp_path):
    limit_files(empty, tmp_path, 50_000)

    assert "The disk is full" in refusal(empty, "play", "--port", empty.port)


@pytest.mark.parametrize(
    ("number", "message"), [(errno.ENOSPC, disk.FULL), (errno.EROFS, disk.READ_ONLY)]
)
def test_the_systems_own_errors_get_the_same_words(number, message):
    assert disk.trouble(OSError(number, os.strerror(number))) == message
    assert disk.trouble(KeyError("A bug")) is None
