"""The row that was last rolled on a table, drawn above it so that it can be played from there."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from adventures import prose
from adventures.models import RollTable
from adventures.stat_lines import Offer
from campaigns import log
from rules import events
from rules.events.expedition import TableRolled
from rules.exploring.tables import TableRow

# It stays for as long as its roll is among this many lines of the log.
_LINES = 8


class Rolled(NamedTuple):
    total: int
    html: SafeString
    # Its monsters whose statistics stand elsewhere.
    named: list[Offer]
    # Whether the row is this table's own.
    own: bool


def of(table: RollTable) -> Rolled | None:
    adventure = table.section.adventure
    for line in log.latest(adventure.campaign, _LINES, for_gm=True):
        happened = events.load(line.stored) if line.stored else []
        rolls = [event for event in happened if isinstance(event, TableRolled)]
        if rolls and rolls[0].table == table.title and rolls[-1].text:
            # The table may have sent the roller on to another.
            last = rolls[-1]
            rows = (row for end in adventure.tables.filter(title=last.table) for row in end.rows)
            row = next((row for row in rows if row.text == last.text), None)
            return _drawn(row, last.roll.total, table) if row else None
    return None


def _drawn(row: TableRow, total: int, table: RollTable) -> Rolled:
    [html] = prose.each([row], table.section)
    adventure_id = table.section.adventure_id
    named = [group for group in row.monsters if Offer(group, adventure_id).signed not in html]
    return Rolled(total, html, [Offer(group) for group in named], row in table.rows)
