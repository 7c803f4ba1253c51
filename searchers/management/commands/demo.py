from argparse import ArgumentParser
from typing import Any

from django.urls import reverse

from campaigns.accounts import links
from campaigns.models import SignInLink
from rules import kits
from searchers import demo
from searchers.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Add a demo campaign in mid-fight, and print sign-in paths for its GM and a player."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--kit", choices=list(kits.KITS), default="searchers")
        parser.add_argument(
            "--adventure", action="store_true", help="in the starter dungeon, instead of a fight"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        built = demo.build(kits.shipped(options["kit"]), adventure=options["adventure"])
        board = reverse(
            "adventure" if options["adventure"] else "fight", args=[built.gm.campaign_id]
        )
        for label, seat, destination in (
            ("GM", built.gm, board),
            ("Player", built.player, built.character.get_absolute_url()),
        ):
            path = links.issue(SignInLink.Purpose.ACCOUNT, user=seat.user, destination=destination)
            self.stdout.write(f"{label}: {path}")
