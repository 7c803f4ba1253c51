"""A table's rows: rolled on, and typed a line each."""

import re
from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from readers.statlines.reading import quoted
from rules.dice import Dice
from rules.errors import Malformed
from rules.monsters.stats import Group

_LINE = re.compile(r"(\d{1,7})(?: ?[-–—] ?(\d{1,7}))?(?:[.:)]|(?= )|$) ?(.*)")


class TableRow(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    low: int
    high: int
    text: str
    monsters: tuple[Group, ...] = ()
    # The title of the table that this row says to roll on.
    roll_on: str = ""

    @property
    def span(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}-{self.high}"


def row_for(rows: Sequence[TableRow], rolled: int) -> TableRow | None:
    return next((row for row in rows if row.low <= rolled <= row.high), None)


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
            raise Malformed(f"The range {low}-{high} runs backwards.")
        rows.append(TableRow(low, high, found[3]))
    if not rows:
        raise Malformed("Type a row on each line, like “1-2. 1d6 goblins”.")
    rows.sort(key=lambda row: row.low)
    for before, row in pairwise(rows):
        if row.low <= before.high:
            raise Malformed(f"Two rows have the number {row.low}.")
    return rows


def die_for(rows: Sequence[TableRow]) -> Dice:
    """The die that these rows are most likely meant for."""
    return Dice.from_range(rows[0].low, rows[-1].high).within_limits()
