"""A table's rows, and rolling on them."""

from collections.abc import Sequence

from msgspec import Struct

from rules.dice import D66, Dice
from rules.monsters.stats import Group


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


def is_d66(spans: Sequence[tuple[int, int]]) -> bool:
    """Whether rows run from 11 to 66, and begin and end only where two d6 can."""
    ends = [end for span in spans for end in span]
    return ends[:1] == [11] and ends[-1] == 66 and all(1 <= end % 10 <= 6 for end in ends)


def die_for(rows: Sequence[TableRow]) -> Dice:
    """The die that these rows are most likely meant for."""
    if is_d66([(row.low, row.high) for row in rows]):
        return D66
    return Dice.from_range(rows[0].low, rows[-1].high).within_limits()
