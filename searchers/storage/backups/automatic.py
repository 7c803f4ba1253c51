"""The backups that nobody asks for, kept in the data folder's `backups`."""

import hashlib
import logging
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from zipfile import ZipFile

from django.conf import settings
from filelock import BaseFileLock, FileLock

from rules import limits
from rules.errors import Refusal
from searchers.storage import disk
from searchers.storage.backups import archive, modules

FOLDER = "backups"
# What `new_path` puts after the occasion, as a glob.
STAMP = "????-??-??-??????-??????.zip".replace("?", "[0-9]")
_STAMP_FORMAT = "%Y-%m-%d-%H%M%S-%f.zip"
# An evening that runs past midnight is one day of play.
_DAY_BEGINS = timedelta(hours=4)

# Every write to a campaign raises its revision. Visits, wrong passwords and tidying are left out,
# or a server that nobody plays on would push its last evenings out of the backups.
_WORTH_A_BACKUP = (
    "SELECT * FROM campaigns_campaign WHERE draft_since IS NULL",
    "SELECT * FROM campaigns_membership",
    "SELECT id, username, password, is_active, is_staff, is_superuser FROM campaigns_user",
    "SELECT * FROM characters_spell WHERE campaign_id IS NULL",
    "SELECT * FROM encounters_monster WHERE campaign_id IS NULL",
    "SELECT attack.* FROM encounters_monsterattack attack"
    " JOIN encounters_monster monster ON monster.id = monster_id WHERE campaign_id IS NULL",
)

_FAILURES = (OSError, sqlite3.Error, Refusal)

logger = logging.getLogger(__name__)


def _one_at_a_time(data: Path) -> BaseFileLock:
    """A worker may end an evening, or `play` may stop, while the hourly backup is being written."""
    return FileLock(data / "backups.lock")


def new_path(data: Path, occasion: str) -> Path:
    folder = data / FOLDER
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{occasion}-{datetime.now(UTC):{_STAMP_FORMAT}}"


def take_before_upgrade(data: Path) -> Path:
    """Keeps each day's first, so that retrying a failed upgrade cannot push it out."""
    older = _newest_first(data, "before-upgrade")
    path = new_path(data, "before-upgrade")
    archive.write(data, path)
    first_of_day = {_day(backup): backup for backup in older}
    _delete(older, but=list(first_of_day.values())[: limits.BACKUPS_KEPT - 1])
    return path


def take_if_changed(data: Path) -> Path | None:
    """Backs up if there has been play since the last time. A failure is only logged."""
    try:
        return _take(data)
    except _FAILURES as error:
        _log(error)
        return None


def bring_up_to_date(data: Path) -> bool:
    """The same, but says whether all that is stored is now in a backup."""
    try:
        _take(data)
    except _FAILURES as error:
        _log(error)
        return False
    return True


def _log(error: Exception) -> None:
    logger.error("The automatic backup failed. %s", disk.trouble(error) or error)


def _take(data: Path) -> Path | None:
    with _one_at_a_time(data):
        older = _newest_first(data, "daily", "hourly")
        latest = archive.manifest_of(older[0]) if older else None
        fingerprint = _fingerprint(data / archive.DATABASE)
        if not fingerprint or (latest and latest.fingerprint == fingerprint):
            return None
        path = new_path(data, "daily")
        archive.write(data, path, fingerprint)
        _thin_out([path, *older])
        return path


def sweep_modules(data: Path) -> None:
    """Removes the shared files that no backup lists any more."""
    listed: set[str] = set()
    with _one_at_a_time(data):
        for backup in data.glob(f"{FOLDER}/*.zip"):
            with suppress(*archive.UNREADABLE), ZipFile(backup) as opened:
                listed.update(modules.listed_in(opened))
        modules.keep_only(listed, data / FOLDER)


def _fingerprint(database: Path) -> str:
    """A digest of what people have stored, or "" while there is no account."""
    digest = hashlib.sha256()
    with archive.connect(database) as connection:
        if not connection.execute("SELECT 1 FROM campaigns_user").fetchone():
            return ""
        for query in _WORTH_A_BACKUP:
            for row in connection.execute(query):
                digest.update(repr(row).encode())
    return digest.hexdigest()


def _thin_out(newest_first: list[Path]) -> None:
    """Keeps each day's last as `daily`, and the others among the latest few as `hourly`."""
    last_of_day: dict[date, Path] = {}
    for backup in newest_first:
        last_of_day.setdefault(_day(backup), backup)
    daily = list(last_of_day.values())[: limits.BACKUPS_KEPT]
    latest = newest_first[: limits.LATEST_BACKUPS_KEPT]
    _delete(newest_first, but=daily + latest)
    for backup in set(latest) - set(daily):
        backup.replace(backup.with_name(f"hourly-{_stamp(backup)}"))


def _newest_first(data: Path, *occasions: str) -> list[Path]:
    found = [path for occasion in occasions for path in data.glob(f"{FOLDER}/{occasion}-{STAMP}")]
    return sorted(found, key=_stamp, reverse=True)


def _stamp(backup: Path) -> str:
    return "-".join(backup.name.split("-")[-5:])


def _day(backup: Path) -> date:
    """By this computer's clock. Names are in UTC, so that they keep their order anywhere."""
    made = datetime.strptime(_stamp(backup), _STAMP_FORMAT).replace(tzinfo=UTC)
    return (made.astimezone(settings.COMPUTER_ZONE) - _DAY_BEGINS).date()


def _delete(backups: list[Path], *, but: Iterable[Path]) -> None:
    for backup in set(backups).difference(but):
        backup.unlink(missing_ok=True)
