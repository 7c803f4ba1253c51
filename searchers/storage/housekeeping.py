"""What `play` does by itself every hour: backing up, and clearing what nothing can reach."""

import logging
import threading
import time
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import DatabaseError, connection
from django.utils import timezone

from adventures.importing import originals
from campaigns import staging
from campaigns.models import Receipt, SignInLink
from encounters.fights import history
from rules import limits
from searchers.storage.backups import automatic
from web import pacing

_EVERY_SECONDS = 3600
_INCREMENTAL = 2

_logger = logging.getLogger(__name__)


def tidy() -> None:
    now = timezone.now()
    for pk in list(history.out_of_reach().values_list("pk", flat=True)):
        for fight in history.out_of_reach().filter(pk=pk):
            history.prune(fight)
        pacing.give_way()
    staging.delete_in_pieces(Receipt, created__lt=now - timedelta(days=limits.RECEIPT_DAYS))
    staging.delete_in_pieces(Session, expire_date__lt=now)
    staging.delete_in_pieces(SignInLink, expires__lt=now)
    staging.sweep_abandoned()
    staging.give_space_back()
    originals.sweep()
    automatic.sweep_modules(settings.DATA)


def back_up() -> Path | None:
    """Takes an automatic backup if one is called for. PostgreSQL has its own tools."""
    return automatic.take_if_changed(settings.DATA) if connection.vendor == "sqlite" else None


def back_up_evening(**_: object) -> str:
    """Takes a backup as an evening ends, and words the outcome for its GM."""
    advice = "To keep a copy, download the campaign from its settings."
    if connection.vendor != "sqlite":
        return f"This server makes no backups itself, since its data is in PostgreSQL. {advice}"
    if automatic.bring_up_to_date(settings.DATA):
        return "The evening is backed up, in the server's data folder."
    return f"The backup failed, and the server's log says why. The evening is saved. {advice}"


def every_hour() -> None:
    while True:
        back_up()
        try:
            tidy()
        except (DatabaseError, OSError) as error:
            _logger.warning("Tidying is left for later: %s", error)
        connection.close()
        time.sleep(_EVERY_SECONDS)


def start() -> None:
    threading.Thread(target=every_hour, name="housekeeping", daemon=True).start()


def let_the_file_shrink() -> None:
    """An SQLite file gives space back only if it was made that way, so it is rewritten once."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return
    with connection.cursor() as cursor:
        if cursor.execute("PRAGMA auto_vacuum").fetchone() != (_INCREMENTAL,):
            tidy()
            cursor.execute(f"PRAGMA auto_vacuum={_INCREMENTAL}")
            cursor.execute("VACUUM")
