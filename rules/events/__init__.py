"""What happened, as data. `templates/events/` has the words for each kind, under its tag.

Each module is a family of events. A tag is stored, so it never changes.
"""

from msgspec import json

from rules.events.base import Happening
from rules.events.course import CourseEvent
from rules.events.expedition import ExpeditionEvent
from rules.events.fight import (
    Attacked,
    FightEvent,
    Fled,
    Joined,
    Lifted,
    MoraleChecked,
    Nerve,
    Noted,
    Placed,
    Regenerated,
    Reordered,
    Revealed,
    Rolled,
    RoundBegan,
    Skipped,
    Status,
    StatusChanged,
    Struck,
    Tried,
    Used,
    Waived,
)
from rules.events.loot import LootEvent
from rules.events.party import PartyEvent
from rules.events.table import TableEvent

__all__ = [
    "DECODER",
    "Attacked",
    "Event",
    "Fled",
    "Happening",
    "Joined",
    "Lifted",
    "MoraleChecked",
    "Nerve",
    "Noted",
    "Placed",
    "Regenerated",
    "Reordered",
    "Revealed",
    "Rolled",
    "RoundBegan",
    "Skipped",
    "Status",
    "StatusChanged",
    "Struck",
    "Tried",
    "Used",
    "Waived",
    "dump",
    "load",
]

Event = FightEvent | CourseEvent | PartyEvent | LootEvent | TableEvent | ExpeditionEvent
DECODER = json.Decoder(list[Event])


def dump(events: list[Event]) -> str:
    return json.encode(events).decode()


def load(text: str) -> list[Event]:
    return DECODER.decode(text)
