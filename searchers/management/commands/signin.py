from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from campaigns import links
from campaigns.models import SignInLink, User
from searchers.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Print a one-time sign-in path for an account, such as one whose password is lost."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        users = User.objects.filter(is_active=True)
        user = users.filter(username=username).first()
        user = user or users.filter(username__iexact=username).first()
        if user is None:
            raise CommandError(f"There is no account named {username!r}.")
        self.stdout.write(links.issue(SignInLink.Purpose.ACCOUNT, user=user))
