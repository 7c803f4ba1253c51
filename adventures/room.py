"""A room as one value: its words, what they were read as, and what the GM has made of that.

Each monster and treasure has an `origin`, an id that it keeps through corrections, splits and play.
A tie joins that id to the words that it was read from. What the GM added has no tie.
"""

from decimal import Decimal
from typing import Annotated, Generic

from msgspec import Meta, Struct

from adventures.limits import ADVENTURE_TEXT, ROOM_KEY
from readers.modules import Doubt, Frame, LineId, Words
from rules.exploring.places import Start
from rules.items.treasure import Find
from rules.monsters.stats import Group, Name
from rules.origins import Stocked

# A place on a map, in fractions of its width and height.
_Fraction = Annotated[float, Meta(ge=0, le=1)]
Pin = tuple[_Fraction, _Fraction]
Key = Annotated[str, Meta(max_length=ROOM_KEY)]
Text = Annotated[str, Meta(max_length=ADVENTURE_TEXT)]


class Contents(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a room is stocked with, as corrected, whatever the party has done there."""

    monsters: tuple[Group, ...] = ()
    treasure: tuple[Find, ...] = ()

    @property
    def worth(self) -> Decimal:
        """In gold pieces, leaving out what is rolled or carried by each monster."""
        return sum(
            (find.value * find.number for find in self.treasure if not find.each), Decimal(0)
        )


class Tie(Struct, Generic[Stocked], frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What some words were read as. Where the contents differ, the GM has corrected it."""

    read: Stocked
    # None in a room from an older release, until it is first edited or split.
    words: Words | None = None


class Ties(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    monsters: tuple[Tie[Group], ...] = ()
    treasure: tuple[Tie[Find], ...] = ()


class Seam(Struct, frozen=True, forbid_unknown_fields=True):
    """How a room was split from the one before, so that a merge leaves no trace."""

    gap: Annotated[str, Meta(pattern=r"^\s*$")]
    # The origins and the doubts' ids, as the whole room listed them.
    order: tuple[str, ...]


class Entry(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A room but for its contents. `KeyedRoom` has a column for each field."""

    key: Key = ""
    # The other keys of an entry for several rooms.
    also: tuple[Key, ...] = ()
    title: Name = ""
    text: Text = ""
    pin: Pin | None = None
    ties: Ties = Ties()
    # Those that wait, and the key of the answer to each that is settled, by its id.
    doubts: tuple[Doubt, ...] = ()
    answers: dict[str, str] = {}
    # Where it is in the file that it was read from.
    line: LineId | None = None
    frames: tuple[Frame, ...] = ()
    seam: Seam | None = None
    # The place that begins here, unless it is only that of its section.
    place: Start | None = None


class Room(Entry):
    contents: Contents = Contents()
