from argparse import ArgumentParser
from typing import Any

from campaigns.accounts import links
from campaigns.models import SignInLink
from searchers.management.base import DatabaseCommand, account_named


class Command(DatabaseCommand):
    help = "Print a one-time sign-in path for an account, such as one whose password is lost."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        self.stdout.write(links.issue(SignInLink.Purpose.ACCOUNT, user=account_named(username)))
