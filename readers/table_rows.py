"""A table's rows as they are typed, a line each."""

import re
from collections.abc import Sequence
from itertools import pairwise

from readers.statlines.reading import quoted
from rules.errors import Malformed
from rules.exploring.tables import TableRow

_LINE = re.compile(r"(-?\d{1,7})(?: ?[-–—] ?(-?\d{1,7}))?(?:[.:)]|(?= )|$) ?(.*)")


def write_rows(rows: Sequence[TableRow]) -> str:
    return "\n".join(f"{row.span}. {row.text}" for row in rows)


def read_rows(typed: str) -> list[TableRow]:
    """Lines such as "1-2. 1d6 goblins". On a d100, "00" is 100."""
    rows: list[TableRow] = []
    for line in filter(None, (" ".join(line.split()) for line in typed.splitlines())):
        found = _LINE.fullmatch(line)
        if not found:
            raise Malformed(f"{quoted(line)} has no number. Begin each line like “3.” or “1-2.”")
        low, high = (100 if end == "00" else int(end) for end in (found[1], found[2] or found[1]))
        if low > high:
            raise Malformed(f"The range {low}-{high} runs backwards. Write it {high}-{low}.")
        rows.append(TableRow(low, high, found[3]))
    if not rows:
        raise Malformed("Type a row on each line, like “1-2. 1d6 goblins”.")
    rows.sort(key=lambda row: row.low)
    for before, row in pairwise(rows):
        if row.low <= before.high:
            raise Malformed(f"Two rows have the number {row.low}. Give each its own.")
    return rows
