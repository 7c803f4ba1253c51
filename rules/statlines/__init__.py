"""Stat lines as people write them. docs/roster.md has the notations and a map of this package."""

from rules.statlines.fields import read_hit_dice, read_hp, read_routines
from rules.statlines.reading import Direction, Doubt, Reading
from rules.statlines.text import read
from rules.statlines.writing import format_hit_dice, format_monster, format_routines

__all__ = [
    "Direction",
    "Doubt",
    "Reading",
    "format_hit_dice",
    "format_monster",
    "format_routines",
    "read",
    "read_hit_dice",
    "read_hp",
    "read_routines",
]
