"""What a record's types cannot say: that its parts fit together, and can be played."""

from collections.abc import Sequence

from adventures.importing.records import AdventureRecord
from adventures.limits import ADVENTURE_ROOMS, TABLE_ROWS
from adventures.maps import pictures
from adventures.room import Contents
from rules.exploring import validation
from rules.fight.validation import require
from rules.maps import plans


def check_size(record: AdventureRecord) -> None:
    most = max(len(record.rooms), len(record.sections), len(record.tables))
    require(
        most <= ADVENTURE_ROOMS,
        f"An adventure has at most {ADVENTURE_ROOMS:,} rooms, and as many sections and tables.",
    )
    require(
        all(len(table.rows) <= TABLE_ROWS for table in record.tables),
        f"A table has at most {TABLE_ROWS:,} rows.",
    )


def check_origins(stocks: Sequence[Contents]) -> None:
    """Of the rooms of one adventure."""
    origins = [group.origin for stock in stocks for group in stock.monsters]
    origins += [find.origin for stock in stocks for find in stock.treasure]
    require(
        all(origins) and len(set(origins)) == len(origins),
        "Each monster and treasure of a room needs an origin of its own.",
    )


def check(record: AdventureRecord) -> None:
    check_size(record)
    tables = len(record.tables)
    for section in record.sections:
        require(section.map is None or section.map < len(record.pictures), "A map is missing.")
        wandering = section.wandering
        require(wandering is None or wandering < tables, "A wandering table is missing.")
    check_origins([room.contents for room in record.rooms])
    for picture in record.pictures:
        pictures.size_of(picture.webp)
        plans.check(picture.plan)
    validation.check(record)
