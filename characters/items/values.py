"""An item as a value, with no holder: prepared treasure, or what a fight's step used up."""

from decimal import Decimal
from typing import Annotated, Literal
from uuid import UUID

import msgspec
from msgspec import Meta, Struct

from characters.models import Item
from rules import limits
from rules.effects import Spell
from rules.items import money, naming
from rules.items.money import COINS
from rules.kits import Words
from rules.kits.values import WORD
from rules.monsters.stats import Name


class Thing(Struct, frozen=True, omit_defaults=True):
    name: Name
    kind: Literal["gear", "tiny", "potion", "scroll", "book"] = "gear"
    count: Annotated[int, Meta(ge=1)] = 1
    value: Decimal = Decimal(0)
    earns_xp: bool = True
    spell: Spell | None = None
    healing: Annotated[str, Meta(max_length=limits.NAME // 2)] = ""
    weapon_kind: Annotated[str, Meta(max_length=WORD)] = ""

    @classmethod
    def of(cls, item: Item) -> "Thing":
        return msgspec.convert(item, cls, from_attributes=True)

    def item(self) -> Item:
        """An unsaved item: the whole heap if tiny, else one of them."""
        return Item(
            name=self.name,
            kind=self.kind,
            count=self.count if self.kind == "tiny" else 1,
            value=self.value_of_one,
            earns_xp=self.earns_xp,
            spell=self.spell,
            healing=self.healing,
            weapon_kind=self.weapon_kind,
        )

    @property
    def coin(self) -> str:
        return money.coin_named(self.name, self.value) if self.kind == "tiny" else ""

    @property
    def value_of_one(self) -> Decimal:
        """A coin has its worth whether or not that was typed."""
        return COINS[self.coin] if self.coin else self.value

    @property
    def worth(self) -> Decimal:
        return self.value_of_one * self.count

    def worded(self, words: Words) -> str:
        """A kit with its own word for money knows no copper or silver."""
        return words.money(self.worth) if self.coin and words.coin != money.GOLD else str(self)

    def __str__(self) -> str:
        if self.kind == "tiny":
            return naming.counted(self.name, self.count)
        return self.name if self.count == 1 else f"{self.name} ×{self.count}"


class LeftItem(Struct, frozen=True, omit_defaults=True):
    """An item that lies where the party is not."""

    uid: UUID
    thing: Thing
    ready_at: Annotated[int, Meta(ge=0, le=limits.CLOCK_TURNS)] = 0

    @classmethod
    def of(cls, item: Item) -> "LeftItem":
        return cls(item.uid, Thing.of(item), item.ready_at)

    def item(self) -> Item:
        item = self.thing.item()
        item.uid, item.ready_at = self.uid, self.ready_at
        return item


def coin_things(coins: money.Purse) -> list[Thing]:
    return [
        Thing(coin.name, "tiny", count, coin.value, coin.earns_xp)
        for coin, count in coins.items()
        if count
    ]


def magic_thing(spell: Spell, *, book: bool, words: Words | None = None) -> Thing:
    name = (words or Words()).scroll_of(spell.name, book=book)
    return Thing(name, "book" if book else "scroll", spell=spell)
