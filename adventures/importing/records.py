"""An adventure's shape in an adventure file, and while it waits for review.

Records point at each other by position in their lists, from 0.
"""

from collections.abc import Collection, Mapping
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from adventures.limits import (
    ADVENTURE_PICTURES,
    ADVENTURE_ROOMS,
    TABLE_ROWS,
)
from adventures.room import Pin, Room, Text
from rules import limits
from rules.dice import Dice
from rules.exploring.pace import Chance, Pace
from rules.exploring.places import Kind, Route
from rules.exploring.tables import TableRow
from rules.maps.plans import Plan
from rules.monsters.stats import Name

Position = Annotated[int, Meta(ge=0)]


class Record(Struct, omit_defaults=True, forbid_unknown_fields=True):
    pass


class PictureRecord(Record):
    name: Name
    webp: bytes
    plan: Plan = Plan()


class TableRecord(Record):
    title: Name
    die: Dice
    rows: Annotated[tuple[TableRow, ...], Meta(max_length=TABLE_ROWS)]
    wandering: bool = False
    chance: Chance | None = None
    doubts: tuple[str, ...] = ()


class SectionRecord(Record):
    title: Name = ""
    notes: Text = ""
    map: Position | None = None
    # Among all the adventure's tables.
    wandering: Position | None = None
    rooms: list[Room] = []
    tables: list[TableRecord] = []
    # None where the title decides.
    kind: Kind | None = None


class AdventureRecord(Record):
    title: Annotated[str, Meta(min_length=1, max_length=limits.NAME)]
    sections: Annotated[list[SectionRecord], Meta(min_length=1, max_length=ADVENTURE_ROOMS)]
    notes: Text = ""
    pace: Pace = Pace()
    pictures: Annotated[list[PictureRecord], Meta(max_length=ADVENTURE_PICTURES)] = []
    routes: tuple[Route, ...] = ()

    @property
    def rooms(self) -> list[Room]:
        return [room for section in self.sections for room in section.rooms]

    @property
    def tables(self) -> list[TableRecord]:
        return [table for section in self.sections for table in section.tables]

    def with_map(
        self, section: int, picture: PictureRecord, pins: Mapping[str, Pin]
    ) -> "AdventureRecord":
        """With that picture as the map of one section, whose rooms are pinned by their keys."""
        pictures = self.pictures if picture in self.pictures else [*self.pictures, picture]
        sections = list(self.sections)
        rooms = [replace(room, pin=pins.get(room.key)) for room in sections[section].rooms]
        sections[section] = replace(sections[section], map=pictures.index(picture), rooms=rooms)
        return replace(self, sections=sections, pictures=pictures)

    def with_sections(self, positions: Collection[int]) -> "AdventureRecord":
        """With only those sections."""
        owners = [at for at, section in enumerate(self.sections) for _ in section.tables]
        left = [old for old, owner in enumerate(owners) if owner in positions]
        moved: dict[int | None, int] = {old: new for new, old in enumerate(left)}
        sections = [
            replace(section, wandering=moved.get(section.wandering))
            for at, section in enumerate(self.sections)
            if at in positions
        ]
        return replace(self, sections=sections)
