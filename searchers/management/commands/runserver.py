from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from searchers.management.commands import play


class Command(play.Command):
    """In place of Django's, which cannot hold the live streams."""

    help = "Serve this computer alone, with tracebacks on the page. `make dev` also reloads."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("addrport", nargs="?", default="8000", metavar="PORT")
        parser.add_argument("--noreload", action="store_true", help="it never does")

    def handle(self, *args: Any, **options: Any) -> None:
        port = options["addrport"].rpartition(":")[2]
        if not port.isdecimal():
            raise CommandError(f"“{port}” is not a port.")
        super().handle(port=int(port), workers=1, lan=False)
