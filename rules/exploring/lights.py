"""Torches and lanterns."""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules import limits
from rules.monsters.stats import Name

LightKind = Literal["torch", "lantern"]
BURNS: dict[LightKind, int] = {"torch": 6, "lantern": 24}
_GEAR = {
    "torch": re.compile(r"\btorch(es)?\b", re.IGNORECASE),
    "lantern": re.compile(r"\b(lantern|lamp)s?\b(?! oil)", re.IGNORECASE),
    "oil": re.compile(r"\boil\b(?! (of|painting|lamp|lantern)s?\b)", re.IGNORECASE),
}


class Light(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    # By name, as in a fight, so that it is the same on another server.
    bearer: Name
    kind: LightKind
    # The clock time at which it burns out, or 0 while it is put out.
    until: Annotated[int, Meta(ge=0, le=limits.CLOCK_TURNS)] = 0
    # The turns that it had left when it was put out.
    saved: Annotated[int, Meta(ge=0, le=max(BURNS.values()))] = 0

    def left(self, now: int) -> int:
        return max(0, self.until - now) if self.until else self.saved

    def lit(self, now: int) -> "Light":
        return replace(self, until=now + (self.saved or BURNS[self.kind]), saved=0)

    def put_out(self, now: int) -> "Light":
        return replace(self, until=0, saved=self.left(now))


def gear_kind(name: str, kit_key: str = "") -> str:
    """What an item is, by its key or else its name: "torch", "lantern", "oil", or ""."""
    if kit_key:
        return kit_key.removeprefix("light:") if kit_key.startswith("light:") else ""
    return next((kind for kind, words in _GEAR.items() if words.search(name)), "")
