"""An adventure as it was read. Every value is immutable, and msgspec can store it."""

from decimal import Decimal
from typing import Literal

from msgspec import Struct

from readers.statlines import Reading
from rules.dice import Dice, Roller
from rules.monsters.stats import Group

# Where a monster's statistics were found: in its room, elsewhere in the module, or in the roster.
Stats = Literal["here", "elsewhere", "roster"]
# The kinds of a pack's items. Only a potion that heals is a "potion".
Kind = Literal["gear", "tiny", "potion", "scroll", "book"]


class Find(Struct, frozen=True, omit_defaults=True):
    """A heap of coins, or some of one item."""

    # Coins are cp, sp, ep, gp and pp. Anything else is named in the singular.
    name: str
    kind: Kind = "gear"
    count: int | Dice = 1
    # Gold pieces for each one.
    value: Decimal = Decimal(0)
    # Every monster in the room carries this many.
    each: bool = False
    # The name of a scroll's or a book's spell.
    spell: str = ""
    # What a potion heals, where that is printed.
    healing: Dice | None = None
    # The enchantment of a weapon or armour, which is also in its name.
    bonus: int = 0

    def how_many(self, roller: Roller, carriers: int = 1) -> int:
        """The number found. An "each" amount is rolled once for every carrier."""
        times = carriers if self.each else 1
        if isinstance(self.count, int):
            return self.count * times
        return sum(max(0, self.count.roll(roller).total) for _ in range(times))

    def __str__(self) -> str:
        """As it would be typed in a list."""
        count = f"{self.count:,}" if isinstance(self.count, int) else str(self.count)
        is_coin = self.name in COINS
        words = f"{count} {self.name}" if is_coin else self.name
        if self.healing:
            words += f" ({self.healing})"
        if not is_coin and self.count != 1:
            words += f" ×{count}"
        if self.value and not is_coin:
            words += f" ({self.value.normalize():,f} gp{'' if self.count == 1 else ' each'})"
        return f"each has {words}" if self.each else words


# What each coin is worth in gold pieces.
COINS = {
    "cp": Decimal("0.01"),
    "sp": Decimal("0.1"),
    "ep": Decimal("0.5"),
    "gp": Decimal(1),
    "pp": Decimal(5),
}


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


class Chance(Struct, frozen=True):
    """Wandering monsters come on `within` or less on a die of `sides`."""

    within: int
    sides: int
    # Ten-minute turns between checks, or 0 if that is not printed.
    turns: int = 0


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
