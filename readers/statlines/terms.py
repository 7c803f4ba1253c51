"""The terms on which a power works: half on a save, uses a day, a delay."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from readers.statlines.casting import PER_DAY, times_in
from readers.statlines.words import NUMBERS
from rules import limits
from rules.dice import Dice
from rules.monsters.powers import Power

_SAVE = r"\b(?:sav(?:e|es|ed|ing)|sv)\b"
_HALF = r"(?:\bhal(?:f|ves?|ved)\b|½|\b1/2\b)"
HALVES = re.compile(
    rf"{_SAVE}[^;]{{0,60}}?{_HALF}(?! (?:as|of its|speed|mov))|{_HALF}[^;]{{0,50}}?{_SAVE}",
    re.IGNORECASE,
)
_WHOSE = r"(?:(?:its|his|her|their|own|the|[\w-]+'s?|current|remaining|present|total) )"
_HP = r"(?:hit ?points?|hps?)\b"
OWN_HP = re.compile(
    rf"(?:\bequal(?:s|ling|ing)?(?: to)? |= ?|\bsame as |\bas much (?:damage )?as (?:it has )?)"
    rf"{_WHOSE}{{0,4}}{_HP}|\b(?:current|remaining) {_HP}(?: total)? (?:in|as|of) damage"
    rf"|(?:\b(?:for|damage|dmg|does|deals):? |^|\()"
    rf"{_WHOSE}{{0,2}}(?:current|remaining) {_HP}(?!:? \d)"
    rf"|\bas many (?:hit )?points (?:of damage )?as {_WHOSE}{{0,2}}\w+ has",
    re.IGNORECASE,
)
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "a": 1, "next": 1}
_COUNT = rf"\d{{1,2}}(?:st|nd|rd|th)?|{'|'.join(NUMBERS | _ORDINALS)}"
_ROUNDS = rf"(?<![\w-])({_COUNT})[- ](?:melee )?(?:round|rd|rnd)s?\b"
_DELAY = re.compile(
    rf"(?<!hp )(?<!points ){_ROUNDS} (?:after|delay|later)|\b(?:after|delay of) {_ROUNDS}"
    rf"|\b(?:start|begin|commenc)\w* (?:(?:on|in|from|with|the) ){{1,2}}{_ROUNDS}",
    re.IGNORECASE,
)
RECHARGE = re.compile(
    r"\b(?:every|once (?:per|in)) (?:other|[-+\dd]+|two|three|four|five) (?:round|turn)s?"
    r"|\brecharge|\b(?:once|twice) (?:a|per) (?:turn|hour|week)",
    re.IGNORECASE,
)


def breath_in(text: str, name: str, dice: Dice | None = None) -> Power:
    """A breath on the terms that the text gives, if any."""
    daily = PER_DAY.search(text)
    return Power(
        "breath",
        name,
        dice,
        min(times_in(daily[0]), limits.HIT_DICE) if daily else 0,
        save_halves=bool(HALVES.search(text)),
        deals_own_hp=bool(OWN_HP.search(text)),
    )


def with_terms(breath: Power, others: Iterable[Power]) -> Power:
    """The breath, with whatever else is said of it."""
    said = [breath, *others]
    return replace(
        breath,
        amount=max(terms.amount for terms in said),
        save_halves=any(terms.save_halves for terms in said),
        deals_own_hp=any(terms.deals_own_hp for terms in said),
    )


def has_terms(text: str) -> bool:
    return bool(PER_DAY.search(text) or HALVES.search(text) or OWN_HP.search(text))


def delay_in(text: str) -> int:
    """The 3 of "starting 3 rounds after being hit"; 0 if there is none."""
    found = _DELAY.search(text)
    word = found[found.lastindex or 0].lower() if found else "0"
    return _ORDINALS.get(word) or NUMBERS.get(word) or int(word.rstrip("stndrh"))
