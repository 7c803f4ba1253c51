"""Armour and weapons, and the published tables. A kit says which are in use."""

import re
from typing import Annotated

from msgspec import Meta, Struct, field

from rules import limits
from rules.dice import DASHES, Dice
from rules.monsters.stats import Name

Enchantment = Annotated[int, Meta(ge=-limits.ENCHANTMENT, le=limits.ENCHANTMENT)]

_BONUS = re.compile(r",? ?\(?(?<![\w])([+-]\d{1,2})\b\)?")
_SILVER = re.compile(r"\bsilver(?:ed)?(?![\w-])", re.I)


class Armour(Struct, frozen=True, omit_defaults=True):
    """For a shield, the numbers are what it adds."""

    name: str
    ac_descending: int
    ac_ascending: int
    movement: int
    feet: int
    # Empty while its name gives its key.
    own_key: str = field(default="", name="key")

    @property
    def key(self) -> str:
        return self.own_key or ("none" if self.name == NO_ARMOUR else self.name)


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


def split_bonus(name: str) -> tuple[str, int]:
    """“Sword +1” and “+1 sword” are a sword and 1."""
    found = _BONUS.search(name.translate(DASHES))
    if not found or abs(int(found[1])) > limits.ENCHANTMENT:
        return name, 0
    return " ".join(f"{name[: found.start()]} {name[found.end() :]}".split()), int(found[1])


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
