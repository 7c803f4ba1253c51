import sqlite3
from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.template.defaultfilters import pluralize

from searchers.management import base, output
from searchers.storage import disk
from searchers.storage.backups import archive, automatic, restoring

_COUNTED = {
    "account": "campaigns_user",
    "campaign": "campaigns_campaign",
    "character": "characters_character",
    "fight": "encounters_fight",
}


class Command(base.SqliteCommand):
    help = "Write everything that Searchers stores to one file. Safe while it is serving."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **options: Any) -> None:
        target = file.resolve()
        in_use = [settings.DATA / name for name in (*restoring.DATABASE_FILES, archive.SECRET_KEY)]
        if target in in_use:
            raise CommandError(f"{file} is the data itself. Name another file.")
        if target.is_relative_to(settings.DATA) and target.match(f"*-{automatic.STAMP}"):
            raise CommandError(f"{file} is the name of an automatic backup. Name another file.")
        database = settings.DATA / archive.DATABASE
        counts = _counts(database) if database.exists() else {}
        if counts is not None and not counts.get("account"):
            raise CommandError(
                f"There is nothing to back up in {settings.DATA}. Is that the data folder?"
            )
        output.check_free(file, lambda file: bool(archive.manifest_of(file)), "is not a backup")
        output.check_free(
            file, partial(archive.is_backup_of, settings.DATA), "is a backup of another server"
        )
        try:
            archive.write(settings.DATA, target, whole=True)
        except (OSError, sqlite3.Error) as error:
            cause = disk.trouble(error) or f"{getattr(error, 'strerror', error)}."
            raise CommandError(f"Cannot write {file}. {cause}") from error
        held = ", ".join(f"{n:,} {what}{pluralize(n)}" for what, n in (counts or {}).items())
        self.stdout.write(f"Backed up to {file}: {held}, from {settings.DATA}.")
        self.stdout.write("It holds the secret key, so keep it private.")


def _counts(database: Path) -> dict[str, int] | None:
    """None if it is damaged, which writing the backup then says."""
    try:
        with archive.connect(database) as connection:
            tables = archive.tables_in(connection)
            return {
                what: connection.execute(f"SELECT count(*) FROM {table}").fetchone()[0]
                for what, table in _COUNTED.items()
                if table in tables
            }
    except sqlite3.DatabaseError as error:
        if archive.is_damage(error):
            return None
        raise
