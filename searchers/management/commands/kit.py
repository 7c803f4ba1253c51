from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from rules import kitfiles, kits
from rules.errors import Refusal


class Command(BaseCommand):
    help = "List the keys of the kits that come with Searchers, or print one as a kit file."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("key", nargs="?", help="The kit to print.")

    def handle(self, *args: Any, key: str | None, **options: Any) -> None:
        try:
            self.stdout.write(kitfiles.dump(kits.shipped(key)) if key else "\n".join(kits.KITS))
        except Refusal as refusal:
            raise CommandError(str(refusal)) from refusal
