"""Treasure that is not yet found, whose amount may still be dice."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules import limits
from rules.dice import Dice, Roller
from rules.effects import Spell
from rules.items import money, naming
from rules.items.money import COINS
from rules.kits.values import Key, Words

# The kinds of a pack's items. Only a potion that heals is a "potion".
Kind = Literal["gear", "tiny", "potion", "scroll", "book"]


class Truth(Struct, frozen=True, omit_defaults=True):
    """What an unidentified thing is. Only the GM is shown it."""

    name: Annotated[str, Meta(min_length=1)]
    kind: Kind = "gear"
    value: Decimal = Decimal(0)
    healing: Dice | None = None
    bonus: Annotated[int, Meta(ge=-limits.ENCHANTMENT, le=limits.ENCHANTMENT)] = 0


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
    # The spell itself, where it was picked rather than read from text.
    magic: Spell | None = None
    earns_xp: bool = True
    # What it is in the kit, where its name does not say.
    kit_key: Key = ""
    # What a room knows it by, through corrections.
    origin: Annotated[str, Meta(max_length=limits.NAME)] = ""
    found: bool = False
    # How many were found before the count was corrected.
    taken: Annotated[int, Meta(ge=0)] = 0
    # Set once it is found, if the rest is only its look.
    truth: Truth | None = None

    @property
    def as_stocked(self) -> "Find":
        return replace(self, found=False, taken=0)

    @property
    def rest(self) -> "Find":
        """Less those that were taken."""
        return (
            replace(self, count=max(0, self.number - self.taken), taken=0) if self.taken else self
        )

    @property
    def number(self) -> int:
        """How many there are, or 0 while that is still to be rolled."""
        return self.count if isinstance(self.count, int) else 0

    @property
    def most(self) -> int:
        """How many of its kind can be added at once."""
        return limits.TINY_COUNT if self.kind == "tiny" else limits.ITEMS_AT_ONCE

    @property
    def coin(self) -> str:
        return money.coin_named(self.name, self.value) if self.kind == "tiny" else ""

    @property
    def value_of_one(self) -> Decimal:
        """A coin has its worth whether or not that was typed."""
        return COINS[self.coin] if self.coin else self.value

    @property
    def worth(self) -> Decimal:
        return self.value_of_one * self.number

    def worded(self, words: Words) -> str:
        """As a page shows it. A kit with its own word for money knows no copper or silver."""
        own_coin = self.coin and words.coin != money.GOLD
        if isinstance(self.count, Dice):
            name = words.coin if own_coin and self.coin == money.GOLD else self.name
            amount = f"{self.count} {name}" if self.coin else f"{name} ×{self.count}"
        elif own_coin:
            amount = words.money(self.worth)
        elif self.kind == "tiny":
            amount = naming.counted(self.name, self.count)
        else:
            amount = self.name if self.count == 1 else f"{self.name} ×{self.count}"
        return f"{amount} on each monster" if self.each else amount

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


def worth(finds: Iterable[Find]) -> Decimal:
    return sum((find.worth for find in finds), Decimal(0))


def of_coins(coins: money.Purse) -> list[Find]:
    return [
        Find(coin.name, "tiny", count, coin.value, earns_xp=coin.earns_xp)
        for coin, count in coins.items()
        if count
    ]


def of_spell(spell: Spell, *, book: bool, words: Words | None = None) -> Find:
    name = (words or Words()).scroll_of(spell.name, book=book)
    return Find(name, "book" if book else "scroll", spell=spell.name, magic=spell)
