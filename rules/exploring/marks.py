"""What a room's text offers to do: dice, chances, saves, damage, and other rooms to look at."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from rules.dice import Dice
from rules.errors import Malformed

_DICE = r"\d{0,3}d(?:\d{1,3}|%)(?: ?[+−-] ?\d{1,3}(?![\dd]))?(?: ?[x×*] ?\d{1,5}(?![\d,]))?"
_RANGE = r"\d{1,3}[-–]\d{1,3}"
_KEY = r"[A-Z]?\d{1,3}(?:\.\d\d)?[a-z]?|(?-i:[A-Z])"
_MARK = re.compile(
    r"(?<![\w.,/-])(?:"
    rf"(?P<damage>{_DICE}|{_RANGE}|\d{{1,3}})(?: (?:hit )?points?(?: of)?| hp(?: of)?)?"
    r"(?: [a-z]{3,12})?? (?:damage|dmg)"
    r"|(?:1[-–]|1 or )?(?P<within>\d{1,2})[ -](?:in|on(?: an?)?)[ -](?:1?d)?(?P<sides>\d{1,3})"
    r"|(?P<percent>\d{1,2}) ?% chance"
    rf"|(?P<dice>{_DICE})"
    r"|(?P<save>saving throws?|saves?(?= (?:vs|versus|v\.|against|or|to avoid|for half)\b)"
    r"|(?:(?<=must )|(?<=failed )|(?<= a ))save)"
    rf"|(?:(?:room|area) #?|#)(?P<room>{_KEY})"
    r")(?![\w%])",
    re.IGNORECASE,
)
_CHANCE_DICE = (2, 3, 4, 6, 8, 10, 12, 20, 100)


class Mark(NamedTuple):
    words: str
    kind: Literal["", "dice", "damage", "chance", "save", "room"] = ""
    dice: Dice | None = None
    # A chance comes off on this or less.
    within: int = 0
    key: str = ""


def marks(text: str) -> Iterator[Mark]:
    """The whole text in order. The pieces between the marks have no kind."""
    start = 0
    for found in _MARK.finditer(text):
        if mark := _mark(found):
            yield Mark(text[start : found.start()])
            yield mark
            start = found.end()
    yield Mark(text[start:])


def _mark(found: re.Match[str]) -> Mark | None:
    words = found[0]
    if found["save"]:
        return Mark(words, "save")
    if found["room"]:
        return Mark(words, "room", key=found["room"])
    if found["sides"] or found["percent"]:
        within, sides = int(found["within"] or found["percent"]), int(found["sides"] or 100)
        is_chance = sides in _CHANCE_DICE and 0 < within < sides
        return Mark(words, "chance", Dice(1, sides), within) if is_chance else None
    try:
        dice = Dice.parse(found["damage"] or found["dice"])
    except Malformed:
        return None
    return Mark(words, "damage" if found["damage"] else "dice", dice)
