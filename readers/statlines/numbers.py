"""Dice and ranges as they stand in the middle of other text."""

import re

from rules.dice import Dice
from rules.errors import Malformed

# In "1d4 + 1 point Strength loss" and "1d6 + 5% chance" the second number is a rider.
_RIDER = (
    r"(?!\d|\s?%|d\d|\s?-\s?\d|/r|\s(?:levels?|str|strength|con|dex|wis|to hit|per)\b"
    r"|\s(?:points?|pts?|hp)\b(?:/|\s(?!(?:of )?(?:damage|dmg)|each|or\b|and\b)\w))"
)
_BONUS = rf"(?:\s?[-+]\s?\d{{1,9}}{_RIDER})?"
ROLLED = (
    rf"(?<![\w.])(?:\d{{0,9}}d\d{{1,9}}(?!\d){_BONUS}|\d{{1,9}}\s?-\s?\d{{1,9}}(?![\dd]){_BONUS})"
)
HAS_DICE = re.compile(ROLLED, re.IGNORECASE)
RANGE_WITH_BONUS = re.compile(r"(\d+-\d+)([-+]\d+)")


def dice_of(text: str) -> Dice:
    """Raises Malformed for dice that cannot be rolled."""
    text = text.replace(" ", "")
    if found := RANGE_WITH_BONUS.fullmatch(text):
        return Dice.parse(found[1]).plus(int(found[2])).within_limits()
    return Dice.parse(text)


def dice_or_none(text: str) -> Dice | None:
    try:
        return dice_of(text)
    except Malformed:
        return None
