"""Adventures as modules print them. docs/reading-modules.md has the layouts and a map of this."""

from readers.modules.answers import Lessons, answered
from readers.modules.places import TITLE, Frame, LineId, PageLine, Words
from readers.modules.reading import read_adventure, read_room
from readers.modules.treasure import read_list, read_treasure
from readers.modules.values import (
    Action,
    AddMonster,
    AddTreasure,
    Adventure,
    Answer,
    Doubt,
    Found,
    KeyedRoom,
    MakeKey,
    NoRoom,
    Occupant,
    RemoveMonster,
    RemoveTreasure,
    Row,
    Section,
    Stats,
    Table,
)

__all__ = [
    "TITLE",
    "Action",
    "AddMonster",
    "AddTreasure",
    "Adventure",
    "Answer",
    "Doubt",
    "Found",
    "Frame",
    "KeyedRoom",
    "Lessons",
    "LineId",
    "MakeKey",
    "NoRoom",
    "Occupant",
    "PageLine",
    "RemoveMonster",
    "RemoveTreasure",
    "Row",
    "Section",
    "Stats",
    "Table",
    "Words",
    "answered",
    "read_adventure",
    "read_list",
    "read_room",
    "read_treasure",
]
