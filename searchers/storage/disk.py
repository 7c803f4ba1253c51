"""Telling a full, read-only or damaged store from a bug, and saying so plainly."""

import errno
import logging
import sqlite3

import filelock
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from searchers import views

FULL = "The disk is full, so nothing was changed. Free some space on it, then try again."
READ_ONLY = "The disk is read-only, so nothing was changed. Make it writable, then try again."
FAILING = "The disk is full, read-only or failing, so nothing was changed. Check it and try again."
DAMAGED = "The database is damaged. Put a backup in its place with `searchers restore FILE`."
BUSY = "The database is busy, so nothing was changed. Try again in a moment."

SQLITE = {
    sqlite3.SQLITE_BUSY: BUSY,
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_IOERR: FAILING,
    sqlite3.SQLITE_CANTOPEN: FAILING,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
}
POSTGRESQL = {"53100": FULL, "25006": READ_ONLY, "58030": FAILING, "55P03": BUSY}
SYSTEM = {errno.ENOSPC: FULL, errno.EDQUOT: FULL, errno.EFBIG: FULL, errno.EROFS: READ_ONLY}
# SQLite's extended codes keep the primary one in their low byte.
PRIMARY_CODE = 0xFF

logger = logging.getLogger(__name__)


def trouble(error: BaseException | None) -> str | None:
    """Looks behind the error too: Django wraps the driver's, and the rollback may fail in turn."""
    if error is None:
        return None
    if isinstance(error, filelock.Timeout):
        return BUSY
    return (
        SQLITE.get(getattr(error, "sqlite_errorcode", 0) & PRIMARY_CODE)
        or POSTGRESQL.get(getattr(error, "sqlstate", ""))
        or SYSTEM.get(getattr(error, "errno", 0))
        or trouble(error.__cause__ or error.__context__)
    )


class TroubleMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        message = trouble(error)
        if message is None:
            return None
        logger.error("%s (%s)", message, error)
        return views.error(
            request, 503 if message == BUSY else 507, "The server cannot save", message
        )
