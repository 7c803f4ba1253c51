"""Stat lines as people write them. docs/roster.md has the notations and a map of this package."""

from readers.statlines.fields import read_hit_dice, read_hp, read_routines
from readers.statlines.mending import mended
from readers.statlines.powers import corrected
from readers.statlines.reading import Direction, Doubt, Reading
from readers.statlines.tags import format_powers, read_powers
from readers.statlines.text import read, with_powers
from readers.statlines.writing import format_hit_dice, format_monster, format_routines

__all__ = [
    "Direction",
    "Doubt",
    "Reading",
    "corrected",
    "format_hit_dice",
    "format_monster",
    "format_powers",
    "format_routines",
    "mended",
    "read",
    "read_hit_dice",
    "read_hp",
    "read_powers",
    "read_routines",
    "with_powers",
]
