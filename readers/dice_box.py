"""What is typed in the dice box: dice, dice and what they are for, or a question."""

import re
from typing import NamedTuple

from rules import limits
from rules.dice import DASHES, NOTATION, Dice
from rules.errors import Malformed
from rules.exploring.oracle import Odds

_ODDS = re.compile(r"^(un)?likely\b[ ,:;-]*|[ ,(]*(?<=[ ,(?])(un)?likely\)?$", re.IGNORECASE)


class Throw(NamedTuple):
    dice: Dice
    label: str = ""


class Question(NamedTuple):
    text: str
    odds: Odds = "even"


def read(typed: str) -> Throw | Question:
    typed = " ".join(typed.split())
    if len(typed) > limits.SHORT_NOTE:
        raise Malformed(f"The dice box takes at most {limits.SHORT_NOTE} characters.")
    words, asks = typed.split(" "), "?" in typed
    for length in range(len(words), 0, -1):
        head = " ".join(words[:length]).rstrip(":,")
        found = NOTATION.fullmatch(head.translate(DASHES).lower())
        # "3 goblins?" is no roll, and "2d6 + one" is a slip rather than a label.
        label = " ".join(words[length:])
        if found and (found["sides"] or not label) and not label.startswith(("+", "-", "×", "*")):
            return Throw(Dice.parse(head), label)
    if not asks:
        return Throw(Dice.parse(typed))
    said = _ODDS.search(typed)
    if said is None:
        return Question(typed)
    return Question(_ODDS.sub("", typed), "unlikely" if said[1] or said[2] else "likely")
