"""What nothing can reach any more goes by itself."""

import logging
import threading
import time
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db import DatabaseError, connection
from django.utils import timezone

from campaigns import drafts
from campaigns.models import Receipt, SignInLink
from encounters import history
from rules import limits

_FIRST_SECONDS, _EVERY_SECONDS = 60, 3600
_INCREMENTAL = 2

_logger = logging.getLogger(__name__)


def tidy() -> None:
    now = timezone.now()
    for pk in list(history.out_of_reach().values_list("pk", flat=True)):
        for fight in history.out_of_reach().filter(pk=pk):
            history.prune(fight)
        drafts.give_way()
    drafts.delete_in_pieces(Receipt, created__lt=now - timedelta(days=limits.RECEIPT_DAYS))
    drafts.delete_in_pieces(Session, expire_date__lt=now)
    drafts.delete_in_pieces(SignInLink, expires__lt=now)
    drafts.sweep_abandoned()
    drafts.give_space_back()


def start() -> None:
    def keep_tidying() -> None:
        time.sleep(_FIRST_SECONDS)
        while True:
            try:
                tidy()
            except DatabaseError as error:
                _logger.warning("Tidying is left for later: %s", error)
            connection.close()
            time.sleep(_EVERY_SECONDS)

    threading.Thread(target=keep_tidying, name="housekeeping", daemon=True).start()


def let_the_file_shrink() -> None:
    """An SQLite file gives space back only if it was made that way, so it is rewritten once."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return
    with connection.cursor() as cursor:
        if cursor.execute("PRAGMA auto_vacuum").fetchone() != (_INCREMENTAL,):
            tidy()
            cursor.execute(f"PRAGMA auto_vacuum={_INCREMENTAL}")
            cursor.execute("VACUUM")
