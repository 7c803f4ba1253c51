from unittest.mock import Mock
from zoneinfo import ZoneInfo

import pytest

from rules import limits
from searchers.storage import data_folder, housekeeping
from searchers.storage.backups import archive, automatic
from searchers.storage.backups.archive import DATABASE
from tests.searchers.storage.outside import at, dump, refusal, rows, signed_in, value


def names(server, occasion):
    return sorted(path.name for path in server.folder.glob(f"backups/{occasion}-*"))


def leave_backups(server, *stems):
    (server.folder / "backups").mkdir(exist_ok=True)
    for stem in stems:
        (server.folder / "backups" / f"{stem}.zip").touch()


def play(server):
    rows(server, "UPDATE campaigns_campaign SET revision = revision + 1")


def fall_behind(server):
    """By one migration."""
    rows(server, "DROP TABLE django_session")
    rows(server, "DELETE FROM django_migrations WHERE app = 'sessions'")


def test_play_backs_up_before_it_upgrades_and_then_daily(played, empty):
    fall_behind(played)
    before = dump(played)

    played.start().stop()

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


def test_the_evening_just_played_is_backed_up_when_play_stops(played, empty):
    with signed_in(played.start(), played.gm_link) as gm:
        gm.do(at("add-loot"), kind="gear", name="Last crown")

    played.stop()

    [latest] = played.folder.glob("backups/daily-*")
    empty.folder.mkdir()
    archive.unpack(latest, empty.folder)
    assert value(empty, "SELECT count(*) FROM characters_item WHERE name = 'Last crown'") == 1
    assert f"Backed up in {latest.parent}." in played.output


def test_an_evening_is_in_a_backup_once_it_is_said_to_be(played, empty):
    with signed_in(played.start(), played.gm_link) as gm:
        number = value(played, "SELECT count(*) + 1 FROM campaigns_evening")
        answer = gm.do(at("end-evening"), number=number, title="Last orders")

    assert "The evening is backed up" in answer.text
    empty.folder.mkdir()
    archive.unpack(max(played.folder.glob("backups/daily-*")), empty.folder)
    assert value(empty, "SELECT count(*) FROM campaigns_evening WHERE title = 'Last orders'") == 1


def test_a_server_with_no_account_is_not_backed_up(played):
    rows(played, "DELETE FROM campaigns_user")

    assert automatic.take_if_changed(played.folder) is None


@pytest.mark.parametrize(
    ("statement", "counts"),
    [
        ("UPDATE campaigns_campaign SET revision = revision + 1", True),
        ("UPDATE campaigns_user SET password = 'new'", True),
        ("UPDATE encounters_monster SET notes = 'New' WHERE id = 1", True),
        ("UPDATE encounters_monsterattack SET damage = '9d9' WHERE id = 1", True),
        ("UPDATE characters_spell SET name = 'New' WHERE id = 1", True),
        ("UPDATE campaigns_user SET last_login = '2030-01-01'", False),
        ("DELETE FROM campaigns_signinlink", False),
        ("INSERT INTO django_session VALUES ('key', '', '2030-01-01')", False),
    ],
)
def test_play_and_edits_call_for_a_backup_and_visits_do_not(played, statement, counts):
    assert automatic.take_if_changed(played.folder)
    rows(played, statement)

    assert bool(automatic.take_if_changed(played.folder)) == counts
    assert automatic.take_if_changed(played.folder) is None


def test_the_last_six_are_kept_and_the_last_of_each_of_seven_days(played):
    days = [f"daily-2020-{month:02}-10-230000-000000" for month in range(1, 10)]
    hours = [f"hourly-2020-09-10-{hour}0000-000000" for hour in range(15, 23)]
    others = ["before-restore-2019-01-01-090000-000000", "daily-mine"]
    leave_backups(played, *days, *hours, *others)

    today = automatic.take_if_changed(played.folder)

    kept = {backup.stem for backup in today.parent.iterdir()}
    assert kept == {today.stem, *days[-6:], *hours[-4:], *others}


def test_a_days_last_backup_is_its_daily_one(played):
    yesterday = "daily-2020-01-10-090000-000000"
    leave_backups(played, yesterday)

    for _ in range(limits.LATEST_BACKUPS_KEPT + 2):
        play(played)
        latest = automatic.take_if_changed(played.folder)

    assert names(played, "daily") == [f"{yesterday}.zip", latest.name]
    assert len(names(played, "hourly")) == limits.LATEST_BACKUPS_KEPT - 1


def test_an_american_evening_that_runs_past_midnight_is_one_day(played, settings):
    settings.COMPUTER_ZONE = ZoneInfo("America/New_York")
    # 18:30 and 00:30 in New York.
    dusks = [f"daily-2020-{month:02}-10-233000-000000" for month in (1, 2, 3)]
    ends = [f"daily-2020-{month:02}-11-053000-000000" for month in (1, 2, 3)]
    leave_backups(played, *dusks, *ends)

    today = automatic.take_if_changed(played.folder)

    assert names(played, "daily") == [*(f"{end}.zip" for end in ends), today.name]


def test_play_backs_up_and_tidies_again_after_each_hour(monkeypatch):
    done = []

    def sleep(seconds):
        done.append(seconds)
        if done.count(seconds) == 2:
            raise SystemExit

    monkeypatch.setattr(housekeeping, "back_up", lambda: done.append("back up"))
    monkeypatch.setattr(housekeeping, "tidy", lambda: done.append("tidy"))
    monkeypatch.setattr(housekeeping, "connection", Mock())
    monkeypatch.setattr(housekeeping, "time", Mock(sleep=sleep))

    with pytest.raises(SystemExit):
        housekeeping.every_hour()

    assert done == ["back up", "tidy", 3600] * 2


def test_retrying_a_failed_upgrade_keeps_the_backup_from_before_the_first_try(played):
    first, *_, last = [
        automatic.take_before_upgrade(played.folder) for _ in range(limits.BACKUPS_KEPT + 1)
    ]

    assert first.exists()
    assert last.exists()
    assert len(names(played, "before-upgrade")) < limits.BACKUPS_KEPT


def test_a_daily_backup_that_fails_is_logged_and_costs_no_older_one(played, caplog):
    leave_backups(played, *(f"daily-2020-01-{day}-090000-000000" for day in range(10, 30)))
    (played.folder / DATABASE).write_bytes(b"x" * 8192)

    automatic.take_if_changed(played.folder)

    assert "The automatic backup failed. The database is damaged" in caplog.text
    assert len(list(played.folder.glob("backups/*"))) == 20


def test_drafts_left_by_a_killed_backup_are_cleared_away(played):
    abandoned, in_use = (played.folder / "backups" / f"{archive.SCRATCH_PREFIX}{n}" for n in "12")
    for drafts in (abandoned, in_use):
        drafts.mkdir(parents=True)
        (drafts / DATABASE).touch()

    with data_folder.locked(in_use):
        automatic.take_if_changed(played.folder)

    assert (abandoned.exists(), in_use.exists()) == (False, True)
