"""Kits: a campaign's armour, weapons, classes, prices and words. Any kit suits any ruleset."""

from rules.errors import Malformed
from rules.kits.dungeon import FANTASY, SEARCHERS
from rules.kits.validation import check
from rules.kits.values import CharacterClass, Kit, Names, Ware, WeaponKind, Words
from rules.kits.worlds import CYBERPUNK, SPACE, WW2

__all__ = [
    "CYBERPUNK",
    "FANTASY",
    "KITS",
    "SEARCHERS",
    "SPACE",
    "WW2",
    "CharacterClass",
    "Kit",
    "Names",
    "Ware",
    "WeaponKind",
    "Words",
    "check",
    "from_stored",
    "shipped",
    "to_stored",
]

KITS = {
    "searchers": SEARCHERS,
    "fantasy": FANTASY,
    "cyberpunk": CYBERPUNK,
    "space": SPACE,
    "ww2": WW2,
}


def shipped(key: str) -> Kit:
    if key not in KITS:
        raise Malformed(f"There is no kit “{key}”. Choose from {', '.join(KITS)}.")
    return KITS[key]


def to_stored(kit: Kit) -> Kit | None:
    """A whole copy, so that no upgrade changes a campaign. None stands for `searchers`."""
    return None if kit == SEARCHERS else kit
