from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from searchers.management import base
from searchers.storage.backups import archive, recovering, restoring


class Command(base.SqliteCommand):
    help = "Check a backup, keep the present data, and put the backup in its place."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--campaign", metavar="NAME", help="add only this one, as a copy")
        parser.add_argument("--gm", metavar="USERNAME", help="whose that copy is")

    def handle(self, *, file: Path, campaign: str | None, gm: str | None, **options: Any) -> None:
        if not file.is_file():
            raise CommandError(f"There is no file {file}.")
        if campaign is not None:
            self.add_campaign(file, campaign, gm)
        elif gm is not None:
            raise CommandError("--gm goes with --campaign, so nothing was restored.")
        else:
            self.replace_everything(file)

    def add_campaign(self, file: Path, wanted: str, username: str | None) -> None:
        base.bring_up_to_date()
        gm = base.account_named(username) if username else None
        campaign, gms, lacking = recovering.recover(file, settings.DATA, wanted, gm)
        whose = " and ".join(f"{user}'s" for user in gms)
        self.stdout.write(f"{campaign}{_as_of(file)} is among {whose} campaigns, as a copy.")
        self.tell_of_modules(lacking)

    def tell_of_modules(self, lacking: int) -> None:
        if lacking:
            self.stdout.write(
                f"Modules' own files not found: {lacking}. Their adventures are whole, but cannot "
                "show rooms as printed. To mend that, copy the files in the old server's "
                f"backups/modules to {settings.DATA / 'modules'}."
            )

    def replace_everything(self, file: Path) -> None:
        restored = restoring.restore(file, settings.DATA)
        self.stdout.write(f"Restored {file}{_as_of(file)}.")
        for what, names in (("Set back", restored.set_back), ("Not in it", restored.lost)):
            if names:
                self.stdout.write(f"{what}: {', '.join(names)}.")
        self.tell_of_modules(restored.modules_lacking)
        if restored.kept:
            self.stdout.write(f"What it replaced is kept in {restored.kept}.")
        if restored.needs_restart:
            self.stdout.write(
                "If Searchers is running, restart it: the secret key or the database file is new."
            )
        base.bring_up_to_date()


def _as_of(file: Path) -> str:
    manifest = archive.manifest_of(file)
    if not (manifest and manifest.made):
        return ""
    return f" as of {manifest.made.astimezone(settings.COMPUTER_ZONE):%Y-%m-%d %H:%M %Z}"
