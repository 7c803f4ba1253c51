"""The numbers by which an adventure is explored."""

from typing import Annotated

from msgspec import Meta, Struct

from rules import clock, limits
from rules.dice import Dice

Turns = Annotated[int, Meta(ge=0, le=clock.DAY)]
Face = Annotated[int, Meta(ge=0, le=limits.SIDES)]


class Chance(Struct, frozen=True):
    """Wandering monsters come on `within` or less on a die of `sides`."""

    within: int
    sides: int
    # Ten-minute turns between checks, or 0 if that is not printed.
    turns: int = 0

    @property
    def interval(self) -> str:
        """In turns, as a dungeon counts, until it is an hour."""
        if self.turns >= clock.HOUR:
            return clock.length(self.turns)
        return f"{self.turns} turn{'s' * (self.turns != 1)}"


class Pace(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    entering: Turns = 1
    after_fight: Turns = 1
    # Wandering monsters are checked this often, or never if it is 0.
    every: Turns = 2
    within: Face = 1
    sides: Annotated[int, Meta(ge=1, le=limits.SIDES)] = 6
    feet: Dice = Dice(2, 6, times=10)
    # A side is surprised on this or less, on a d6.
    surprise: Annotated[int, Meta(ge=0, le=6)] = 2

    def chance(self, printed: Chance | None, *, wilds: bool = False) -> Chance:
        """A table's own chance comes first, unless the GM has turned the checks off."""
        every = clock.DAY // 2 if wilds and self.every else self.every
        if printed is None or not every:
            return Chance(self.within, self.sides, every)
        return Chance(printed.within, printed.sides, printed.turns or every)
