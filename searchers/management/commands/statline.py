import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any, get_args

from django.core.management import CommandError

from readers import statlines
from readers.rosters import rows
from readers.statlines import Direction
from rules import limits
from rules.errors import Malformed
from searchers.management import base


class Command(base.Command):
    help = "Read stat lines from text files and print one line of JSON for each monster."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="- for standard input")
        parser.add_argument("--ac", choices=get_args(Direction), help="which way a lone AC runs")

    def handle(self, *, files: list[str], ac: Direction | None, **options: Any) -> None:
        problems = []
        for name in files:
            try:
                data = _contents(name)
                rows.check_size(len(data))
                readings = statlines.read(
                    rows.decode(data),
                    ac,
                    longest=limits.ROSTER_FILE_BYTES,
                    most=limits.ROSTER_FILE_ROWS,
                    hp_alone=True,
                )
            except OSError as error:
                problems.append(f"{name}: {error.strerror}.")
            except Malformed as refusal:
                problems.append(f"{name}: {refusal}")
            else:
                for reading in readings:
                    self.stdout.write(json.dumps({"file": name, **reading.as_json()}))
        if problems:
            raise CommandError(" ".join(problems))


def _contents(name: str) -> bytes:
    if name == "-":
        return sys.stdin.buffer.read(limits.ROSTER_FILE_BYTES + 1)
    with Path(name).open("rb") as file:
        return file.read(limits.ROSTER_FILE_BYTES + 1)
