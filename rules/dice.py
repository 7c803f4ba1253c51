"""Dice: reading them, rolling them, and accepting a roll made at the table."""

import random
import re
import unicodedata
from collections.abc import Sequence
from typing import Annotated, Protocol, TypeVar

from msgspec import Meta, Struct

from rules import limits
from rules.errors import Illegal, Malformed

T = TypeVar("T")

CUSTOMARY_SIDES = (6, 4, 8, 10, 12, 20, 3, 2, 100)
NOTATION = re.compile(
    r"(?:(?P<count>\d{0,9}) ?d ?(?P<sides>\d{1,9}|%)(?: ?(?P<sign>[+-]) ?(?P<bonus>\d{1,9}))?"
    r"|(?P<low>\d{1,9})(?: ?- ?(?P<high>\d{1,9}))?)"
    r"(?: ?[x×*] ?(?P<times>\d{1,9}))?"
)
DASHES = str.maketrans("−–—‐‑", "-----")


class Roller(Protocol):
    """Where chance comes from. The rules never make their own."""

    def roll(self, sides: int) -> int: ...

    def pick(self, options: Sequence[T]) -> T: ...


class RandomRoller:
    def __init__(self, source: random.Random) -> None:
        self._random = source.random

    def roll(self, sides: int) -> int:
        # Several times faster than randint, and uneven by less than one part in 10^13.
        return int(self._random() * sides) + 1

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self._random() * len(options))]


def fair() -> Roller:
    return RandomRoller(random.SystemRandom())


def seeded(seed: int | bytes) -> Roller:
    return RandomRoller(random.Random(seed))


class Dice(Struct, frozen=True, array_like=True, gc=False):
    """(count d sides + bonus) × times. A fixed number has no dice, only the bonus.

    One die with no sides is the d66: two d6, read as tens and units. "1d66" has 66 sides.
    """

    count: Annotated[int, Meta(ge=0, le=limits.DICE)]
    sides: Annotated[int, Meta(ge=0, le=limits.SIDES)]
    bonus: Annotated[int, Meta(ge=-limits.HP, le=limits.HP)] = 0
    times: Annotated[int, Meta(ge=1, le=limits.DICE_MULTIPLIER)] = 1

    @classmethod
    def fixed(cls, number: int) -> "Dice":
        return cls(0, 0, number)

    @classmethod
    def parse(cls, text: str) -> "Dice":
        """Read `3d6`, `d20+2`, `2d6×10`, a range such as `2-7`, or a plain number."""
        plain = " ".join(unicodedata.normalize("NFKC", text).translate(DASHES).lower().split())
        found = NOTATION.fullmatch(plain)
        if not found:
            raise Malformed(f"“{text[:40]}” is not dice. Write it like 3, 2d6, d8+1 or 2-7.")
        if found["high"]:
            dice = cls.from_range(int(found["low"]), int(found["high"]))
        elif found["sides"] == "66" and not found["count"]:
            dice = D66.plus(int(found["sign"] + found["bonus"]) if found["bonus"] else 0)
        elif found["low"]:
            dice = cls.fixed(int(found["low"]))
        else:
            sides = 100 if found["sides"] == "%" else int(found["sides"])
            bonus = int(found["sign"] + found["bonus"]) if found["bonus"] else 0
            dice = cls(int(found["count"] or 1), sides, bonus)
            if not dice.count or not sides:
                raise Malformed(f"“{text}” has nothing to roll: use at least one die and side.")
        return cls(dice.count, dice.sides, dice.bonus, int(found["times"] or 1)).within_limits()

    @classmethod
    def from_range(cls, low: int, high: int) -> "Dice":
        """The customary dice with this minimum and maximum: 2-8 is 2d4, 2-7 is 1d6+1."""
        if low > high:
            raise Malformed(f"The range {low}-{high} runs backwards. Write it {high}-{low}.")
        if low == high:
            return cls.fixed(low)
        # Nobody throws a handful of d2s: 3-6 is 1d4+2.
        if low > 0 and high % low == 0 and high // low in CUSTOMARY_SIDES and high != 2 * low:
            return cls(low, high // low)
        spread = high - low
        fitting = [
            cls(count, sides, low - count)
            for sides in CUSTOMARY_SIDES
            if spread % (sides - 1) == 0 and (count := spread // (sides - 1)) <= max(low, 1)
        ]
        return min(fitting, key=lambda dice: dice.count, default=cls(1, spread + 1, low - 1))

    def within_limits(self) -> "Dice":
        if self.count > limits.DICE or self.sides > limits.SIDES:
            raise Malformed(
                f"{self} is too much to roll: at most {limits.DICE} dice of {limits.SIDES} sides."
            )
        if abs(self.bonus) > limits.DICE_BONUS:
            raise Malformed(f"{abs(self.bonus):,} is too large: at most {limits.DICE_BONUS:,}.")
        if not 1 <= self.times <= limits.DICE_MULTIPLIER:
            raise Malformed(f"Multiply dice by 1 to {limits.DICE_MULTIPLIER:,}.")
        return self

    @property
    def is_d66(self) -> bool:
        return self.count == 1 and not self.sides

    @property
    def low(self) -> int:
        return ((11 if self.is_d66 else self.count) + self.bonus) * self.times

    @property
    def high(self) -> int:
        return ((66 if self.is_d66 else self.count * self.sides) + self.bonus) * self.times

    @property
    def mean(self) -> float:
        return (self.low + self.high) / 2

    @property
    def bare(self) -> "Dice":
        """What is thrown on the table, before anything is added."""
        return Dice(self.count, self.sides)

    def plus(self, bonus: int) -> "Dice":
        return Dice(self.count, self.sides, self.bonus + bonus, self.times)

    def roll(self, roller: Roller, typed: int | None = None) -> "Roll":
        """Roll, or take `typed` as the sum of the faces thrown at the table."""
        if typed is not None:
            self.check_typed(typed)
            return Roll(self, (typed,), (typed + self.bonus) * self.times, True)
        if self.count == 1:
            face = roller.roll(self.sides) if self.sides else 10 * roller.roll(6) + roller.roll(6)
            return Roll(self, (face,), (face + self.bonus) * self.times)
        faces = tuple([roller.roll(self.sides) for _ in range(self.count)])
        return Roll(self, faces, (sum(faces) + self.bonus) * self.times)

    def check_typed(self, typed: int) -> None:
        if not self.count:
            raise Illegal(f"There are no dice to roll: it is always {self}.")
        if self.is_d66 and not 1 <= typed % 10 <= 6:
            raise Illegal(f"Each digit of a d66 is 1 to 6, so it cannot show {typed}.")
        if not self.bare.low <= typed <= self.bare.high:
            hint = f" Leave out the {self.bonus:+}; it is added for you." if self.bonus else ""
            raise Illegal(
                f"{self.bare} shows {self.bare.low} to {self.bare.high}, not {typed}.{hint}"
            )

    def __str__(self) -> str:
        times = f"×{self.times}" if self.times != 1 else ""
        if not self.count:
            return f"{self.bonus}{times}"
        thrown = "d66" if self.is_d66 else f"{self.count}d{self.sides}"
        return f"{thrown}{f'{self.bonus:+}' if self.bonus else ''}{times}"


D66 = Dice(1, 0)


class Roll(Struct, frozen=True, array_like=True, gc=False):
    dice: Dice
    faces: tuple[int, ...]
    total: int
    typed: bool = False
