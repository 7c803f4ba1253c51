"""What a monster does besides hitting. `readers/statlines` reads these from text."""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules import limits
from rules.conditions import Bane
from rules.dice import Dice

# These ride on a hit.
RiderKind = Literal[
    "poison", "paralysis", "petrification", "blood drain", "constriction", "energy drain"
]
Kind = Literal[
    RiderKind, "regeneration", "only silver", "only magic", "undead", "immunity", "breath", "spell"
]

MOST = 60
EVERY_ATTACK = "every attack"
UNDEAD_IMMUNITIES: tuple[Bane, ...] = ("sleep", "charm", "hold", "poison")


class Power(Struct, frozen=True, omit_defaults=True, gc=False):
    """
    | kind | name | dice | amount |
    |---|---|---|---|
    | poison | its attack | damage, if not 1d8 | |
    | paralysis | its attack | how long, if not 2d4 turns | |
    | petrification | its attack | | |
    | blood drain, constriction | its attack | damage a round, if not the attack's | |
    | energy drain | its attack | | levels, if not 1 |
    | regeneration | | | hp a round |
    | immunity | a `Bane` | | |
    | breath (or gaze) | the attack that is one | | uses a day; 0 for any |
    | spell | the spell | | times listed, if not 1 |

    A rider with no name is on the attacks that print an effect, or on all if none does.
    """

    kind: Kind
    name: Annotated[str, Meta(max_length=limits.NAME)] = ""
    dice: Dice | None = None
    amount: Annotated[int, Meta(ge=0, le=limits.HIT_DICE)] = 0
    # A paralysis that is counted in rounds, not turns.
    in_rounds: bool = False
    # A breath whose damage a save halves, and does not avoid.
    save_halves: bool = False
    # A breath whose damage is the monster's hit points as it breathes, in place of any dice.
    deals_own_hp: bool = False
    # The rounds after it is first hurt before a monster regenerates.
    delay: Annotated[int, Meta(ge=0, le=limits.HIT_DICE)] = 0

    def __str__(self) -> str:
        """Its tag, which `statlines.read_powers` reads back."""
        name = f"“{self.name}”" if re.search(r"[,;×]|/day|^\W", self.name) else self.name
        match self.kind:
            case "regeneration":
                rounds = "round" if self.delay == 1 else "rounds"
                delay = f" after {self.delay} {rounds}" if self.delay else ""
                return f"regenerates {self.amount}{delay}"
            case "only silver":
                return "only silver or magic harms it"
            case "only magic":
                return "only magic harms it"
            case "undead":
                return "undead"
            case "immunity":
                return f"immune to {name}"
            case "spell":
                return f"casts {name} ×{self.amount}" if self.amount > 1 else f"casts {name}"
            case "breath":
                plain = re.fullmatch(r"(?i)(?:[a-z]+ )?(?:breath|gaze)", name)
                printed = (
                    name if plain else f"{name} as a breath".strip(),
                    f"{self.amount}/day" if self.amount else "",
                    "for its current hp" if self.deals_own_hp else "",
                    "(save for half)" if self.save_halves else "",
                )
                return " ".join(filter(None, printed))
        unit = {"poison": "", "paralysis": " rounds" if self.in_rounds else " turns"}
        parts = (
            "turns to stone" if self.kind == "petrification" else self.kind,
            f"{self.dice}{unit.get(self.kind, ' a round')}" if self.dice else "",
            f"{self.amount} levels" if self.amount > 1 else "",
            f"on {name}" if name else "",
        )
        return " ".join(filter(None, parts))


Powers = Annotated[tuple[Power, ...], Meta(max_length=MOST)]


def has(powers: Powers, kind: Kind) -> bool:
    return any(power.kind == kind for power in powers)


def immunities(powers: Powers) -> tuple[str, ...]:
    named = tuple(power.name for power in powers if power.kind == "immunity")
    return (*UNDEAD_IMMUNITIES, *named) if has(powers, "undead") else named
