"""What a monster does besides hitting. `rules/statlines` reads these from text."""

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


Powers = Annotated[tuple[Power, ...], Meta(max_length=MOST)]


def has(powers: Powers, kind: Kind) -> bool:
    return any(power.kind == kind for power in powers)


def immunities(powers: Powers) -> tuple[str, ...]:
    named = tuple(power.name for power in powers if power.kind == "immunity")
    return (*UNDEAD_IMMUNITIES, *named) if has(powers, "undead") else named
