"""Roster files: CSV, XLSX, JSON and plain stat lines. docs/roster.md describes the formats."""

from collections.abc import Callable, Sequence
from pathlib import PurePath

from readers.rosters import csvfile, jsonfile, textfile, xlsxfile
from readers.rosters.rows import Contents, Pause, Row, check_size
from readers.statlines import Direction
from rules.errors import Malformed
from rules.monsters.stats import Monster

__all__ = ["READERS", "WRITERS", "Contents", "Row", "read", "write"]

READERS: dict[str, Callable[[bytes, Direction | None, Pause], Contents]] = {
    ".csv": csvfile.read,
    ".tsv": csvfile.read,
    ".xlsx": xlsxfile.read,
    ".json": jsonfile.read,
    ".jsonl": jsonfile.read_lines,
    ".db": jsonfile.read_lines,
    ".txt": textfile.read,
    ".md": textfile.read,
}
WRITERS: dict[str, Callable[[Sequence[Monster]], bytes]] = {
    ".csv": csvfile.write,
    ".xlsx": xlsxfile.write,
    ".json": jsonfile.write,
    ".txt": textfile.write,
}


def read(
    filename: str, data: bytes, ac: Direction | None = None, pause: Pause = lambda: None
) -> Contents:
    """Raises Malformed if the file as a whole cannot be read; a bad row is only marked."""
    suffix = PurePath(filename).suffix.lower()
    if suffix not in READERS:
        raise Malformed(f"Save the roster as one of {', '.join(READERS)} and try again.")
    check_size(len(data))
    if not data.strip():
        raise Malformed("The file is empty.")
    contents = READERS[suffix](data, ac, pause)
    if not contents.rows:
        raise Malformed("The file holds no monsters. Give each a row under the headings.")
    return contents


def write(filename: str, monsters: Sequence[Monster]) -> bytes:
    suffix = PurePath(filename).suffix.lower()
    if suffix not in WRITERS:
        raise Malformed(f"End the file's name in one of {', '.join(WRITERS)} to choose its format.")
    return WRITERS[suffix](monsters)
