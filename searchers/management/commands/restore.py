from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from searchers.backups import restoring
from searchers.management import base


class Command(base.SqliteCommand):
    help = "Check a backup, keep the present data, and put the backup in its place."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **options: Any) -> None:
        if not file.is_file():
            raise CommandError(f"There is no file {file}.")
        restored = restoring.restore(file, settings.DATA)
        self.stdout.write(f"Restored {file}.")
        if restored.kept:
            self.stdout.write(f"What it replaced is kept in {restored.kept}.")
        if restored.needs_restart:
            self.stdout.write(
                "If Searchers is running, restart it: the secret key or the database file is new."
            )
        base.bring_up_to_date()
