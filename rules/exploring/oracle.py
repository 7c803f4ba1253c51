"""A d20 that answers yes or no, for when nobody at the table knows."""

from typing import Literal

Odds = Literal["unlikely", "even", "likely"]
Answer = Literal["yes, and", "yes", "yes, but", "no, but", "no", "no, and"]

SIDES = 20
LOWEST_YES: dict[Odds, int] = {"unlikely": 16, "even": 11, "likely": 6}


def answer(odds: Odds, face: int) -> Answer:
    lowest = LOWEST_YES[odds]
    twists: dict[int, Answer] = {
        SIDES: "yes, and",
        lowest: "yes, but",
        lowest - 1: "no, but",
        1: "no, and",
    }
    return twists.get(face, "yes" if face > lowest else "no")
