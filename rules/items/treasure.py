"""Treasure that is not yet found, whose amount may still be dice."""

from decimal import Decimal
from typing import Literal

from msgspec import Struct

from rules.dice import Dice, Roller
from rules.items.money import COINS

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
