"""A module's text as an adventure, and one room's text as a room."""

import re
from collections.abc import Iterable

from rules import statlines
from rules.adventures.treasure import read_treasure
from rules.adventures.values import Adventure, KeyedRoom, Occupant, Section
from rules.errors import Malformed
from rules.monsters import Monster


def read_adventure(text: str, roster: Iterable[Monster] = (), *, title: str = "") -> Adventure:
    notes, *parts = re.split(r"(?m)^(?:#+ )?(\d{1,3}[a-z]?)\. ([^\n:]{0,60})[:\n]", text)
    if not parts:
        raise Malformed("No keyed room was found. Begin each with its number, like “1. Hall:”.")
    rooms = [
        read_room(parts[i + 2], key=parts[i], title=parts[i + 1]) for i in range(0, len(parts), 3)
    ]
    return Adventure(title, notes.strip(), (Section(rooms=tuple(rooms)),))


def read_room(
    text: str,
    roster: Iterable[Monster] = (),
    elsewhere: Iterable[Monster] = (),
    *,
    key: str = "",
    title: str = "",
) -> KeyedRoom:
    try:
        monsters = tuple(Occupant(reading) for reading in statlines.read(text))
    except Malformed:
        monsters = ()
    return KeyedRoom(key, title, text.strip(), monsters, read_treasure(text))
