"""An outline as sections of rooms and tables, with every other line kept as notes."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import groupby

from msgspec.structs import replace

from readers.modules import rows, tables, titles
from readers.modules.frames import frames_of
from readers.modules.headings import GUESSED, Heading
from readers.modules.listings import Listing
from readers.modules.outline import Entry, Outline
from readers.modules.paragraphs import rejoin
from readers.modules.places import LineId
from readers.modules.values import Adventure, Doubt, KeyedRoom, Section, Table

_TITLE_LINES = 12
_LABEL = 12
_NO_TITLE = re.compile(r"(?i)introduction|background|contents|map|(?:room |encounter )?key")


def cut(found: Outline) -> Adventure:
    """Its rooms and rows have their text, and no monsters or treasure yet."""
    starts = _starts(found) or {0: ""}
    lines = list(starts)
    rooms: list[list[KeyedRoom]] = [[] for _ in starts]
    listed: list[list[Table]] = [[] for _ in starts]

    def section_at(line: int) -> int:
        return max(0, bisect_right(lines, line) - 1)

    used: set[int] = set()
    for entry in found.entries:
        room = _room(found, entry)
        rooms[section_at(entry.item.line)].append(room)
        listed[section_at(entry.item.line)] += _in_prose(room.text, room.page, str(room.title))
        used.update(range(entry.item.line, entry.end))
    in_rooms = set(used)
    for listing in found.listings:
        listed[section_at(listing.first)].append(
            _table(found, listing, in_a_room=listing.first in in_rooms)
        )
        # The headings of a table with bars are words of the module too.
        own = range(listing.first, listing.end)
        used.update({*own} - {own[at] for at in rows.heads([found.lines[n].text for n in own])})
    notes = [
        rejoin([_as_note(found, at) if at not in used else "" for at in range(start, end)])
        for start, end in zip([0, *lines], [*lines, len(found.lines)], strict=True)
    ]
    last = max((entry.end for entry in found.entries), default=0)
    for at, text in enumerate(notes):
        listed[max(0, at - 1)] += _in_prose(text, found.lines[lines[max(0, at - 1)]].page, "")
    for at, text in enumerate(notes[1:]):
        if not any(table.wandering for table in listed[at]):
            listed[at] += tables.in_a_sentence(text, found.lines[lines[at]].page)
    chapters = _chapters(found)
    if len(starts) == 1 and not any(table.wandering for table in listed[0]):
        listed[0] += tables.in_a_sentence(notes[0], found.lines[0].page)
    sections = [
        Section(
            title,
            text,
            tuple(its_rooms),
            tuple(its_tables),
            found.lines[line].page,
            chapters.get(its_rooms[0].line, ()) if its_rooms else (),
        )
        for (line, title), text, its_rooms, its_tables in zip(
            starts.items(), notes[1:], rooms, listed, strict=True
        )
    ]
    # What follows the last room, such as a bestiary, is the whole adventure's.
    after = rejoin(
        [_as_note(found, at) if at not in used else "" for at in range(last, len(found.lines))]
    )
    sections[-1] = replace(sections[-1], notes=sections[-1].notes.removesuffix(after).strip())
    stretches = groupby(range(len(found.lines)), key=used.__contains__)
    return Adventure(
        _title(found),
        f"{notes[0]}\n\n{after}".strip(),
        tuple(section for section in sections if section.rooms or section.tables),
        doubts=_once_each(
            doubt for at, doubt in sorted(found.doubts.items()) if at not in in_rooms
        ),
        loose=tuple(
            frame
            for is_used, stretch in stretches
            if not is_used
            for frame in frames_of(found.lines[at] for at in stretch)
        ),
    )


def _once_each(doubts: Iterable[Doubt]) -> tuple[Doubt, ...]:
    return tuple({doubt.id: doubt for doubt in doubts}.values())


def _as_note(found: Outline, at: int) -> str:
    text, heading = found.lines[at].text, found.headings.get(at)
    return f"### {heading.title}" if heading and heading.level == GUESSED else text


def _title(found: Outline) -> str:
    first = found.entries[0].item.line if found.entries else len(found.lines)
    early = [(heading.level, at) for at, heading in found.headings.items() if at < first]
    early = [pair for pair in early if pair[0] == 1 or pair[1] < _TITLE_LINES]
    early = [pair for pair in early if not _NO_TITLE.fullmatch(found.headings[pair[1]].title)]
    of_tables = {listing.start for listing in found.listings}
    best = min((pair for pair in early if pair[1] not in of_tables), default=None)
    return titles.tidy(found.headings[best[1]].title) if best else ""


def _starts(found: Outline) -> dict[int, str]:
    """The title of each section, by its first line."""
    of_tables = {listing.start for listing in found.listings}
    starts: dict[int, str] = {}
    end = 0
    for entry in found.entries:
        between = [at for at in range(end, entry.item.line) if at in found.headings]
        between = [at for at in between if at not in of_tables]
        if between:
            title = titles.tidy(
                min((found.headings[at] for at in between[::-1]), key=_is_guessed).title
            )
            starts[between[0] if starts else between[-1]] = title
        elif entry.restarts or not starts:
            starts[entry.item.line] = f"Part {len(starts) + 1}" if starts else ""
        end = entry.end
    return starts


def _chapters(found: Outline) -> dict[LineId | None, tuple[str, ...]]:
    """The marked headings that each room stands under, by its line. The module's title is none."""
    title, rooms = _title(found), {entry.item.line for entry in found.entries}
    open_: dict[int, str] = {}
    under: dict[LineId | None, tuple[str, ...]] = {}
    for at in sorted({*rooms, *found.headings}):
        if at in rooms:
            under[found.lines[at].id] = tuple(name for name in open_.values() if name != title)
        elif (heading := found.headings[at]).level != GUESSED:
            open_ = {level: name for level, name in open_.items() if level < heading.level}
            open_[heading.level] = titles.tidy(heading.title)
    return under


def _is_guessed(heading: Heading) -> bool:
    return heading.level == GUESSED


def _room(found: Outline, entry: Entry) -> KeyedRoom:
    item = entry.item
    rest = [line.text for line in found.lines[item.line + 1 : entry.end]]
    if found.lines[item.line].text.startswith("> "):
        # A key in a frame is not to be read aloud.
        rest = [text.removeprefix("> ") for text in rest]
    if item.style == "heading" and item.rest.strip("# "):
        title, text = titles.tidy(item.rest.rstrip("# ")), rejoin(rest)
    else:
        title, text = titles.split(rejoin([item.rest, *rest]))
    own = range(item.line, entry.end)
    return KeyedRoom(
        item.key,
        title,
        text,
        doubts=_once_each(found.doubts[at] for at in own if at in found.doubts),
        also=item.also,
        line=found.lines[item.line].id,
        frames=frames_of(found.lines[item.line : entry.end]),
    )


def _table(found: Outline, listing: Listing, *, in_a_room: bool) -> Table:
    heading = found.headings.get(listing.start)
    title = titles.tidy(heading.title) if heading else ""
    lead = found.text(listing.start + bool(heading), listing.first)
    page = found.lines[listing.first].page
    table = tables.table(title, lead, listing.column, listing.rows, page, in_a_room=in_a_room)
    return replace(table, frames=frames_of(found.lines[listing.first : listing.end]))


def _in_prose(text: str, page: int, title: str) -> Iterator[Table]:
    """Those written in one line. The text keeps them too."""
    lines = list(filter(None, text.split("\n")))
    for at, line in enumerate(lines):
        if inside := rows.in_one_line(line, lines[at - 1][-200:] if at else ""):
            lead, printed = inside
            above = [] if len(lead) > _LABEL else lines[max(0, at - 2) : at]
            heads = [
                titles.tidy(line.lstrip("# "))
                for line in lines[max(0, at - 2) : at]
                if line[0] == "#"
            ]
            own = lead.strip() or " ".join(above[-1:])
            if lead.strip() and above and tables.is_only_a_title(above[-1]):
                # "Day:" under "Desert encounters".
                own = f"{titles.tidy(above[-1].lstrip('# '))}, {lead}"
            table = tables.table("", own, "", printed, page, in_a_room=bool(title))
            if heads and not table.title:
                table = tables.table(heads[-1], " ".join([*above, lead]), "", printed, page)
            yield table if table.title else replace(table, title=title)
