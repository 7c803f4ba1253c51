"""The backups that nobody asks for, kept in the data folder's `backups`."""

import logging
import shutil
import sqlite3
import threading
import time
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.db import connection

from rules import limits
from rules.errors import Refusal
from searchers import disk
from searchers.backups import archive

CHECK_SECONDS = 600
# A draft this old was left by a process that was killed.
ABANDONED_SECONDS = 3600

logger = logging.getLogger(__name__)


def new_path(data: Path, occasion: str) -> Path:
    """The names of one occasion sort by age."""
    folder = data / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{occasion}-{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}.zip"


def take(data: Path, occasion: str) -> Path:
    """Older ones go only once the new one is safely written."""
    path = new_path(data, occasion)
    for draft in path.parent.glob(f"{archive.DRAFT_PREFIX}*"):
        if time.time() - draft.stat().st_mtime > ABANDONED_SECONDS:
            shutil.rmtree(draft, ignore_errors=True)
    archive.write(data, path)
    thin_out(set(path.parent.glob(f"{occasion}-*.zip")) - {path})
    return path


def thin_out(older: set[Path]) -> None:
    """Each day's first is the one kept, so that retrying a failed upgrade cannot push it out."""
    first_of_day = {path.name.rsplit("-", 2)[0]: path for path in sorted(older, reverse=True)}
    for path in older - set(list(first_of_day.values())[: limits.BACKUPS_KEPT - 1]):
        path.unlink(missing_ok=True)


def take_daily(data: Path) -> None:
    """A failure is logged and tried again later; it must not stop the game."""
    try:
        if not any(data.glob(f"backups/daily-{datetime.now(UTC):%Y-%m-%d}-*.zip")):
            take(data, "daily")
    except (OSError, sqlite3.Error, Refusal) as error:
        logger.error("The daily backup failed. %s", disk.trouble(error) or error)


def start_daily() -> None:
    def keep_taking() -> None:
        while True:
            take_daily(settings.DATA)
            time.sleep(CHECK_SECONDS)

    if connection.vendor == "sqlite":
        threading.Thread(target=keep_taking, name="daily-backup", daemon=True).start()
