import hashlib
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings

from encounters.roster import imports
from readers import rosters
from rules import limits
from rules.errors import Malformed
from searchers.management import base, output


class Command(base.DatabaseCommand):
    help = "Write the shared roster to a .csv, .xlsx, .json or .txt file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **options: Any) -> None:
        monsters = [stats for _, stats in imports.stats_of(imports.shared())]
        output.write(
            file,
            rosters.write(file.name, monsters),
            lambda file: _is_unedited_export(file) or _holds_nothing_new(file),
            "is not an export of this roster, or has been edited",
        )
        # The export stands even if the data folder is full or read-only.
        with suppress(OSError):
            _record_of(file).parent.mkdir(exist_ok=True)
            _record_of(file).write_text(_digest(file))
        self.stdout.write(f"Wrote {len(monsters):,} monsters to {file}.")


def _record_of(file: Path) -> Path:
    """Where the digest of the last export to this path is kept."""
    return Path(settings.DATA, "exports", hashlib.sha256(bytes(file.resolve())).hexdigest())


def _digest(file: Path) -> str:
    with file.open("rb") as opened:
        return hashlib.file_digest(opened, "sha256").hexdigest()


def _is_unedited_export(file: Path) -> bool:
    return _record_of(file).exists() and _record_of(file).read_text() == _digest(file)


def _holds_nothing_new(file: Path) -> bool:
    """Whether it has an export's columns, and only monsters that the roster has too."""
    try:
        with file.open("rb") as opened:
            contents = rosters.read(file.name, opened.read(limits.ROSTER_FILE_BYTES + 1))
    except Malformed:
        return False
    if not contents.ours or contents.has_other_sheets:
        return False
    return len(imports.plan(contents).unchanged) == len(contents.rows)
