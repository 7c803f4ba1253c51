"""What happens to treasure and gear. Things and sums are in the kit's words of the time."""

from decimal import Decimal
from typing import ClassVar, Literal, assert_never

from msgspec import Struct

from rules.events.base import Happening

Store = Literal["", "pile", "stash"]


class LootHappening(Happening, frozen=True):
    family: ClassVar[str] = "loot"


class Found(LootHappening, frozen=True, tag="found"):
    things: tuple[str, ...]
    # What they are worth together, in gold pieces.
    gold: Decimal = Decimal(0)


class Handed(LootHappening, frozen=True, tag="handed"):
    """With no giver it came from the store, and with no taker it went there."""

    what: str
    giver: str = ""
    taker: str = ""
    store: Store = ""


class Dropped(LootHappening, frozen=True, tag="dropped"):
    what: str
    who: str = ""
    store: Store = ""
    spent: bool = False
    # The worth of treasure that is gone with it, before it was brought home.
    lost: Decimal = Decimal(0)


class Portion(Struct, frozen=True):
    # Empty for everyone.
    who: tuple[str, ...]
    things: tuple[str, ...]


class SharedOut(LootHappening, frozen=True, tag="shared-out"):
    portions: tuple[Portion, ...]
    # Those whose packs could not hold their whole share.
    full: tuple[str, ...] = ()


class PileAbandoned(LootHappening, frozen=True, tag="pile-abandoned"):
    # As for `Dropped`.
    lost: Decimal = Decimal(0)


class Stripped(LootHappening, frozen=True, tag="stripped"):
    who: str


class Equipped(LootHappening, frozen=True, tag="equipped"):
    who: str
    what: str
    wielded: bool = False
    instead_of: tuple[str, ...] = ()


class Packed(LootHappening, frozen=True, tag="packed"):
    who: str
    what: str


class Bought(LootHappening, frozen=True, tag="bought"):
    who: str
    what: str
    price: str
    # As for `Dropped`.
    lost: Decimal = Decimal(0)


class Sold(LootHappening, frozen=True, tag="sold"):
    who: str
    what: str
    price: str
    # Where the coins went that did not fit in the pack.
    overflow: Store = ""


class ShopOpened(LootHappening, frozen=True, tag="shop-opened"):
    pass


class ShopClosed(LootHappening, frozen=True, tag="shop-closed"):
    in_town: bool = False


class CameToTown(LootHappening, frozen=True, tag="came-to-town"):
    pass


class WagesPaid(LootHappening, frozen=True, tag="wages-paid"):
    who: str
    days: int
    wages: str


class StartedWith(LootHappening, frozen=True, tag="started-with"):
    who: str
    money: str


LootEvent = (
    Found
    | Handed
    | Dropped
    | SharedOut
    | PileAbandoned
    | Stripped
    | Equipped
    | Packed
    | Bought
    | Sold
    | ShopOpened
    | ShopClosed
    | CameToTown
    | WagesPaid
    | StartedWith
)


def for_players(event: LootEvent) -> LootEvent:
    match event:
        case Found() | Handed() | Dropped() | SharedOut() | PileAbandoned() | Stripped():
            return event
        case Equipped() | Packed() | Bought() | Sold() | ShopOpened() | ShopClosed():
            return event
        case CameToTown() | WagesPaid() | StartedWith():
            return event
        case _:
            assert_never(event)
