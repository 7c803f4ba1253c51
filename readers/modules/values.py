"""An adventure as it was read. Every value is immutable, and msgspec can store it."""

from typing import Literal

from msgspec import Struct

from readers.statlines import Reading
from rules.dice import Dice
from rules.exploring.pace import Chance
from rules.items.treasure import Find
from rules.monsters.stats import Group

# Where a monster's statistics were found: in its room, elsewhere in the module, or in the roster.
Stats = Literal["here", "elsewhere", "roster"]


class Occupant(Struct, frozen=True):
    """Some monsters of one kind, in a room or on a table's row."""

    reading: Reading
    stats: Stats = "here"
    # The text says that they are captives, or do not fight.
    bystander: bool = False

    @property
    def group(self) -> Group:
        return Group(self.reading.monster, self.reading.count, bystander=self.bystander)


class KeyedRoom(Struct, frozen=True, omit_defaults=True):
    # As printed, such as "12a". An entry for several goes by the first. A name alone has "".
    key: str = ""
    title: str = ""
    # Plain text, with a blank line between paragraphs. One that begins "> " is read aloud.
    text: str = ""
    monsters: tuple[Occupant, ...] = ()
    treasure: tuple[Find, ...] = ()
    # What the GM should check, apart from the doubts in each monster's reading.
    warnings: tuple[str, ...] = ()
    # The page of the file on which it begins, from 1.
    page: int = 1
    # The other keys of an entry for several: "H5, H6, H7" has H6 and H7.
    also: tuple[str, ...] = ()

    @property
    def doubts(self) -> tuple[str, ...]:
        """Its own warnings, then its monsters'."""
        return self.warnings + tuple(
            f"{monster.reading.monster.name}: {doubt.text}"
            for monster in self.monsters
            for doubt in monster.reading.doubts
        )


class Row(Struct, frozen=True, omit_defaults=True):
    low: int
    high: int
    text: str
    monsters: tuple[Occupant, ...] = ()
    # The title of the table that this row says to roll on.
    roll_on: str = ""


class Table(Struct, frozen=True, omit_defaults=True):
    title: str
    die: Dice
    rows: tuple[Row, ...]
    wandering: bool = False
    chance: Chance | None = None
    warnings: tuple[str, ...] = ()
    page: int = 1

    def row_for(self, rolled: int) -> Row | None:
        return next((row for row in self.rows if row.low <= rolled <= row.high), None)


class Section(Struct, frozen=True, omit_defaults=True):
    """A level, lair or region. It has at least one room or table."""

    title: str = ""
    # Its own text that is in no room or table, in the form of a room's text.
    notes: str = ""
    rooms: tuple[KeyedRoom, ...] = ()
    tables: tuple[Table, ...] = ()
    page: int = 1


class Adventure(Struct, frozen=True, omit_defaults=True):
    title: str = ""
    # The text that is in no section, in the form of a room's text.
    notes: str = ""
    sections: tuple[Section, ...] = ()
    warnings: tuple[str, ...] = ()
    pages: int = 1

    @property
    def rooms(self) -> tuple[KeyedRoom, ...]:
        return tuple(room for section in self.sections for room in section.rooms)

    @property
    def tables(self) -> tuple[Table, ...]:
        return tuple(table for section in self.sections for table in section.tables)
