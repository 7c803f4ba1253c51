from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from campaigns import accounts
from campaigns.models import User
from rules.errors import Illegal
from searchers.campaignfile import read, store
from searchers.management import base


class Command(base.DatabaseCommand):
    help = "Make a new campaign from a campaign file of any size."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--gm", metavar="USERNAME", help="whose it is; by default the owner's")

    def handle(self, *, file: Path, gm: str | None, **options: Any) -> None:
        users = accounts.owners() if gm is None else User.objects.filter(username__iexact=gm)
        user = users.filter(username=gm).first() or users.first()
        if user is None:
            named = "" if gm is None else f" “{gm}”"
            raise Illegal(f"There is no account{named} to give it to.")
        campaign = store.create(read.parse(file.read_bytes()), user)
        self.stdout.write(f"Loaded {campaign} as a new campaign of {user.username}.")
