from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from searchers.backups import archive, recovering, restoring
from searchers.management import base


class Command(base.SqliteCommand):
    help = "Check a backup, keep the present data, and put the backup in its place."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--campaign", metavar="NAME", help="add only this one, as a copy")

    def handle(self, *, file: Path, **options: Any) -> None:
        if not file.is_file():
            raise CommandError(f"There is no file {file}.")
        if options.get("campaign"):
            base.bring_up_to_date()
            campaign, gm = recovering.recover(file, settings.DATA, options["campaign"])
            self.stdout.write(f"{campaign}{_as_of(file)} is among {gm}'s campaigns, as a copy.")
            return
        restored = restoring.restore(file, settings.DATA)
        self.stdout.write(f"Restored {file}{_as_of(file)}.")
        for what, names in (("Set back", restored.set_back), ("Not in it", restored.lost)):
            if names:
                self.stdout.write(f"{what}: {', '.join(names)}.")
        if restored.kept:
            self.stdout.write(f"What it replaced is kept in {restored.kept}.")
        if restored.needs_restart:
            self.stdout.write(
                "If Searchers is running, restart it: the secret key or the database file is new."
            )
        base.bring_up_to_date()


def _as_of(file: Path) -> str:
    manifest = archive.manifest_of(file)
    return (
        f" as of {manifest.made.astimezone():%Y-%m-%d %H:%M %Z}"
        if manifest and manifest.made
        else ""
    )
