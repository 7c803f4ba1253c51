"""Routines spelled out as JSON, which holds any wording exactly."""

import json
from functools import lru_cache

import msgspec

from readers.statlines import format_routines, read_routines
from readers.statlines.tidying import storable
from rules import limits
from rules.dice import Dice
from rules.errors import Malformed
from rules.monsters.stats import Attack, Routine, Routines


class Blow(msgspec.Struct):
    name: str = ""
    damage: str | None = None
    effect: str = ""


def to_builtins(routines: tuple[Routine, ...]) -> list[list[dict[str, str]]]:
    def described(attack: Attack) -> dict[str, str]:
        parts = {"name": attack.name, "damage": str(attack.damage or ""), "effect": attack.effect}
        return {key: text for key, text in parts.items() if text}

    return [[described(attack) for attack in routine] for routine in routines]


def is_json(text: str) -> bool:
    return text.startswith("[[{")


@lru_cache(maxsize=256)
def to_cell(routines: tuple[Routine, ...]) -> str:
    """As a stat line has them, unless an odd name or effect would be read back otherwise."""
    text = format_routines(routines)
    try:
        if read_routines(text) == routines:
            return text
    except Malformed:
        pass
    return json.dumps(to_builtins(routines), ensure_ascii=False)


def from_json(text: str) -> tuple[Routine, ...]:
    try:
        attacks = [
            [
                {
                    "name": storable(blow.name),
                    "damage": msgspec.to_builtins(Dice.parse(blow.damage) if blow.damage else None),
                    "effect": storable(blow.effect[: limits.FIELD]),
                }
                for blow in routine
            ]
            for routine in msgspec.json.decode(text, type=list[list[Blow]])
        ]
        routines: tuple[Routine, ...] = msgspec.convert(attacks, Routines)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Malformed(f"The routines cannot be read: {error}.") from error
    return routines
