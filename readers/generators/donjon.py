"""donjon's random dungeon: a table of cells whose bits say what is there, and a list of rooms."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct, convert
from msgspec.structs import replace

from readers.generators import donjon_stock
from readers.generators.grid import (
    Chamber,
    Doorway,
    Grid,
    Look,
    Square,
    bounds,
    check_size,
    plain,
    polygon,
)
from readers.modules import Adventure, KeyedRoom, Row, Section, Table
from readers.modules.bestiary import Bestiary
from readers.modules.limits import check_rooms
from rules import limits
from rules.dice import Dice
from rules.errors import Malformed
from rules.monsters.stats import Monster

_Index = Annotated[int, Meta(ge=0, le=100_000)]
_Bits = Annotated[int, Meta(ge=0, lt=2**32)]
# A field's words, as one line or several.
_Said = str | list[str | None] | None
_STEPS = {"north": (0, -1), "south": (0, 1), "west": (-1, 0), "east": (1, 0)}
_LABELS = {"room_features": "Features", "monster": "Monster", "hidden_treasure": "Hidden treasure"}


class _CellBits(Struct):
    room: _Bits = 0x2
    corridor: _Bits = 0x4
    room_id: _Bits = 0xFFC0
    arch: _Bits = 0x10000
    door: _Bits = 0x20000
    locked: _Bits = 0x40000
    trapped: _Bits = 0x80000
    secret: _Bits = 0x100000
    portcullis: _Bits = 0x200000
    stair_down: _Bits = 0x400000
    stair_up: _Bits = 0x800000

    def look(self, cell: int) -> Look | None:
        looks: dict[Look, int] = {
            "secret": self.secret,
            "bars": self.portcullis,
            "trapped": self.trapped,
            "locked": self.locked,
            "door": self.door,
            "arch": self.arch,
        }
        return next((look for look, bit in looks.items() if cell & bit), None)


class _Door(Struct):
    type: str = "door"
    desc: str | None = None
    trap: _Said = None
    secret: _Said = None
    out_id: _Index | None = None


class _Contents(Struct):
    detail: dict[str, _Said] | None = None
    summary: str | None = None


class _Room(Struct):
    id: _Index
    shape: str | None = None
    polygon: Annotated[int, Meta(ge=0, le=limits.SHAPE_CORNERS)] | None = None
    doors: dict[str, list[_Door]] | None = None
    contents: _Contents | None = None


class _Mark(Struct):
    row: _Index
    col: _Index
    # Of stairs.
    dir: str = ""
    key: str = ""


class _Feature(Struct):
    detail: _Said = None
    summary: _Said = None
    marks: list[_Mark] = []


class _Settings(Struct):
    name: str = ""
    bleed: _Index = 0


class _File(Struct):
    rooms: list[_Room | None]
    settings: _Settings | None = None
    cells: list[list[_Bits]] = []
    cell_bit: _CellBits | None = None
    details: dict[str, _Said] | None = None
    corridor_features: dict[str, _Feature] | None = None
    stairs: list[_Mark] | None = None
    wandering_monsters: Annotated[dict[int, str], Meta(max_length=100)] | None = None


def read(decoded: Any, roster: Sequence[Monster]) -> tuple[Adventure, Grid]:
    file = convert(decoded, _File, strict=False, str_keys=True)
    listed = {room.id: room for room in file.rooms if room}
    check_rooms(len(listed))
    grid = _grid(file, listed)
    if not (listed or grid.passages):
        raise Malformed("That donjon dungeon has no rooms.")
    known = Bestiary(roster, "roster")
    features = [
        f"**Corridor {plain(letter)}:** {' '.join(_lines(feature.detail or feature.summary))}"
        for letter, feature in (file.corridor_features or {}).items()
    ]
    general = [
        f"**{_label(name)}:** {' '.join(lines)}"
        for name, said in (file.details or {}).items()
        if (lines := _lines(said))
    ]
    rooms = tuple(_room(room, known) for room in listed.values())
    tables = _wandering(file.wandering_monsters or {}, known)
    section = Section("", "\n\n".join(features), rooms, tables)
    title = plain(file.settings.name) if file.settings else ""
    return Adventure(title, "\n\n".join(general), (section,)), grid


def _lines(said: _Said) -> list[str]:
    lines = said.splitlines() if isinstance(said, str) else said or []
    return [words for line in lines if (words := plain(line or ""))]


def _label(name: str) -> str:
    return _LABELS.get(name) or plain(name.replace("_", " ")).capitalize()


def _room(room: _Room, known: Bestiary) -> KeyedRoom:
    contents = room.contents or _Contents()
    detail = contents.detail or {"summary": contents.summary}
    order = sorted(detail, key=lambda name: name != "room_features")
    parts = [(_label(name), _lines(detail[name])) for name in order]
    stocked = donjon_stock.room_of(str(room.id), parts, list(_doors(room)), known)
    # "4 x Orc" would be wrong once one is dead.
    title = re.sub(r"\b\d+ x ", "", " ".join(_lines(contents.summary)))
    return replace(stocked, title=title[: limits.NAME])


def _doors(room: _Room) -> Iterator[str]:
    for side, doors in (room.doors or {}).items():
        for door in doors:
            said = plain(door.desc or door.type) + (
                f", to room {door.out_id}" if door.out_id else ""
            )
            said += "".join(f". {line}" for line in (*_lines(door.secret), *_lines(door.trap)))
            yield f"**{_label(side)}:** {said.rstrip('.')}."


def _wandering(entries: dict[int, str], known: Bestiary) -> tuple[Table, ...]:
    rows = tuple(
        Row(roll, roll, text, donjon_stock.monsters_in(text, known))
        for roll, (_, entry) in enumerate(sorted(entries.items()), 1)
        for text in [plain(entry)]
    )
    die = Dice.parse(f"1d{len(rows)}") if len(rows) > 1 else Dice.fixed(1)
    return (Table("Wandering monsters", die, rows, wandering=True),) if rows else ()


def _grid(file: _File, rooms: dict[int, _Room]) -> Grid:
    check_size(max(map(len, file.cells), default=0), len(file.cells))
    bits, grid = file.cell_bit or _CellBits(), Grid()
    floors: defaultdict[int, set[Square]] = defaultdict(set)
    looks: dict[Square, Look] = {}
    for y, row in enumerate(file.cells):
        for x, cell in enumerate(row):
            if cell & bits.room:
                floors[(cell & bits.room_id) // (bits.room_id & -bits.room_id or 1)].add((x, y))
            elif cell and (look := bits.look(cell)):
                looks[x, y] = look
            elif cell & (bits.corridor | bits.stair_down | bits.stair_up):
                grid.passages.add((x, y))
    indoors = set[Square]().union(*floors.values())
    for (x, y), look in looks.items():
        sideways = (x - 1, y) in indoors or (x + 1, y) in indoors
        grid.doorways[x, y] = Doorway((1, 0) if sideways else (0, 1), look)
    for number, squares in floors.items():
        if number in rooms:
            grid.chambers.append(_chamber(rooms[number], frozenset(squares)))
        else:
            grid.passages |= squares
    # The cells have a margin, which the rows and columns of stairs do not count.
    bleed = file.settings.bleed if file.settings else 0
    for stair in file.stairs or ():
        across, down = _STEPS.get(stair.dir, (0, 1))
        x, y = stair.col + bleed, stair.row + bleed
        grid.stairs[x, y] = (-across, -down) if stair.key == "down" else (across, down)
        grid.letters[x + across, y + down] = "dn" if stair.key == "down" else "up"
    for letter, feature in (file.corridor_features or {}).items():
        for mark in feature.marks:
            grid.letters[mark.col, mark.row] = plain(letter)[:2]
    return grid


def _chamber(room: _Room, squares: frozenset[Square]) -> Chamber:
    left, top, right, bottom = bounds(squares)
    middle, radius = ((left + right) / 2, (top + bottom) / 2), (right - left) / 2
    if right - left == bottom - top and len(squares) == (right - left) ** 2 > 1:
        if room.shape == "circle":
            return Chamber(str(room.id), squares, polygon(middle, radius))
        if room.shape == "polygon" and room.polygon and room.polygon > 2:
            return Chamber(str(room.id), squares, polygon(middle, radius, room.polygon))
    return Chamber(str(room.id), squares)
