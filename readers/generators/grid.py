"""A dungeon on squared paper, as any generator's file comes down to."""

import math
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from readers.modules.limits import DUNGEON_SIDE
from rules.errors import Malformed

# Across and down.
Square = tuple[int, int]
Spot = tuple[float, float]
Look = Literal["open", "arch", "door", "locked", "trapped", "bars", "secret", "stairs"]
STEPS = (1, 0), (0, 1), (-1, 0), (0, -1)


class Chamber(NamedTuple):
    # With none, it is passed through like a corridor.
    key: str
    squares: frozenset[Square]
    # Of one that does not fill its squares.
    corners: tuple[Spot, ...] = ()


class Doorway(NamedTuple):
    """It takes up a square, between the two that it joins."""

    step: Square
    look: Look


@dataclass
class Grid:
    chambers: list[Chamber] = field(default_factory=list)
    passages: set[Square] = field(default_factory=set)
    doorways: dict[Square, Doorway] = field(default_factory=dict)
    # These are only drawn. A flight of stairs has the step that goes along it.
    stairs: dict[Square, Square] = field(default_factory=dict)
    water: set[Square] = field(default_factory=set)
    columns: list[Spot] = field(default_factory=list)
    letters: dict[Square, str] = field(default_factory=dict)


def check_size(across: int, down: int) -> None:
    if max(across, down) > DUNGEON_SIDE:
        raise Malformed(
            f"That dungeon is {across:,} by {down:,} squares: at most {DUNGEON_SIDE} each way. "
            "Generate a smaller one."
        )


def bounds(squares: frozenset[Square] | set[Square]) -> tuple[int, int, int, int]:
    """The left, top, right and bottom edges."""
    across, down = zip(*squares, strict=True)
    return min(across), min(down), max(across) + 1, max(down) + 1


def plain(text: str) -> str:
    """On one line, and without the NUL that PostgreSQL cannot store."""
    return " ".join(text.replace("\0", "").split())


def polygon(middle: Spot, radius: float, sides: int = 32) -> tuple[Spot, ...]:
    """With a corner at the top. It has sides enough for a circle, unless they are given."""
    turns = (math.tau * side / sides for side in range(sides))
    return tuple(
        (middle[0] + radius * math.sin(t), middle[1] - radius * math.cos(t)) for t in turns
    )
