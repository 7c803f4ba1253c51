from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from readers import kit_files
from rules import kits
from searchers.management import base, output


class Command(base.Command):
    help = "List the keys of the kits that come with Searchers, or print one as a kit file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("key", nargs="?", metavar="KEY", help="the kit to print")
        parser.add_argument("--output", type=Path, metavar="FILE", help="write it to a new file")

    def handle(self, *, key: str | None, **options: Any) -> None:
        file = options["output"]
        if key is None:
            if file:
                raise CommandError(f"Name the kit to write: {', '.join(kits.KITS)}.")
            self.stdout.write("\n".join(kits.KITS))
            return
        text = kit_files.dump(kits.shipped(key))
        if file:
            output.write(file, text.encode())
        self.stdout.write(f"Wrote the {key} kit to {file}." if file else text)
