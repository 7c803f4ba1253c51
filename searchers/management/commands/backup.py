import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from searchers import disk
from searchers.backups import archive, restoring
from searchers.management import base


class Command(base.SqliteCommand):
    help = "Write everything that Searchers stores to one file. Safe while it is serving."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **options: Any) -> None:
        target = file.resolve()
        in_use = [settings.DATA / name for name in (*restoring.DATABASE_FILES, archive.SECRET_KEY)]
        if target in in_use:
            raise CommandError(f"{file} is the data itself. Name another file.")
        if target.exists() and not target.is_file():
            raise CommandError(f"{file} is not a file. Name one, such as searchers-backup.zip.")
        # Data that is there is backed up as it is, without upgrading it.
        if not (settings.DATA / archive.DATABASE).exists():
            base.bring_up_to_date()
        try:
            archive.write(settings.DATA, target)
        except (OSError, sqlite3.Error) as error:
            cause = disk.trouble(error) or f"{getattr(error, 'strerror', error)}."
            raise CommandError(f"Cannot write {file}. {cause}") from error
        self.stdout.write(f"Backed up to {file}. It holds the secret key, so keep it private.")
