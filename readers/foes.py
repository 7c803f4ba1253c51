"""A kit's foes, read from its stat lines."""

from contextlib import suppress
from functools import lru_cache

from readers import statlines
from rules.errors import Malformed, Refusal
from rules.kits import Kit
from rules.monsters.stats import Monster


def _read(line: str) -> Monster:
    reading, *others = statlines.read(line)
    if others:
        raise Malformed(f"That is {len(others) + 1} stat lines. Give each its own line.")
    return reading.monster


def check(kit: Kit) -> None:
    for number, line in enumerate(kit.foes, start=1):
        try:
            _read(line)
        except Refusal as refusal:
            raise Malformed(f"Foe {number}, “{line[:30]}”: {refusal}") from refusal


@lru_cache(maxsize=64)
def of(kit: Kit) -> tuple[Monster, ...]:
    found = []
    for line in kit.foes:
        with suppress(Refusal):
            found.append(_read(line))
    return tuple(found)
