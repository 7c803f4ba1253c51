from typing import Any

from django.urls import reverse

from campaigns import links
from campaigns.models import SignInLink
from searchers.management.base import DatabaseCommand
from searchers.table import demo


class Command(DatabaseCommand):
    help = "Add a demo campaign in mid-fight, and print sign-in paths for its GM and a player."

    def handle(self, *args: Any, **options: Any) -> None:
        built = demo.build()
        board = reverse("fight", args=[built.gm.campaign_id])
        for label, seat, destination in (
            ("GM", built.gm, board),
            ("Player", built.player, built.character.get_absolute_url()),
        ):
            path = links.issue(SignInLink.Purpose.ACCOUNT, user=seat.user, destination=destination)
            self.stdout.write(f"{label}: {path}")
