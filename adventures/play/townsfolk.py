"""What people tell the party, and what they are called."""

from django.db import transaction

from adventures.limits import ADVENTURE_TEXT
from adventures.models import KeyedRoom, RollTable
from adventures.play import showing
from campaigns import log
from campaigns.history import steps
from rules import dice
from rules.errors import Illegal
from rules.events.expedition import TableRolled
from rules.exploring import places
from rules.exploring.tables import row_for

_MOST_ROLLS = 200


def rumours(adventure_id: int) -> int | None:
    """The id of the adventure's first table of rumours."""
    tables = RollTable.objects.filter(section__adventure=adventure_id).values_list("pk", "title")
    return next((pk for pk, title in tables if places.is_rumours(title)), None)


def roll_rumour(table: RollTable) -> str:
    """One that has been heard is rolled again, while any has not."""
    roller, unheard = dice.fair(), [row for row in table.rows if row.low not in table.heard]
    for _ in range(_MOST_ROLLS):
        rolled = table.die.roll(roller)
        row = row_for(table.rows, rolled.total)
        if row in unheard or not unheard:
            break
    rumour = TableRolled(table.title, rolled, row.text if row else "")
    return log.tell(table.section.adventure.campaign, rumour, secret=True)


@transaction.atomic
def tell_rumour(table: RollTable, number: int) -> None:
    row = row_for(table.rows, number)
    if row is None or not (told := places.as_told(row.text)):
        raise Illegal("That rumour is no longer in the table. Roll another.")
    steps.label("Telling a rumour")
    showing.passage(table.section.adventure.campaign, told)
    if row.low not in table.heard:
        table.heard = (*table.heard, row.low)
        table.save(update_fields=["heard"])


def name(room: KeyedRoom, who: str, called: str) -> str:
    line = f"{who}: {called}" if who else called
    room.note = f"{room.note}\n{line}".strip()
    if len(room.note) > ADVENTURE_TEXT:
        raise Illegal("Your note on this room is full. Shorten it first.")
    steps.label(f"Naming {called}")
    room.save(update_fields=["note"])
    return f"{called} is in your note on this room."
