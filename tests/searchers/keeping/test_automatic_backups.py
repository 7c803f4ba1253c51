import os
import time
from datetime import UTC, datetime

from rules import limits
from searchers.backups import archive, automatic
from searchers.backups.archive import DATABASE
from tests.searchers.keeping.outside import dump, refusal, rows, value


def names(server, occasion):
    return sorted(one.name for one in server.folder.glob(f"backups/{occasion}-*"))


def leave_backups(server, *stems):
    (server.folder / "backups").mkdir()
    for stem in stems:
        (server.folder / "backups" / f"{stem}.zip").touch()


def fall_behind(server):
    """By one migration."""
    rows(server, "DROP TABLE django_session")
    rows(server, "DELETE FROM django_migrations WHERE app = 'sessions'")


def test_play_backs_up_before_it_upgrades_and_then_daily(played, empty):
    fall_behind(played)
    before = dump(played)

    played.start()
    deadline = time.monotonic() + 60
    while not names(played, "daily") and time.monotonic() < deadline:
        time.sleep(0.1)

    [kept] = played.folder.glob("backups/before-upgrade-*")
    assert str(kept) in played.output
    empty.folder.mkdir()
    archive.unpack(kept, empty.folder)
    assert dump(empty) == before
    assert value(played, "SELECT count(*) FROM django_session") == 0
    assert len(names(played, "daily")) == 1


def test_restoring_an_older_backup_upgrades_it(played, empty, tmp_path):
    fall_behind(played)
    archive.write(played.folder, tmp_path / "old.zip")

    empty.command("restore", tmp_path / "old.zip")

    assert value(empty, "SELECT count(*) FROM django_session") == 0


def test_nothing_is_upgraded_unless_it_could_be_backed_up(played):
    fall_behind(played)
    (played.folder / "backups").write_text("In the way.")
    before = dump(played)

    assert "backups" in refusal(played, "play", "--port", played.port)
    assert dump(played) == before


def test_a_first_start_has_nothing_to_back_up(demo_folder):
    assert not (demo_folder[0] / "backups").exists()


def test_data_from_a_newer_searchers_is_left_alone(played):
    rows(played, "INSERT INTO django_migrations VALUES (999, 'campaigns', '9999_later', '2099')")

    assert "newer Searchers" in refusal(played, "play", "--port", played.port)


def test_one_daily_backup_is_made_a_day_and_the_last_few_are_kept(played):
    old = [f"daily-2020-01-{day}-090000-000000" for day in range(10, 30)]
    leave_backups(played, *old, "before-restore-2019-01-01-090000-000000", "mine")
    today = datetime.now(UTC).date()

    automatic.take_daily(played.folder)
    first = names(played, "daily")
    automatic.take_daily(played.folder)

    assert first[:-1] == [f"{stem}.zip" for stem in old[1 - limits.BACKUPS_KEPT :]]
    assert names(played, "daily") == first or datetime.now(UTC).date() != today
    assert len(list(played.folder.glob("backups/*"))) == limits.BACKUPS_KEPT + 2


def test_retrying_a_failed_upgrade_keeps_the_backup_from_before_the_first_try(played):
    first, *_, last = [
        automatic.take(played.folder, "before-upgrade") for _ in range(limits.BACKUPS_KEPT + 1)
    ]

    assert first.exists()
    assert last.exists()
    assert len(names(played, "before-upgrade")) < limits.BACKUPS_KEPT


def test_a_daily_backup_that_fails_is_logged_and_costs_no_older_one(played, caplog):
    leave_backups(played, *(f"daily-2020-01-{day}-090000-000000" for day in range(10, 30)))
    (played.folder / DATABASE).write_bytes(b"x" * 8192)

    automatic.take_daily(played.folder)

    assert "The daily backup failed. The database is damaged" in caplog.text
    assert len(list(played.folder.glob("backups/*"))) == 20


def test_drafts_left_by_a_killed_backup_are_cleared_away(played):
    abandoned, in_use = (played.folder / "backups" / f"{archive.DRAFT_PREFIX}{n}" for n in "12")
    abandoned.mkdir(parents=True)
    in_use.mkdir()
    os.utime(abandoned, (0, 0))

    automatic.take_daily(played.folder)

    assert (abandoned.exists(), in_use.exists()) == (False, True)
