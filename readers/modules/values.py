"""An adventure as it was read. Every value is immutable, and msgspec can store it."""

from typing import Literal

from msgspec import Struct

from readers.modules.places import Frame, LineId, PageLine, Words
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
    # What it was read from.
    words: Words | None = None

    @property
    def group(self) -> Group:
        return Group(self.reading.monster, self.reading.count, bystander=self.bystander)


class Found(Struct, frozen=True):
    """Treasure, with the words that it was read from."""

    find: Find
    words: Words | None = None


class AddMonster(Struct, frozen=True, tag="add_monster"):
    occupant: Occupant


class RemoveMonster(Struct, frozen=True, tag="remove_monster"):
    words: Words


class AddTreasure(Struct, frozen=True, tag="add_treasure"):
    found: Found


class RemoveTreasure(Struct, frozen=True, tag="remove_treasure"):
    words: Words


class MakeKey(Struct, frozen=True, tag="make_key"):
    line: LineId


class NoRoom(Struct, frozen=True, tag="no_room"):
    lines: tuple[LineId, ...]


Action = AddMonster | RemoveMonster | AddTreasure | RemoveTreasure | MakeKey | NoRoom


class Answer(Struct, frozen=True):
    key: Literal["y", "n"]
    label: str
    # With none, the reading is left as it is.
    actions: tuple[Action, ...] = ()


class Doubt(Struct, frozen=True, omit_defaults=True):
    """One question for the GM, on the words concerned."""

    # The same whenever those words are read again. Rooms that share a doubt share its id.
    id: str
    # One about "rooms" changes their list, so it is asked before play. The rest can wait.
    kind: Literal["rooms", "contents"]
    question: str
    answers: tuple[Answer, ...]
    words: Words | None = None
    line: LineId | None = None

    def actions(self, key: str) -> tuple[Action, ...]:
        return next((answer.actions for answer in self.answers if answer.key == key), ())


class KeyedRoom(Struct, frozen=True, omit_defaults=True):
    # As printed, such as "12a". An entry for several goes by the first. A name alone has "".
    key: str = ""
    title: str = ""
    # Plain text, with a blank line between paragraphs. One that begins "> " is read aloud.
    text: str = ""
    monsters: tuple[Occupant, ...] = ()
    finds: tuple[Found, ...] = ()
    # Whether it is a room, and who and what is in it. A monster's numbers have their own.
    doubts: tuple[Doubt, ...] = ()
    # The other keys of an entry for several: "H5, H6, H7" has H6 and H7.
    also: tuple[str, ...] = ()
    # The line that begins it. A room that was typed in has neither this nor frames.
    line: LineId | None = None
    frames: tuple[Frame, ...] = ()

    @property
    def page(self) -> int:
        return self.line.page if self.line else 1

    @property
    def treasure(self) -> tuple[Find, ...]:
        return tuple(found.find for found in self.finds)

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(doubt.question for doubt in self.doubts)

    @property
    def cautions(self) -> tuple[str, ...]:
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
    frames: tuple[Frame, ...] = ()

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
    # The titles of the chapters that it is in, the nearest last.
    above: tuple[str, ...] = ()


class Adventure(Struct, frozen=True, omit_defaults=True):
    title: str = ""
    # The text that is in no section, in the form of a room's text.
    notes: str = ""
    sections: tuple[Section, ...] = ()
    warnings: tuple[str, ...] = ()
    pages: int = 1
    # About rooms that may be hiding in the notes.
    doubts: tuple[Doubt, ...] = ()
    # Around the text that is in no room or table.
    loose: tuple[Frame, ...] = ()
    lines: tuple[PageLine, ...] = ()

    @property
    def questions(self) -> tuple[Doubt, ...]:
        """The doubts that change the list of rooms, once each."""
        every = [*(doubt for room in self.rooms for doubt in room.doubts), *self.doubts]
        first: dict[str, Doubt] = {}
        for doubt in every:
            if doubt.kind == "rooms":
                first.setdefault(doubt.id, doubt)
        return tuple(first.values())

    @property
    def rooms(self) -> tuple[KeyedRoom, ...]:
        return tuple(room for section in self.sections for room in section.rooms)

    @property
    def tables(self) -> tuple[Table, ...]:
        return tuple(table for section in self.sections for table in section.tables)
