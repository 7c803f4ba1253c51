"""Watabou's One Page Dungeon: rectangles of floor, doors that take a square each, and notes."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from textwrap import shorten
from typing import Annotated, Any

from msgspec import Meta, Struct, convert
from msgspec.structs import replace

from readers.generators.grid import (
    STEPS,
    Chamber,
    Doorway,
    Grid,
    Look,
    Square,
    check_size,
    plain,
    polygon,
)
from readers.generators.watabou_loot import loot_in
from readers.modules import Adventure, KeyedRoom, Section, Words, read_room
from readers.modules.limits import DUNGEON_SIDE, ROOMS, check_rooms
from rules import limits
from rules.errors import Malformed
from rules.monsters.stats import Monster

_FAR = 100_000
_Whole = Annotated[int, Meta(ge=-_FAR, le=_FAR)]
_Real = Annotated[float, Meta(ge=-_FAR, le=_FAR)]
_Length = Annotated[int, Meta(ge=1, le=_FAR)]
# By a door's type.
_DOORS: dict[int, tuple[Look, str]] = {
    0: ("open", "an opening"),
    1: ("door", "a door"),
    2: ("arch", "an archway"),
    3: ("stairs", "stairs to the outside"),
    4: ("bars", "a portcullis"),
    5: ("locked", "a locked door"),
    6: ("secret", "a secret door"),
    7: ("locked", "a barred door"),
    8: ("stairs", "stairs down"),
    9: ("stairs", "steps"),
}
_COMPASS = dict(zip(STEPS, ("east", "south", "west", "north"), strict=True))


_PAST_THE_SUBJECT = re.compile(
    r"[.\n]|,(?! \w+ly\b)| (?:on|in|into|with|at|by|under|hidden|holds|contains|is|are|lies?)\b"
)
_LONGEST_TITLE = 48


class _Spot(Struct):
    x: _Real
    y: _Real

    @property
    def square(self) -> Square:
        return math.floor(self.x), math.floor(self.y)


class _Rect(Struct):
    x: _Whole
    y: _Whole
    w: _Length
    h: _Length
    rotunda: bool = False


class _Door(_Spot):
    dir: _Spot
    type: int = 1

    @property
    def step(self) -> Square:
        return (1 if self.dir.x > 0 else -1, 0) if self.dir.x else (0, 1 if self.dir.y > 0 else -1)

    @property
    def kind(self) -> tuple[Look, str]:
        return _DOORS.get(self.type, _DOORS[1])


class _Note(Struct):
    text: str = ""
    ref: str | int = ""
    pos: _Spot | None = None


class _File(Struct):
    rects: Annotated[list[_Rect], Meta(max_length=limits.MAP_SHAPES + limits.MAP_DOORS)]
    title: str | None = None
    story: str | None = None
    doors: Annotated[list[_Door], Meta(max_length=limits.MAP_DOORS)] = []
    notes: Annotated[list[_Note], Meta(max_length=ROOMS)] = []
    columns: Annotated[list[_Spot], Meta(max_length=DUNGEON_SIDE**2)] = []
    water: Annotated[list[_Spot], Meta(max_length=DUNGEON_SIDE**2)] = []


def read(decoded: Any, roster: Sequence[Monster]) -> tuple[Adventure, Grid]:
    file = convert(decoded, _File, strict=False)
    doors = {door.square: door for door in file.doors}
    floors = _floors(file.rects, doors)
    owners = {square: at for at, floor in enumerate(floors) for square in floor.squares}
    texts: defaultdict[str, list[str]] = defaultdict(list)
    for note in _keyed(file.notes) or _numbered(floors):
        at = owners.get(note.pos.square) if note.pos else None
        # A second note on a floor joins the first.
        key = (floors[at].key if at is not None else "") or str(note.ref)
        if at is not None and key not in texts:
            floors[at] = floors[at]._replace(key=key)
        texts[key].append(plain(note.text))
    check_rooms(len(texts))
    for floor in floors:
        if floor.key:
            texts[floor.key].append(_ways_out(floor, doors))
    rooms = tuple(
        _room(key, "\n\n".join(filter(None, paragraphs)), roster)
        for key, paragraphs in texts.items()
    )
    grid = Grid(
        floors,
        doorways={at: Doorway(door.step, door.kind[0]) for at, door in doors.items()},
        water={spot.square for spot in file.water},
        columns=[(spot.x, spot.y) for spot in file.columns],
    )
    sections = (Section(rooms=rooms),) if rooms else ()
    return Adventure(plain(file.title or ""), plain(file.story or ""), sections), grid


def _room(key: str, text: str, roster: Sequence[Monster]) -> KeyedRoom:
    room = read_room(text, roster, key=key)
    taken = [found.words for found in room.finds if found.words]
    more = (
        found
        for found in loot_in(room.text)
        if not any(found.words and _overlap(found.words, words) for words in taken)
    )
    return replace(room, title=_title(text), finds=(*room.finds, *more))


def _title(text: str) -> str:
    """What its note begins with: "A trunk" of "A trunk holds a chainmail"."""
    subject = "" if text.startswith("**") else _PAST_THE_SUBJECT.split(text)[0]
    return shorten(subject, _LONGEST_TITLE, placeholder="…")


def _overlap(a: Words, b: Words) -> bool:
    return a.paragraph == b.paragraph and a.start < b.end and b.start < a.end


def _floors(rects: list[_Rect], doors: dict[Square, _Door]) -> list[Chamber]:
    rects = [rect for rect in rects if rect.w * rect.h > 1 or (rect.x, rect.y) not in doors]
    if not rects:
        raise Malformed("That Watabou dungeon has no rooms.")
    check_size(
        max(rect.x + rect.w for rect in rects) - min(rect.x for rect in rects),
        max(rect.y + rect.h for rect in rects) - min(rect.y for rect in rects),
    )
    if sum(rect.w * rect.h for rect in rects) > DUNGEON_SIDE**2:
        raise Malformed("That Watabou dungeon is damaged: its rooms lie on top of each other.")
    return [
        Chamber(
            "",
            frozenset(product(range(x, x + rect.w), range(y, y + rect.h))),
            # A rotunda is just wide enough to meet both posts of its doors.
            polygon((x + rect.w / 2, y + rect.h / 2), math.hypot(min(rect.w, rect.h), 1) / 2)
            if rect.rotunda
            else (),
        )
        for rect in rects
        for x, y in [(rect.x, rect.y)]
    ]


def _keyed(notes: list[_Note]) -> list[_Note]:
    """In the order of their keys. One that has none gets the next number."""
    refs = [plain(str(note.ref))[:8] for note in notes]
    spare = max((int(ref) for ref in refs if ref.isdecimal()), default=0)
    keyed = [
        _Note(note.text, ref or str(spare := spare + 1), note.pos)
        for note, ref in zip(notes, refs, strict=True)
    ]
    return sorted(keyed, key=lambda note: str(note.ref).rjust(9))


def _numbered(floors: list[Chamber]) -> list[_Note]:
    """For a dungeon with no notes: whatever is wider than a corridor is a room."""
    wide = (
        (x, y)
        for floor in floors
        for x, y in [min(floor.squares)]
        if (x + 1, y + 1) in floor.squares
    )
    return [_Note("", number, _Spot(*corner)) for number, corner in enumerate(wide, 1)]


def _ways_out(floor: Chamber, doors: dict[Square, _Door]) -> str:
    ways = [
        f"{doors[near].kind[1]} ({side})"
        for (across, down), side in _COMPASS.items()
        for x, y in sorted(floor.squares)
        if (near := (x + across, y + down)) in doors
    ]
    return f"**Ways out:** {', '.join(ways)}." if ways else ""
