"""`backup` and `restore`."""

import json
import sqlite3
import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from pathlib import Path
from zipfile import ZIP_BZIP2, ZIP_STORED, ZipFile

import pytest

from rules.errors import Illegal, Malformed
from searchers.storage.backups import archive, restoring
from searchers.storage.backups.archive import DATABASE, MANIFEST, SECRET_KEY
from tests.searchers.storage.outside import Tab, at, dump, refusal, rows, signed_in, value
from tests.server import Server

NAME = "SELECT name FROM campaigns_campaign"


@pytest.fixture
def backup(played, tmp_path):
    archive.write(played.folder, tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def repacked(backup, changes):
    """A part that is changed to None is left out."""
    with ZipFile(backup) as original:
        parts = {name: original.read(name) for name in original.namelist()} | changes
    with ZipFile(backup.with_name("changed.zip"), "w") as changed:
        for name, part in parts.items():
            if part is not None:
                changed.writestr(name, part)
    return backup.with_name("changed.zip")


def edited(database, statement):
    connection = sqlite3.connect(":memory:", isolation_level=None)
    # Bytes 18 and 19 say that it keeps a write-ahead log, which one in memory cannot.
    connection.deserialize(database[:18] + b"\1\1" + database[20:])
    connection.execute(statement)
    return connection.serialize()


def test_a_backup_made_during_play_is_of_one_moment(played, empty, tmp_path):
    with signed_in(played.start(), played.gm_link) as gm, ThreadPoolExecutor() as pool:
        gm.do(at("award"), amount=1, mode="each", who=[1, 2, 3, 4], reason="Before")
        backing_up = pool.submit(played.command, "backup", tmp_path / "backup.zip")
        while not backing_up.done():
            gm.do(at("award"), amount=1, mode="each", who=[1, 2, 3, 4], reason="During")
        assert "keep it private" in backing_up.result().stdout

    empty.command("restore", tmp_path / "backup.zip")

    if sys.platform != "win32":
        assert stat.S_IMODE((tmp_path / "backup.zip").stat().st_mode) == 0o600
    assert value(empty, "SELECT count(*) FROM characters_award WHERE reason = 'Before'") == 1
    assert rows(empty, "SELECT id, xp FROM characters_character") == rows(
        empty, "SELECT character_id, sum(amount) FROM characters_ledgerentry GROUP BY 1"
    )
    # The secret key came too, so nobody has to sign in again.
    with Tab(empty.start().url, cookies=gm.cookies) as moved:
        assert "Humphrey" in moved.get(at("fight")).text


def test_a_restore_during_play_takes_effect_at_once_and_can_be_taken_back(played, tmp_path):
    with signed_in(played.start(), played.gm_link) as gm:
        archive.write(played.folder, tmp_path / "backup.zip")
        revision = value(played, "SELECT revision FROM encounters_fight")
        gm.do(at("add-loot"), kind="gear", name="Lost crown")
        crown = value(played, "SELECT max(id) FROM characters_item")
        gm.do(at("dice"), dice="1d6 thunder", openly="on")
        assert "thunder" in gm.get(at("sheet", 1)).text

        with gm.listen() as stream:
            said = played.command("restore", tmp_path / "backup.zip").stdout
            assert next(stream.heard) == "event: recheck"

        assert "restart" not in said
        assert "Lost crown" not in gm.get(at("loot")).text
        assert "thunder" not in gm.get(at("sheet", 1)).text
        # Buttons on a page from before must not reach what has taken their target's place.
        gm.do(at("add-loot"), kind="gear", name="New sceptre")
        assert gm.get(at("item", crown)).status_code == 404
        assert gm.send(gm.form(at("turn", 1), do="undo", revision=revision)).status_code == 409

        [kept] = played.folder.glob("backups/before-restore-*")
        assert str(kept) in said
        restoring.restore(kept, played.folder)
        assert "Lost crown" in gm.get(at("loot")).text
    assert "Traceback" not in played.output


def test_a_mistyped_data_folder_is_refused_and_spoils_no_backup(empty, backup):
    good = backup.read_bytes()

    assert "nothing to back up" in refusal(empty, "backup", backup)
    assert backup.read_bytes() == good
    assert not (empty.folder / DATABASE).exists()


def test_a_file_that_is_no_backup_is_never_overwritten(played, tmp_path):
    thesis = tmp_path / "thesis.zip"
    thesis.write_text("Years of work.")

    assert "thesis.zip" in refusal(played, "backup", thesis)
    assert thesis.read_text() == "Years of work."


def test_a_backup_replaces_this_servers_last_and_not_another_servers(played, backup):
    rows(played, "UPDATE campaigns_campaign SET name = 'Tonight'")
    played.command("backup", backup)
    assert archive.is_backup_of(played.folder, backup)
    ours = backup.read_bytes()
    (played.folder / SECRET_KEY).write_text("The key of another server.")

    assert "another server" in refusal(played, "backup", backup)
    assert backup.read_bytes() == ours


def test_a_new_database_in_the_same_folder_is_another_server(played, backup):
    released = repacked(backup, {MANIFEST: json.dumps({"format": archive.NAME, "version": 1})})
    assert archive.is_backup_of(played.folder, released)

    rows(played, "UPDATE django_migrations SET applied = '2099-01-01'")

    assert not archive.is_backup_of(played.folder, backup)


def test_a_campaign_that_only_shares_an_id_is_lost_and_not_set_back(played, backup):
    rows(played, "UPDATE campaigns_campaign SET name = 'Other', created = '2020-01-01 00:00:00'")

    restored = restoring.restore(backup, played.folder)

    assert (restored.set_back, restored.lost) == ((), ("Other",))


def test_a_second_restore_sets_back_only_what_was_played_since_the_first(played, backup):
    def set_back(file):
        return restoring.restore(file, played.folder).set_back

    play = "UPDATE campaigns_campaign SET revision = revision + 1"
    rows(played, play)
    archive.write(played.folder, later := backup.with_name("later.zip"))

    assert [set_back(backup), set_back(backup)] == [("The Sunken Keep",), ()]
    rows(played, play)
    assert set_back(later) == ("The Sunken Keep",)


def test_a_database_that_is_mostly_pictures_is_backed_up_without_compressing(played, empty):
    played.demo("--adventure")
    rows(played, "UPDATE adventures_picture SET data = randomblob(10000000)")

    archive.write(played.folder, file := played.folder / "pictures.zip")

    with ZipFile(file) as written:
        assert written.getinfo(DATABASE).compress_type == ZIP_STORED
    empty.folder.mkdir()
    archive.unpack(file, empty.folder)
    assert value(empty, "SELECT length(data) FROM adventures_picture") == 10_000_000


def test_a_recovered_campaign_goes_to_its_own_gms_or_the_owner_or_whoever_is_named(
    played, tmp_path
):
    def recovered_by(*flags):
        played.command("restore", tmp_path / "backup.zip", "--campaign", 1, *flags)
        newest = "SELECT max(id) FROM campaigns_campaign"
        seats = f"SELECT user_id FROM campaigns_membership WHERE campaign_id = ({newest})"
        return {user_id for (user_id,) in rows(played, seats)}

    [(gm, name), (other, _)] = rows(played, "SELECT id, username FROM campaigns_user LIMIT 2")
    rows(played, f"UPDATE campaigns_membership SET role = 'gm' WHERE user_id IN ({gm}, {other})")
    archive.write(played.folder, tmp_path / "backup.zip")
    rows(played, "UPDATE campaigns_user SET username = 'renamed' || id")
    assert recovered_by() == {gm, other}

    # As on another server, where strangers have those ids, and one has that username.
    rows(played, "UPDATE campaigns_user SET date_joined = '2020-01-01 00:00:00'")
    rows(played, f"UPDATE campaigns_user SET username = '{name}' WHERE id = {gm}")
    rows(played, f"UPDATE campaigns_user SET is_superuser = 1, demo = 0 WHERE id = {other}")
    assert recovered_by() == {other}
    assert recovered_by("--gm", name) == {gm}


def test_a_damaged_database_that_windows_holds_open_is_left_whole(played, backup, monkeypatch):
    def in_use(path, missing_ok):
        raise PermissionError(13, "The file is being used by another process", path)

    (played.folder / DATABASE).write_bytes(b"x" * 8192)
    monkeypatch.setattr(Path, "unlink", in_use)

    with pytest.raises(Illegal, match="Stop Searchers"):
        restoring.restore(backup, played.folder)
    assert (played.folder / DATABASE).read_bytes() == b"x" * 8192


def test_a_backup_says_its_folder_and_counts_and_a_restore_what_it_sets_back(played, tmp_path):
    said = played.command("backup", tmp_path / "backup.zip").stdout
    assert str(played.folder) in said
    assert "1 campaign" in said
    rows(played, "UPDATE campaigns_campaign SET revision = revision + 5")

    said = played.command("restore", tmp_path / "backup.zip").stdout

    assert "The Sunken Keep" in said
    assert str(date.today().year) in said


def test_one_campaign_is_recovered_beside_the_others(played, backup):
    rows(played, "UPDATE campaigns_campaign SET name = 'Renamed since'")

    played.command("restore", backup, "--campaign", "The Sunken Keep")

    [(kept,), (recovered,)] = rows(played, "SELECT name FROM campaigns_campaign ORDER BY id")
    assert (kept, recovered[:15]) == ("Renamed since", "The Sunken Keep")


def test_a_backup_is_restored_into_a_new_data_folder(empty, played, backup):
    empty.command("restore", backup)

    assert rows(empty, NAME) == rows(played, NAME)
    assert (played.folder / SECRET_KEY).read_text() == (empty.folder / SECRET_KEY).read_text()


def test_each_wrong_file_is_refused_and_nothing_changes(played, backup):
    good, before = backup.read_bytes(), dump(played)
    with ZipFile(backup) as parts:
        database = parts.read(DATABASE)
    later = "INSERT INTO django_migrations VALUES (999, 'campaigns', '9999_later', '2099-01-01')"
    repackings = [
        ({MANIFEST: None}, "not a Searchers backup"),
        ({MANIFEST: "[]"}, "not a Searchers backup"),
        ({MANIFEST: json.dumps({"format": "other", "version": 1})}, "not a Searchers backup"),
        ({MANIFEST: json.dumps({"format": archive.NAME, "version": 99})}, "newer Searchers"),
        ({SECRET_KEY: None}, "damaged"),
        ({SECRET_KEY: " "}, "damaged"),
        ({DATABASE: None}, "damaged"),
        ({DATABASE: b"Not a database." * 100}, "damaged"),
        ({DATABASE: database[: len(database) // 2]}, "damaged"),
        ({DATABASE: database[:8192] + bytes(40_960) + database[49_152:]}, "damaged"),
        ({DATABASE: b""}, "not hold a Searchers database"),
        ({DATABASE: edited(database, "DROP TABLE encounters_fight")}, "not hold a Searchers"),
        ({DATABASE: edited(database, later)}, "newer Searchers"),
    ]
    cases = [(repacked(backup, parts).read_bytes(), words) for parts, words in repackings]
    cases += [
        (b"", "not a Searchers backup"),
        (good[: len(good) // 2], "damaged"),
        (database, "not a Searchers backup"),
    ]

    for data, words in cases:
        backup.write_bytes(data)
        with pytest.raises(Malformed, match=words):
            restoring.restore(backup, played.folder)
    assert dump(played) == before
    assert {path.name for path in played.folder.iterdir()} - {"lock"} == {DATABASE, SECRET_KEY}


def test_a_campaign_file_is_pointed_to_its_own_command(played, tmp_path):
    (tmp_path / "Keep.json").write_text('{"format": "searchers-campaign", "version": 1}')

    with pytest.raises(Malformed, match="Load a campaign"):
        restoring.restore(tmp_path / "Keep.json", played.folder)


def test_a_garbled_byte_in_the_zips_own_records_is_refused_or_harmless(backup, tmp_path):
    small = repacked(backup, {DATABASE: b""})
    good, refused = small.read_bytes(), 0

    for place in range(len(good)):
        for byte in (ZIP_BZIP2, 255):
            small.write_bytes(good[:place] + bytes([byte]) + good[place + 1 :])
            try:
                archive.unpack(small, tmp_path)
            except Malformed:
                refused += 1
            else:
                assert (tmp_path / SECRET_KEY).read_bytes() in good
    assert refused > len(good) / 2


@pytest.mark.parametrize("damaged_from", [0, 8192])
def test_a_damaged_database_is_replaced_and_kept_as_it_was(played, backup, damaged_from):
    database = played.folder / DATABASE
    damaged = database.read_bytes()[:damaged_from].ljust(database.stat().st_size, b"x")
    database.write_bytes(damaged)

    restored = restoring.restore(backup, played.folder)

    assert (restored.kept / DATABASE).read_bytes() == damaged
    assert value(played, NAME) == "The Sunken Keep"


def test_a_damaged_database_never_overwrites_a_good_backup(played, backup):
    good = backup.read_bytes()
    (played.folder / DATABASE).write_bytes(b"x" * 8192)

    assert "database is damaged" in refusal(played, "backup", backup)
    assert "searchers restore FILE" in refusal(played, "play", "--port", played.port)
    assert backup.read_bytes() == good


@pytest.mark.parametrize(
    ("command", "file", "words"),
    [
        ("backup", DATABASE, "is the data itself"),
        ("backup", ".", "is not a file"),
        ("backup", "backups/daily-2020-01-10-090000-000000.zip", "an automatic backup"),
        ("backup", "nowhere/backup.zip", "No such file or directory"),
        ("restore", "missing.zip", "There is no file"),
        ("restore", SECRET_KEY, "not a Searchers backup"),
    ],
)
def test_a_wrong_path_is_one_line(played, command, file, words):
    assert words in refusal(played, command, played.folder / file)


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_on_postgresql_they_point_to_its_own_tools(tmp_path, command):
    server = Server(tmp_path / "data", DATABASE_URL=f"postgres:///searchers?host={tmp_path}")

    assert "pg_dump" in refusal(server, command, tmp_path / "backup.zip")
