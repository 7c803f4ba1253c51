"""Stat lines as people write them. docs/roster.md has the notations and a map of this package."""

from rules.statlines.fields import read_hit_dice, read_hp, read_routines
from rules.statlines.mending import mended
from rules.statlines.powers import corrected
from rules.statlines.reading import Direction, Doubt, Reading
from rules.statlines.tags import format_powers, read_powers
from rules.statlines.text import read, with_powers
from rules.statlines.writing import format_hit_dice, format_monster, format_routines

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
