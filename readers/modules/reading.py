"""A module's text as an adventure, and one room's text as a room."""

import re
from collections.abc import Collection, Iterable
from itertools import pairwise

from msgspec.structs import replace

from readers.modules import limits, pages, sections, tables, titles
from readers.modules.outline import outline
from readers.modules.printed import Document
from readers.modules.stocking import Stocker, stat_lines
from readers.modules.treasure import read_treasure
from readers.modules.values import Adventure, KeyedRoom, Section, Table
from rules.errors import Malformed
from rules.monsters.stats import Monster

_NO_KEY = (
    "No rooms were found. Each must begin a line with its number, like “1. Guard room:”. "
    "Or start an empty adventure, and type them in."
)
# A module that has stat lines in this share of its rooms prints them wherever monsters are.
_THOROUGH, _FEWEST_TO_TELL = 0.4, 12


def read_adventure(
    source: str | Document,
    roster: Iterable[Monster] = (),
    *,
    title: str = "",
    without: Collection[int] = (),
) -> Adventure:
    """`title` is for a text that has none. `without` are pages to leave out, from 1."""
    if isinstance(source, str):
        limits.check_length(source)
        count = source.removesuffix("\f").count("\f") + 1
    else:
        count = len(source.pages)
    limits.check_pages(count)
    lines, heads = pages.lines_of(source, without)
    found = outline(lines)
    if not found.entries:
        raise Malformed(_NO_KEY)
    limits.check_rooms(len(found.entries))
    bare = sections.cut(found)
    notes = "\n\n".join(
        filter(None, [bare.notes, f"Running heads: {'; '.join(heads)}" if heads else ""])
    )
    warnings: tuple[str, ...] = (
        () if found.entries[0].item.key else ("No room has a number, so headings were taken.",)
    )
    if isinstance(source, Document):
        warnings += source.warnings
    bare = replace(bare, title=bare.title or title, notes=notes, warnings=warnings, pages=count)
    return _stocked(bare, roster)


def _stocked(bare: Adventure, roster: Iterable[Monster]) -> Adventure:
    texts = [(bare.notes, ""), *((section.notes, "") for section in bare.sections)]
    texts += [(room.text, room.title) for room in bare.rooms]
    texts += [(row.text, "") for table in bare.tables for row in table.rows]
    own = {text: stat_lines(*text) for text in texts}
    stocker = Stocker([reading for readings in own.values() for reading in readings], (), roster)
    with_stats = sum(bool(own[room.text, room.title]) for room in bare.rooms)
    strict = with_stats >= max(_FEWEST_TO_TELL, _THOROUGH * len(bare.rooms))
    names = [table.title for table in bare.tables if table.title]

    def room_of(room: KeyedRoom) -> KeyedRoom:
        lines = own[room.text, room.title]
        monsters = stocker.occupants(room.text, room.title, lines, strict=strict)
        return replace(room, monsters=monsters, treasure=read_treasure(room.text))

    def table_of(table: Table) -> Table:
        table = tables.linked(table, names)
        if not table.wandering:
            return table
        rows = (
            row
            if row.roll_on
            else replace(
                row, monsters=stocker.occupants(row.text, "", own[row.text, ""], listed=True)
            )
            for row in table.rows
        )
        return replace(table, rows=tuple(rows))

    def section_of(section: Section) -> Section:
        rooms = _with_gaps_marked([room_of(room) for room in section.rooms])
        chance = tables.chance_among(section.notes)
        own = [replace(t, chance=t.chance or chance) if t.wandering else t for t in section.tables]
        return replace(section, rooms=rooms, tables=tuple(map(table_of, own)))

    return replace(bare, sections=tuple(map(section_of, bare.sections)))


def _with_gaps_marked(rooms: list[KeyedRoom]) -> tuple[KeyedRoom, ...]:
    """A room that was missed is in the text of the one before."""
    known = {re.sub(r"(?<=\d)\D+$", "", key) for room in rooms for key in (room.key, *room.also)}
    for at, (room, after) in enumerate(pairwise(rooms)):
        if room.key.isdigit() and after.key.isdigit() and len(after.key) < 4:
            missing = [
                str(n) for n in range(int(room.key) + 1, int(after.key)) if str(n) not in known
            ]
            if missing:
                warning = f"No room {missing[0]} was found. If it is in this text, split it off."
                rooms[at] = replace(room, warnings=(*room.warnings, warning))
    return tuple(rooms)


def read_room(
    text: str,
    roster: Iterable[Monster] = (),
    elsewhere: Iterable[Monster] = (),
    *,
    key: str = "",
    title: str = "",
) -> KeyedRoom:
    """With no `key`, a text that begins like "3. Hall:" gives its own."""
    text = text.strip()
    if not key and (keyed := re.match(r"([A-Z]?\d{1,3}[a-z]?)[.:)] +", text)):
        key, (title, text) = keyed[1], titles.split(text[keyed.end() :])
    monsters = Stocker((), elsewhere, roster).occupants(text, title, stat_lines(text, title))
    return KeyedRoom(key, title, text, monsters, read_treasure(text))
