from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from searchers.management import base
from searchers.storage.backups import recovering
from searchers.storage.campaign_file import read, store


class Command(base.DatabaseCommand):
    help = "Make a new campaign from a campaign file of any size."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--gm", metavar="USERNAME", help="whose it is; by default the owner's")

    def handle(self, *, file: Path, gm: str | None, **options: Any) -> None:
        user = base.account_named(gm) if gm else recovering.owner()
        campaign = store.create(read.parse(file.read_bytes()), user)
        self.stdout.write(f"Loaded {campaign} as a new campaign of {user.username}.")
