"""Brings a monster stored by an earlier release up to today's reading of its text.

An edit cannot be told from a misreading, so only what no GM can have chosen is changed: terms that
had no tag, and two misreadings that still stand just as they were made.
"""

import re
from contextlib import suppress

from msgspec.structs import replace

from readers.statlines.text import read, with_powers
from rules.errors import Malformed
from rules.monsters.powers import Power, has
from rules.monsters.stats import Monster, Routines

_MISREAD = ("breath", "regeneration", "constriction", "paralysis", "energy drain")
_UNREAD_USES = re.compile(r"(?i)\b(?:\d+|five|six) (?:times|uses|(?:a|per) day)")
_REGAINING = re.compile(r"(?i)\bregaining\b|\bre-?attach")


def mended(monster: Monster) -> Monster:
    if not any(power.kind in _MISREAD for power in monster.powers):
        return monster
    fresh = with_powers(replace(monster, powers=())).powers
    text = " ".join(
        [monster.notes, monster.source, *(b.effect for r in monster.routines for b in r)]
    )
    powers = [_with_terms(power, fresh, text) for power in monster.powers]
    if has(monster.powers, "constriction") and _REGAINING.search(text):
        powers = _without_false_grip(powers, fresh)
    return replace(monster, routines=_with_riders_spread(monster), powers=tuple(powers))


def _with_terms(power: Power, fresh: tuple[Power, ...], text: str) -> Power:
    alike = next((new for new in fresh if (new.kind, new.name) == (power.kind, power.name)), power)
    if power.kind == "breath" and not power.amount and _UNREAD_USES.search(text):
        power = replace(power, amount=alike.amount)
    return replace(
        power,
        save_halves=power.save_halves or alike.save_halves,
        deals_own_hp=power.deals_own_hp or alike.deals_own_hp,
        delay=power.delay or alike.delay,
    )


def _without_false_grip(powers: list[Power], fresh: tuple[Power, ...]) -> list[Power]:
    """A troll's "regaining 3 hp per round" was read as a constriction for as much."""
    healing = next((power for power in fresh if power.kind == "regeneration"), None)
    if not healing or has(fresh, "constriction"):
        return powers
    rate = str(healing.amount)
    kept = [power for power in powers if (power.kind, str(power.dice)) != ("constriction", rate)]
    return kept if kept == powers or has(tuple(kept), "regeneration") else [*kept, healing]


def _with_riders_spread(monster: Monster) -> Routines:
    """The rider of "1-3/1-3/1-3 + paralysis" was given to the last attack alone."""
    riders = [power for power in monster.powers if power.kind in ("paralysis", "energy drain")]
    if riders and not any(power.name for power in riders) and not has(monster.powers, "poison"):
        with suppress(Malformed):
            fresh = read(monster.source)[0].monster.routines
            as_misread = tuple(
                (*(replace(blow, effect="") for blow in routine[:-1]), routine[-1])
                for routine in fresh
            )
            if as_misread == monster.routines and re.search(r"\d ?/ ?\d", monster.source):
                return fresh
    return monster.routines
