"""A module's text as an adventure, and one room's text as a room."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec.structs import replace

from readers.modules import limits, markdown, pages, sections, tables, titles
from readers.modules.aliases import with_their_headings
from readers.modules.answers import Lessons, answered
from readers.modules.hoards import treasure_in
from readers.modules.outline import outline
from readers.modules.places import PageLine, Words
from readers.modules.printed import Document
from readers.modules.prose import Prose, doubt_id
from readers.modules.stated import Stated
from readers.modules.stocking import Stocker, statistics_in_all
from readers.modules.values import Adventure, KeyedRoom, Section, Table
from readers.statlines.tidying import storable
from rules.errors import Malformed
from rules.monsters.stats import Monster

_ADVICE = "start an empty adventure, and type the rooms in."
_NO_TEXT = f"There is no text to read. Use another file, or {_ADVICE}"
_NO_KEY = (
    "No rooms were found. Each should begin a line with its number, like “1. Guard room:”. "
    f"Or {_ADVICE}"
)
_NO_NUMBERS = "No room has a number, so headings were taken."


def read_adventure(
    source: str | Document,
    roster: Iterable[Monster] = (),
    *,
    title: str = "",
    without: Collection[int] = (),
    lessons: Lessons | None = None,
) -> Adventure:
    """`title` is for a text that has none. `without` are pages to leave out, from 1."""
    if isinstance(source, str):
        limits.check_length(source)
        count = source.removesuffix("\f").count("\f") + 1
    else:
        count = len(source.pages)
    limits.check_pages(count)
    every, heads = pages.lines_of(source)
    lines = [line for line in every if line.page not in without]
    if not any(line.text for line in lines):
        raise Malformed(_NO_TEXT)
    lessons = lessons or Lessons()
    found = outline(lines, lessons)
    limits.check_rooms(len(found.entries))
    bare = sections.cut(found)
    notes = [bare.notes, f"Running heads: {'; '.join(heads)}" if heads else ""]
    if isinstance(source, str) and (links := markdown.addresses(source)):
        notes.append(storable(f"Links: {' '.join(links)}"))
    warnings = [] if bare.rooms else [_NO_KEY]
    if bare.rooms and not lessons.keys and not any(room.key for room in bare.rooms):
        warnings.append(_NO_NUMBERS)
    bare = replace(
        bare,
        title=(1 in without and _on_the_cover(every, lines, heads)) or bare.title or title,
        notes="\n\n".join(filter(None, notes)),
        warnings=(*warnings, *(source.warnings if isinstance(source, Document) else ())),
        pages=count,
        doubts=tuple(doubt for doubt in bare.doubts if doubt.id not in lessons.answers),
        lines=tuple(PageLine(line.id, line.text, line.box) for line in lines if line.text),
    )
    return _stocked(bare, roster, lines, lessons.answers)


def _on_the_cover(every: list[pages.Line], kept: list[pages.Line], heads: list[str]) -> str:
    """The title of a cover that was left out, unless a few pages were picked from a collection."""
    cover = [line for line in every if line.page == 1]
    title = sections.cut(outline(cover, Lessons())).title if cover else ""
    is_most = 2 * len(kept) > len(every)
    return title if is_most or any(head.startswith(title) for head in heads) else ""


def _stocked(
    bare: Adventure,
    roster: Iterable[Monster],
    lines: Sequence[pages.Line],
    answers: Mapping[str, str],
) -> Adventure:
    texts = [(bare.notes, ""), *((section.notes, "") for section in bare.sections)]
    texts += [(room.text, room.title) for room in bare.rooms]
    texts += [(row.text, "") for table in bare.tables for row in table.rows]
    prose = {text: Prose(*text) for text in texts}
    statistics = statistics_in_all(prose.values())
    own = {text: statistics[plain] for text, plain in prose.items()}
    for text in texts[: len(bare.sections) + 1]:
        own[text] = with_their_headings(prose[text], own[text])
    notes = [prose[text] for text in texts[: len(bare.sections) + 1]]
    stocker = Stocker([stated for some in own.values() for stated in some], (), roster, notes)
    in_rooms = [(room.key, (room.text, room.title)) for room in bare.rooms]
    in_notes = [stated for text in texts[: len(bare.sections) + 1] for stated in own[text]]
    # One that wanders alone may have a lair too.
    on_rows = (
        stated for table in bare.tables for row in table.rows for stated in own[row.text, ""]
    )
    in_notes += [stated for stated in on_rows if stated.reading.count.high == 1]
    stocker.survey([(key, prose[text], own[text]) for key, text in in_rooms], in_notes)
    names = [table.title for table in bare.tables if table.title]
    misread = {(line.page, line.number): line.unsure for line in lines if line.unsure}

    asked: Counter[str] = Counter()

    def room_of(room: KeyedRoom) -> KeyedRoom:
        text = room.text, room.title
        places = ((f.page, number) for f in room.frames for number in range(f.first, f.last + 1))
        unsure = {word for place in places for word in misread.get(place, ())} if misread else ()
        room = _filled(room, prose[text], own[text], stocker, unsure)
        return answered(_with_its_own_doubts(room, asked), answers)

    def table_of(table: Table) -> Table:
        table = tables.linked(table, names)
        if not table.wandering:
            return table
        rows = (
            row
            if row.roll_on
            else replace(row, monsters=stocker.on_a_row(prose[row.text, ""], own[row.text, ""]))
            for row in table.rows
        )
        return replace(table, rows=tuple(rows))

    usual_chance = tables.chance_among(bare.notes)

    def section_of(section: Section) -> Section:
        chance = tables.chance_among(section.notes) or usual_chance
        own = [tables.with_chance(t, chance) if t.wandering else t for t in section.tables]
        rooms = tuple(map(room_of, section.rooms))
        return replace(section, rooms=rooms, tables=tuple(map(table_of, own)))

    return replace(bare, sections=tuple(map(section_of, bare.sections)))


def _with_its_own_doubts(room: KeyedRoom, asked: Counter[str]) -> KeyedRoom:
    """A sentence that an earlier room has too is asked about anew. `asked` counts those rooms."""
    doubts = tuple(
        replace(doubt, id=doubt_id(doubt.id, str(asked[doubt.id]))) if asked[doubt.id] else doubt
        for doubt in room.doubts
    )
    asked.update({doubt.id for doubt in room.doubts if doubt.kind == "contents"})
    return replace(room, doubts=doubts)


def _filled(
    room: KeyedRoom,
    prose: Prose,
    own: list[Stated],
    stocker: Stocker,
    unsure: Collection[str] = (),
) -> KeyedRoom:
    monsters, of_monsters = stocker.in_a_room(prose, own, unsure)
    finds, of_treasure = treasure_in(prose, unsure)
    doubts = sorted([*of_monsters, *of_treasure], key=lambda doubt: doubt.words or Words(0, 0, 0))
    return replace(room, monsters=monsters, finds=finds, doubts=(*room.doubts, *doubts))


def read_room(
    text: str,
    roster: Iterable[Monster] = (),
    elsewhere: Iterable[Monster] = (),
    *,
    key: str = "",
    title: str = "",
    answers: Mapping[str, str] | None = None,
) -> KeyedRoom:
    """With no `key`, a text that begins like "3. Hall:" gives its own."""
    text = text.strip()
    if not key and (keyed := re.match(r"([A-Z]?\d{1,5}[a-z]?)[.:)] +", text)):
        key, (title, text) = keyed[1], titles.split(text[keyed.end() :])
    prose = Prose(text, title)
    own = statistics_in_all([prose])[prose]
    room = _filled(KeyedRoom(key, title, text), prose, own, Stocker(own, elsewhere, roster))
    return answered(room, answers or {})
