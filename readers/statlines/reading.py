"""What the grammar hands back."""

from typing import Any, Literal

from msgspec import Struct

from rules.dice import Dice
from rules.monsters.stats import Monster

Direction = Literal["ascending", "descending"]
Subject = Literal["name", "count", "ac", "hd", "hp", "attacks", "powers", ""]


class Doubt(Struct, frozen=True):
    """Something guessed, missing or not understood, in words for the GM."""

    field: Subject
    text: str


class Reading(Struct, frozen=True):
    monster: Monster
    count: Dice = Dice.fixed(1)
    doubts: tuple[Doubt, ...] = ()
    # The direction in which a lone AC was read.
    printed_ac: Direction | None = None
    # What the text did not give in a usable form, and why. The monster holds a stand-in.
    absent: dict[Subject, str] = {}
    # The line of the text on which it begins.
    line: int = 1
    # Its statistics as they were typed, from the first label to the last value.
    figures: str = ""

    def as_json(self) -> dict[str, Any]:
        monster = self.monster
        blows = monster.routines[0] if monster.routines else ()
        hd = monster.hit_dice.count
        has_count = "count" not in self.absent and not self.count.count
        has_attacks = "attacks" not in self.absent
        return {
            "name": None if "name" in self.absent else monster.name,
            "count": self.count.low if has_count else None,
            "ac_descending": None if "ac" in self.absent else monster.ac_descending,
            "ac_ascending": None if "ac" in self.absent else monster.ac_ascending,
            "hd": None if "hd" in self.absent else hd if hd < 1 else int(hd),
            "hd_bonus": monster.hit_dice.bonus,
            "hp": list(monster.hp),
            "attacks": len(blows) if has_attacks else None,
            "damage": [[b.damage.low, b.damage.high] for b in blows if b.damage and has_attacks],
            "powers": [str(power) for power in monster.powers],
            "warnings": [doubt.text for doubt in self.doubts],
        }


def quoted(text: str) -> str:
    """Someone's text, short enough for a message."""
    text = " ".join(text[:200].split())
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"
