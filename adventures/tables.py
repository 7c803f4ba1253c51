"""Rolling on an adventure's tables, and rewriting them."""

from collections.abc import Sequence

from django.db import transaction

from adventures.models import RollTable, Section
from rules.dice import Dice, Roller
from rules.events.expedition import TableRolled
from rules.exploring.pace import Chance
from rules.exploring.tables import TableRow, row_for

# Tables can send the roller to each other in a circle.
_MOST_HOPS = 5


def roll(table: RollTable, roller: Roller) -> tuple[TableRow | None, list[TableRolled]]:
    """The row that comes up, after any that say to roll on another table."""
    rolls = []
    for _ in range(_MOST_HOPS):
        rolled = table.die.roll(roller)
        row = row_for(table.rows, rolled.total)
        rolls.append(TableRolled(table.title, rolled, row.text if row else ""))
        other = _named(table.section, row.roll_on) if row and row.roll_on else None
        if other is None:
            break
        table = other
    return row, rolls


def _named(section: Section, title: str) -> RollTable | None:
    own = section.tables.filter(title__iexact=title).first()
    return own or section.adventure.tables.filter(title__iexact=title).first()


@transaction.atomic
def rewrite(
    table: RollTable,
    title: str,
    die: Dice,
    rows: Sequence[TableRow],
    *,
    wandering: bool,
    chance: Chance | None,
) -> None:
    newly_wandering = wandering and not table.wandering
    heard = {row.text for row in table.rows if row.low in table.heard}
    table.heard = tuple(row.low for row in rows if row.text in heard)
    table.title, table.wandering, table.doubts = title, wandering, ()
    table.dice, table.entries, table.printed_chance = die, tuple(rows), chance
    table.save()
    if newly_wandering:
        Section.objects.filter(pk=table.section_id, wandering=None).update(wandering=table)
    elif not wandering:
        Section.objects.filter(wandering=table).update(wandering=None)
