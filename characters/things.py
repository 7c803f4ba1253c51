"""An item as a value, with no holder: prepared treasure, or what a fight's step used up."""

from decimal import Decimal
from typing import Annotated, Literal
from uuid import UUID

import msgspec
from msgspec import Meta, Struct

from characters.models import Item
from rules import limits, money, naming
from rules.effects import Spell
from rules.monsters import Name


class Thing(Struct, frozen=True, omit_defaults=True):
    name: Name
    kind: Literal["gear", "tiny", "potion", "scroll", "book"] = "gear"
    count: Annotated[int, Meta(ge=1)] = 1
    value: Decimal = Decimal(0)
    earns_xp: bool = True
    spell: Spell | None = None
    healing: Annotated[str, Meta(max_length=limits.NAME // 2)] = ""

    @classmethod
    def of(cls, item: Item) -> "Thing":
        return msgspec.convert(item, cls, from_attributes=True)

    def item(self) -> Item:
        """An unsaved item: the whole heap if tiny, else one of them."""
        return Item(
            name=self.name,
            kind=self.kind,
            count=self.count if self.kind == "tiny" else 1,
            value=self.value,
            earns_xp=self.earns_xp,
            spell=msgspec.to_builtins(self.spell),
            healing=self.healing,
        )

    @property
    def coin(self) -> str:
        return money.coin_named(self.name, self.value) if self.kind == "tiny" else ""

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


def magic_thing(spell: Spell, *, book: bool) -> Thing:
    name = f"{'Book' if book else 'Scroll'} of {spell.name}"[: limits.NAME]
    return Thing(name, "book" if book else "scroll", spell=spell)
