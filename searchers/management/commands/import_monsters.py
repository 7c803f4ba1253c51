from argparse import ArgumentParser
from pathlib import Path
from typing import Any, get_args

from django.core.management import CommandError

from encounters.roster import imports
from readers import rosters
from readers.statlines import Direction
from rules import limits
from rules.errors import Malformed
from searchers.management import base


class Command(base.DatabaseCommand):
    help = "Add the monsters in a CSV, XLSX, JSON or stat-line file to the shared roster."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--ac", choices=get_args(Direction), help="which way a lone AC runs")
        parser.add_argument("--skip-bad", action="store_true", help="import the readable rows")
        clash = parser.add_mutually_exclusive_group()
        clash.add_argument("--only-new", action="store_true", help="change none that is there")
        clash.add_argument("--replace", action="store_true", help="replace those of the same name")

    def handle(self, *, file: Path, ac: Direction | None, skip_bad: bool, **options: Any) -> None:
        try:
            with file.open("rb") as opened:
                data = opened.read(limits.ROSTER_FILE_BYTES + 1)
            contents = rosters.read(file.name, data, ac)
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}.") from error
        except Malformed as refusal:
            raise CommandError(f"{file}: {refusal}") from refusal
        try:
            done = imports.carry_out(
                contents,
                skip_bad=skip_bad,
                only_new=options["only_new"],
                may_replace=options["replace"],
            )
        except imports.WouldReplace as refusal:
            advice = "Pass --only-new to keep the roster's, or --replace to take the file's."
            raise CommandError(f"{file}: {refusal} {advice}") from refusal
        except Malformed as refusal:
            some_good = any(row.monster for row in contents.rows)
            advice = " Mend them, or pass --skip-bad." if some_good else ""
            raise CommandError(f"{file}: {refusal}{advice}") from refusal
        for row in done.bad:
            self.stdout.write(f"Skipped {row}: {row.problem}")
        for row in done.doubtful:
            self.stdout.write(f"Check {row}: {' '.join(row.warnings)}")
        if done.changed:
            self.stdout.write(f"Replaced: {', '.join(done.replaced_names)}.")
        if done.direction:
            self.stdout.write(f"AC was read as {done.direction}.")
        self.stdout.write(f"Imported: {done}.")
