"""Tables as text, split by commas, semicolons, tabs or bars."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from defusedcsv import csv as defused

from readers.rosters import columns, tables
from readers.rosters.rows import Contents, Pause, decode
from readers.statlines import Direction
from rules.errors import Malformed
from rules.monsters.stats import Monster

DELIMITERS = ",;\t|"
# An export puts an apostrophe before whatever a spreadsheet would run as a formula.
DEFUSED = re.compile(r"'+[-+=@|%]")


def read(data: bytes, ac: Direction | None, pause: Pause) -> Contents:
    text = decode(data)
    delimiter = max(DELIMITERS, key=lambda delimiter: len(headings_found(text, delimiter)))
    return tables.read(list(tables.records(_rows(text, delimiter), pause)), ac, pause)


def headings_found(text: str, delimiter: str) -> dict[columns.Column, int]:
    """The most columns that any of the first lines names, if split this way."""
    lines = (line for line in text[:100_000].splitlines() if line.strip(DELIMITERS + ' "'))
    found = (
        columns.match(line.split(delimiter)[: tables.COLUMNS_READ])
        for line in islice(lines, tables.ROWS_ABOVE_HEADINGS)
    )
    return max(found, key=len, default={})


def _rows(text: str, delimiter: str) -> Iterator[tuple[str, list[str]]]:
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, cells in enumerate(reader, start=1):
            yield f"row {number}", [_restored(cell) for cell in cells[: tables.COLUMNS_READ]]
    except csv.Error as error:
        raise Malformed(
            f"Row {number + 1} cannot be split into cells ({error}). Check its quotation marks."
        ) from error


def _restored(cell: str) -> str:
    if not DEFUSED.match(cell):
        return cell
    return cell[1:] if cell[1] == "'" else cell[1:].replace("\\|", "|")


def write(monsters: Sequence[Monster]) -> bytes:
    text = io.StringIO()
    writer = defused.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(tables.HEADINGS)
    writer.writerows(
        [f"'{cell}" if DEFUSED.match(str(cell)) else cell for cell in tables.cells_of(monster)]
        for monster in monsters
    )
    # Excel needs the byte order mark to take the file as UTF-8.
    return text.getvalue().encode("utf-8-sig")
