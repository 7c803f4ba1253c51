"""Adventures as modules print them. docs/reading-modules.md has the layouts and a map of this."""

from readers.modules.reading import read_adventure, read_room
from readers.modules.treasure import read_list, read_treasure
from readers.modules.values import (
    Adventure,
    KeyedRoom,
    Occupant,
    Row,
    Section,
    Stats,
    Table,
)

__all__ = [
    "Adventure",
    "KeyedRoom",
    "Occupant",
    "Row",
    "Section",
    "Stats",
    "Table",
    "read_adventure",
    "read_list",
    "read_room",
    "read_treasure",
]
