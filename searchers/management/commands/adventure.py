import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from encounters.roster import starter
from readers import pdf
from readers.modules import Occupant
from readers.pdf.limits import FILE_BYTES
from rules.errors import Refusal
from rules.items.treasure import Find
from searchers.management import base


class Command(base.Command):
    help = "Read a module from a PDF, Markdown, text or a generator's JSON, and print it as JSON."
    _done = -1

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def _watch(self, done: int, total: int) -> None:
        if total and done != self._done:
            self._done = done
            self.stderr.write(f"Read {done} of {total} scanned pages.", style_func=str)

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            with file.open("rb") as opened:
                read = pdf.read_file(
                    opened.read(FILE_BYTES + 1),
                    starter.monsters(),
                    name=file.name,
                    watcher=self._watch,
                )
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}.") from error
        except Refusal as refusal:
            raise CommandError(f"{file}: {refusal}") from refusal
        notes = [read.notes, *(section.notes for section in read.sections)]
        rooms = [
            {
                "section": section.title,
                "key": room.key or None,
                "title": room.title,
                "text": room.text,
                "warnings": room.warnings,
                "monsters": list(map(_monster, room.monsters)),
                "treasure": list(map(_treasure, room.treasure)),
            }
            for section in read.sections
            for room in section.rooms
        ]
        tables = [
            {
                "title": table.title,
                "die": str(table.die),
                "wandering": table.wandering,
                "rows": [
                    {"low": row.low, "high": row.high, "text": row.text}
                    | {"monsters": list(map(_monster, row.monsters))}
                    for row in table.rows
                ],
            }
            for table in read.tables
        ]
        whole = {"title": read.title, "notes": "\n\n".join(filter(None, notes))}
        self.stdout.write(
            json.dumps(whole | {"warnings": read.warnings, "rooms": rooms, "tables": tables})
        )


def _monster(occupant: Occupant) -> dict[str, Any]:
    count = occupant.reading.count
    known = "count" not in occupant.reading.absent or count.high > 1
    number = str(count) if count.count else count.low if known else None
    return occupant.reading.as_json() | {"count": number, "stats": occupant.stats}


def _treasure(find: Find) -> dict[str, Any]:
    count = find.count if isinstance(find.count, int) else str(find.count)
    value = int(find.value) if find.value == int(find.value) else float(find.value)
    return {"name": find.name, "count": count, "value": value, "each": find.each}
