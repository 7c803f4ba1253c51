"""What the reader made of a module, as a record to store."""

from functools import cache

from adventures.editing import rewriting
from adventures.importing import starter
from adventures.importing.records import (
    AdventureRecord,
    PictureRecord,
    SectionRecord,
    TableRecord,
)
from adventures.limits import ROOM_KEY
from adventures.room import Contents, Room, Tie, Ties
from readers import images
from readers.modules import Adventure, Answer, Doubt, KeyedRoom, Section, Table
from readers.modules.prose import doubt_id
from rules import limits
from rules.exploring import places
from rules.exploring.tables import TableRow
from rules.origins import with_new_origin


def record_of(read: Adventure) -> AdventureRecord:
    headings = {section.title for section in read.sections if section.rooms}
    sections = [_section(section, headings) for section in read.sections] or [SectionRecord()]
    _assign_wandering(sections)
    title = read.title[: limits.NAME] or "An adventure"
    return AdventureRecord(title, sections, _with_whole_title(read.title, read.notes))


def _assign_wandering(sections: list[SectionRecord]) -> None:
    """Its own first table; else one of its kind that stands above it alone, or the nearest."""
    start = 0
    for section in sections:
        own = (start + at for at, table in enumerate(section.tables) if table.wandering)
        section.wandering = next(own, None)
        start += len(section.tables)
    tables = [table for section in sections for table in section.tables]
    shared = [
        (at, own.wandering, _serves(tables[own.wandering], own))
        for at, own in enumerate(sections)
        if own.wandering is not None
    ]
    general = None
    for at, section in enumerate(sections):
        if section.wandering is not None:
            general = general if section.rooms else section.wandering
            continue
        kind = places.kind_of(section.title, section.kind)
        # A table of one row is a lair's own patrol, and is borrowed last.
        alike = [
            (len(tables[table].rows) == 1, table != general, abs(own - at), table)
            for own, table, its in shared
            if its == kind
        ]
        section.wandering = min(alike)[-1] if alike else None


def _serves(table: TableRecord, section: SectionRecord) -> places.Kind:
    return places.served_by(table.title, table.chance, section.title, section.kind)


def starter_record() -> AdventureRecord:
    record = record_of(starter.adventure())
    record.pictures = [PictureRecord("Map", _starter_map(), starter.floor_plan())]
    record.sections[0].map, record.routes = 0, starter.ROUTES
    for room in record.rooms:
        # No file of it is kept, so it has no printed page.
        room.pin, room.frames = starter.PINS.get(room.key), ()
    return record


@cache
def _starter_map() -> bytes:
    return images.encode(starter.map_picture())


def room_of(room: KeyedRoom) -> Room:
    monsters = tuple(Tie(with_new_origin(met.group), met.words) for met in room.monsters)
    treasure = tuple(Tie(with_new_origin(found.find), found.words) for found in room.finds)
    whole = Room(
        key=room.key[:ROOM_KEY],
        also=tuple(key[:ROOM_KEY] for key in room.also),
        title=room.title,
        text=room.text,
        ties=Ties(monsters, treasure),
        doubts=room.doubts + _about_statistics(room),
        line=room.line,
        frames=room.frames,
        contents=Contents(tuple(tie.read for tie in monsters), tuple(tie.read for tie in treasure)),
    )
    text = _with_whole_title(room.title, room.text)
    return rewriting.edited(whole, room.title[: limits.NAME], text, None)


def _about_statistics(room: KeyedRoom) -> tuple[Doubt, ...]:
    """With the monsters whose statistics the module does not print."""
    doubts = []
    for met in room.monsters:
        cautions = [doubt.text for doubt in met.reading.doubts]
        cautions += ["The statistics are the roster's."] if met.stats == "roster" else []
        for caution in cautions:
            question = f"{met.reading.monster.name}: {caution}"
            name = doubt_id(question, met.reading.monster.source)
            doubts.append(Doubt(name, "contents", question, (Answer("y", "Checked"),), met.words))
    return tuple(doubts)


def _section(section: Section, headings: set[str]) -> SectionRecord:
    title, rooms = section.title[: limits.NAME], [room_of(room) for room in section.rooms]
    inherited = None if places.named_in(title) else places.kind_under(title, section.above)
    # Journeys go by their ends' names, so two places must not come to share one.
    if rooms and (name := places.name_in(title)) not in headings:
        title = name
        headings.add(name)
    keyed = [(room.key, room.title) for room in rooms]
    for at, start in places.runs_within(title, places.kind_of(title, inherited), keyed).items():
        rooms[at].place = start
    return SectionRecord(
        title,
        _with_whole_title(section.title, section.notes),
        rooms=rooms,
        kind=inherited,
        tables=[_table(table) for table in section.tables],
    )


def _table(table: Table) -> TableRecord:
    rows = tuple(
        TableRow(
            row.low,
            row.high,
            " ".join(row.text.split()),
            tuple(monster.group for monster in row.monsters),
            row.roll_on[: limits.NAME],
        )
        for row in table.rows
    )
    title = table.title[: limits.NAME] or ("Wandering monsters" if table.wandering else "A table")
    return TableRecord(title, table.die, rows, table.wandering, table.chance, table.warnings)


def _with_whole_title(title: str, text: str) -> str:
    """A title that has to be cut short opens the text, so that no word is lost."""
    return f"{title}\n\n{text}".strip() if len(title) > limits.NAME else text
