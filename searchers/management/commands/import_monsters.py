from argparse import ArgumentParser
from pathlib import Path
from typing import Any, get_args

from django.core.management import CommandError

from encounters import imports, rosterfiles
from rules import limits
from rules.errors import Malformed
from rules.statlines import Direction
from searchers.management import base


class Command(base.DatabaseCommand):
    help = "Add the monsters in a CSV, XLSX, JSON or stat-line file to the shared roster."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--ac", choices=get_args(Direction), help="which way a lone AC runs")
        parser.add_argument("--skip-bad", action="store_true", help="import the readable rows")
        parser.add_argument("--only-new", action="store_true", help="change none that is there")

    def handle(self, *, file: Path, ac: Direction | None, skip_bad: bool, **options: Any) -> None:
        try:
            with file.open("rb") as opened:
                data = opened.read(limits.ROSTER_FILE_BYTES + 1)
            contents = rosterfiles.read(file.name, data, ac)
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}.") from error
        except Malformed as refusal:
            raise CommandError(f"{file}: {refusal}") from refusal
        try:
            only_new = options.get("only_new", False)
            done = imports.carry_out(contents, skip_bad=skip_bad, only_new=only_new)
        except Malformed as refusal:
            some_good = any(row.monster for row in contents.rows)
            advice = " Mend them, or pass --skip-bad." if some_good else ""
            raise CommandError(f"{file}: {refusal}{advice}") from refusal
        for row in done.bad:
            self.stdout.write(f"Skipped {row}: {row.problem}")
        for row in done.doubtful:
            self.stdout.write(f"Check {row}: {' '.join(row.warnings)}")
        if done.direction:
            self.stdout.write(f"AC was read as {done.direction}.")
        self.stdout.write(f"Imported: {done}.")
