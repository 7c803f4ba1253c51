"""Armour and weapons, and the published tables. A kit says which are in use."""

import re
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct

from rules import limits
from rules.dice import Dice
from rules.monsters.stats import Name

Enchantment = Annotated[int, Meta(ge=-limits.ENCHANTMENT, le=limits.ENCHANTMENT)]

_SILVER = re.compile(r"\bsilver(?:ed)?(?![\w-])", re.I)


@dataclass(frozen=True)
class Armour:
    """For a shield, the numbers are what it adds."""

    name: str
    ac_descending: int
    ac_ascending: int
    movement: int
    feet: int

    @property
    def key(self) -> str:
        """What a sheet stores."""
        return "none" if self.name == NO_ARMOUR else self.name


class Weapon(Struct, frozen=True, omit_defaults=True):
    name: Name
    kind: str
    bonus: Enchantment = 0
    silver: bool = False

    @property
    def is_silver(self) -> bool:
        """Calling it a silver dagger makes it one."""
        return self.silver or bool(_SILVER.search(self.name))

    @property
    def title(self) -> str:
        plain = not self.silver or _SILVER.search(self.name)
        return self.name if plain else f"silver {self.name}"[: limits.NAME]


NO_ARMOUR = "no armour"
ARMOURS = {
    "none": Armour(NO_ARMOUR, 9, 10, 12, 40),
    "leather": Armour("leather", 7, 13, 9, 30),
    "chainmail": Armour("chainmail", 5, 15, 6, 20),
    "plate": Armour("plate", 3, 17, 3, 10),
}
SHIELD = Armour("shield", -1, 1, -1, -5)

TWO_HANDED = "two-handed"
WEAPON_KINDS = {
    "small": Dice(1, 4),
    "ranged": Dice(1, 6),
    "melee": Dice(1, 8),
    TWO_HANDED: Dice(1, 10),
}
# What is left to someone whose weapons were taken.
FIST = Weapon("fist", "small")
# Three weapons, or two and a shield.
PICKS = 3
