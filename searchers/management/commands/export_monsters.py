from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from encounters import imports, rosterfiles
from searchers.management import base


class Command(base.DatabaseCommand):
    help = "Write the shared roster to a .csv, .xlsx, .json or .txt file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **options: Any) -> None:
        monsters = [stats for _, stats in imports.stats_of(imports.shared())]
        data = rosterfiles.write(file.name, monsters)
        try:
            file.write_bytes(data)
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}.") from error
        self.stdout.write(f"Wrote {len(monsters):,} monsters to {file}.")
