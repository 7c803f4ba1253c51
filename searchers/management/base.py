"""What all our commands share."""

import signal
import sqlite3
import sys
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection

from campaigns.models import User
from rules.errors import Refusal
from searchers.storage import data_folder, disk
from searchers.storage.backups import upgrades
from searchers.storage.backups.archive import DATABASE


class Command(BaseCommand):
    """Fails with one clear line."""

    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> Any:
        _refuse_empty(options)
        try:
            self.prepare()
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(str(refusal)) from refusal
        except (DatabaseError, sqlite3.Error, OSError) as error:
            if trouble := disk.trouble(error):
                raise CommandError(f"{trouble} The data folder is {settings.DATA}.") from error
            if isinstance(error, OSError):
                raise
            cause = " ".join(str(error).split())
            raise CommandError(f"The database cannot be used: {cause}") from error

    def prepare(self) -> None:
        pass


class DatabaseCommand(Command):
    """Brings the database up to date first, so that it works on an empty data folder."""

    def prepare(self) -> None:
        bring_up_to_date()


class SqliteCommand(Command):
    def prepare(self) -> None:
        # So that half-written files are cleared away, as they are after Ctrl-C.
        signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
        if connection.vendor != "sqlite":
            raise CommandError(
                "The data is in PostgreSQL: back it up with pg_dump, restore it with pg_restore, "
                f"and keep a copy of {settings.DATA / 'secret-key'}."
            )


def _refuse_empty(options: dict[str, Any]) -> None:
    """An unset shell variable gives an empty argument, which must not pass for one left out."""
    for name, given in options.items():
        for value in given if isinstance(given, list) else [given]:
            # An empty path is read as the current folder.
            if value == Path() or (isinstance(value, str) and not value.strip()):
                raise CommandError(f"The {name} argument names nothing, so nothing was done.")


def account_named(username: str) -> User:
    users = User.objects.filter(is_active=True)
    user = users.filter(username=username).first()
    user = user or users.filter(username__iexact=username).first()
    if user is None:
        raise CommandError(f"There is no account named {username!r}.")
    return user


def check_reachable() -> None:
    """PostgreSQL's pool would keep trying, and then fail without saying why."""
    database: Any = connection
    if database.vendor == "postgresql":
        with database.wrap_database_errors:
            database.Database.connect(**database.get_connection_params()).close()


def bring_up_to_date() -> None:
    check_reachable()
    is_new = connection.vendor == "sqlite" and not (settings.DATA / DATABASE).exists()
    if is_new or upgrades.is_due():
        # Two first runs may come at once.
        with data_folder.locked(settings.DATA):
            if upgrades.is_due():
                call_command("migrate", verbosity=0, interactive=False)
