"""Plain stat lines or blocks."""

import re
from collections.abc import Iterator, Sequence

from readers import statlines
from readers.rosters import columns, csvfile
from readers.rosters.rows import Contents, Pause, Row, decode, row_of
from readers.statlines import Direction, Reading
from readers.statlines.reading import quoted
from rules import limits
from rules.monsters.stats import Monster


def read(data: bytes, ac: Direction | None, pause: Pause) -> Contents:
    text = decode(data)
    # Spreadsheets save tab-separated tables as .txt.
    if not columns.lacking(csvfile.headings_found(text, "\t")):
        return csvfile.read(data, ac, pause)
    readings = read_lines(text, ac)
    rows = [(reading.line, _row(reading)) for reading in readings] + list(
        _stray_lines(text, readings)
    )
    in_order = [row for _, row in sorted(rows, key=lambda pair: pair[0])]
    return Contents(in_order, _silent_on([reading.monster for reading in readings]))


def _silent_on(monsters: list[Monster]) -> frozenset[str]:
    """Bare stat lines are like a table with no column for notes: the roster keeps its own."""
    if any(monster.notes for monster in monsters):
        return frozenset()
    has_powers = any(monster.powers for monster in monsters)
    return frozenset({"notes"} if has_powers else {"notes", "powers"})


def read_lines(text: str, ac: Direction | None) -> list[Reading]:
    return statlines.read(text, ac, longest=limits.ROSTER_FILE_BYTES, most=limits.ROSTER_FILE_ROWS)


def _row(reading: Reading) -> Row:
    unreadable = not reading.absent.get("attacks", "No attack").startswith("No attack")
    needs = ("name", "ac", "hd", "hp", *["attacks"] * unreadable)
    return row_of(f"line {reading.line}", reading, needs=needs)


def _stray_lines(text: str, readings: list[Reading]) -> Iterator[tuple[int, Row]]:
    """In a list with a monster on every line, a line without one is a mistake, not prose."""
    taken = {reading.line for reading in readings}
    if any("\n" in reading.monster.source for reading in readings):
        return
    strays = 0
    for number, line in enumerate(re.split(r"\r\n?|\n", text), start=1):
        line = line.strip()
        is_title = line.startswith("#") or line.endswith(":") or number < readings[0].line
        if number not in taken and re.search(r"\w", line) and not is_title:
            yield number, Row(f"line {number}", "", problem=f"{quoted(line)} is not a stat line.")
            strays += 1
            if strays > limits.ROSTER_FILE_ROWS:
                return


def write(monsters: Sequence[Monster]) -> bytes:
    return "".join(f"{statlines.format_monster(monster)}\n" for monster in monsters).encode()
