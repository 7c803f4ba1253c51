"""Attacks with no label, as in terse notes: "HD 5 AC 12 claw d10 x2"."""

import re

from readers.statlines.blows import cut
from readers.statlines.hitdice import ABILITY_SCORES
from readers.statlines.numbers import HAS_DICE, ROLLED
from readers.statlines.reading import Doubt, quoted
from readers.statlines.words import BLOWS, EFFECTS, FILLER, POWERS, nouns
from rules.nouns import singular

NOT_DAMAGE = re.compile(r"\b(?:[gscep]p|surprise\w*|coins?|gems?|appearing|lair|rounds?)\b", re.I)
ASIDE_FIRST = re.compile(r"(?:\([^()]*\)|monsters?\b)[ ,;]*", re.IGNORECASE)
# "F5" is a saving throw. After dice, so is "D1".
SAVE_LAST = re.compile(r"(?<=[\d)]) [dD]\d{1,2}$| (?![dDxX]\d)[A-Za-z]{1,2}\d{1,2}$")
_NEXT_SENTENCE = re.compile(
    rf"\.?\s(?:(?:It|They|He|She) [^.\n\d]{{1,120}}\. ){{0,2}}"
    rf"(?P<before>(?:[A-Za-z]+:? ){{0,6}})(?P<dice>{ROLLED})(?: points of)?"
    r"(?: (?P<kind>[a-z]+))? (?:damage|dmg)\b(?:,? (?:and|plus|\+) (?P<effect>[^.;()\n]{1,60}))?"
)
_OF_ITSELF = nouns("it they he she deals causes can will hits")
NO_NAME = {singular(word) for word in FILLER} | {"and", "x", "do"}


def take_attack(loose: list[str], doubts: list[Doubt]) -> str:
    """Removes the first text that reads as an attack from `loose`, and returns it."""
    for index, text in enumerate(loose):
        aside = ASIDE_FIRST.match(text)
        text = SAVE_LAST.sub("", text[aside.end() :] if aside else text)
        text = ABILITY_SCORES.sub("", text)
        pieces = list(cut(text))
        first = next((i for i, (_, piece) in enumerate(pieces) if _has_damage(piece)), None)
        if first is None:
            continue
        unsure = _is_odd(pieces[first][1])
        while first and nouns(pieces[first - 1][1]) & BLOWS and pieces[first][0] != ";":
            first -= 1
        start = text.index(pieces[first][1])
        loose[index] = text[:start].strip(" ,;").removesuffix("and").strip(" ,")
        if unsure:
            doubts.append(Doubt("attacks", f"{quoted(text[start:])} was read as an attack."))
        return text[start:]
    return ""


def in_next_sentence(after: str) -> str:
    """As in "2 HD, AC 3. 1-8 bristle damage and save versus stone"."""
    found = _NEXT_SENTENCE.match(after)
    words = nouns(found["before"]) if found else set()
    # "Its long, sticky tongue" may be described at will.
    owned = found and re.match(r"(?:Its|Their|His|Her) ", found["before"]) and words & BLOWS
    if not found or (words - BLOWS - NO_NAME - _OF_ITSELF and not owned):
        return ""
    name = " ".join(sorted(nouns(found["before"]) & BLOWS)) or found["kind"] or "attack"
    effect = f" + {found['effect']}" if found["effect"] else ""
    return f"{name} ({found['dice']}{effect})"


def take_effect(loose: list[str], doubts: list[Doubt]) -> str:
    """The same for an attack with no dice, such as "level drain", which is always a guess."""
    for index, text in enumerate(loose):
        text = SAVE_LAST.sub("", text)
        if nouns(text) & (EFFECTS | BLOWS) and len(text.split()) <= 3 and text[0] != "(":
            doubts.append(Doubt("attacks", f"{quoted(text)} was read as an attack."))
            del loose[index]
            return text
    return ""


def _has_damage(piece: str) -> bool:
    dice = HAS_DICE.search(piece) or re.search(r"\bby weapon|\(\d\)", piece, re.IGNORECASE)
    return bool(dice) and not NOT_DAMAGE.search(piece.partition("+")[0]) and piece[0] != "("


def _is_odd(piece: str) -> bool:
    dice = HAS_DICE.search(piece)
    words = nouns(piece[: dice.start()] if dice else piece) - NO_NAME
    plainly_dice = dice and "d" in dice[0].lower() and len(words) <= 2
    return bool(words) and not words & (BLOWS | POWERS) and not plainly_dice
