"""A roll against a number: what it needs, its chance, and how it came out."""

from dataclasses import dataclass

from msgspec import Struct

from rules.dice import Dice, Roller


class Check(Struct, frozen=True, array_like=True, gc=False):
    needs: int
    under: bool = False
    sides: int = 20

    def passes(self, face: int) -> bool:
        return face <= self.needs if self.under else face >= self.needs

    @property
    def percent(self) -> int:
        faces = self.needs if self.under else self.sides + 1 - self.needs
        return 100 * min(max(faces, 0), self.sides) // self.sides

    def roll(self, roller: Roller, typed: int | None = None) -> "Attempt":
        if typed is None:
            face = roller.roll(self.sides)
            return Attempt(face, self.passes(face), self)
        Dice(1, self.sides).check_typed(typed)
        return Attempt(typed, self.passes(typed), self, True)

    def __str__(self) -> str:
        return f"≤{self.needs}" if self.under else f"{self.needs}+"


class Attempt(Struct, frozen=True, array_like=True, gc=False):
    face: int
    passed: bool
    # None where the players may not know what was needed.
    check: Check | None
    typed: bool = False


@dataclass(frozen=True, slots=True)
class Formula:
    """The number needed is base + per_ac × AC + per_level × level."""

    text: str
    base: int
    per_ac: int
    per_level: int
    under: bool = False

    def check(self, level: int, ac: int = 0, modifier: int = 0, sides: int = 20) -> Check:
        needs = self.base + self.per_ac * ac + self.per_level * level
        return Check(needs + modifier if self.under else needs - modifier, self.under, sides)
