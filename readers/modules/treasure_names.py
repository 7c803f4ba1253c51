"""Which words of a sentence name the thing that a worth belongs to."""

import re
from typing import NamedTuple

from readers.modules import amounts
from readers.modules.amounts import AMOUNT, START
from readers.modules.words import LINKS, NO_THINGS, VALUABLES, VERBS, nouns
from rules.dice import Dice

OPENS_A_NAME = re.compile(
    rf"{START}(?:(?P<count>{AMOUNT})(?: ?[x×])?|an?|the|his|her|its|their|some|several) (?=[^\W\d])"
    r"|(?:^|(?<=[,;:(] )|(?<=\()|(?<=\band )|(?<=\bare )|(?<=\bof ))(?=[^\W\d])",
    re.IGNORECASE,
)
PLACED = re.compile(r"\b(?:a?round|on|upon|in|from|to|at|under|beneath|behind|by|as|for) $")
WORD = re.compile(r"[^\W\d_][\w'’-]*")


def named_in(lead: str, previous: str) -> tuple[str, int | Dice]:
    """The thing that a worth belongs to: the last one named, but not what that lies in or on."""
    lead = re.sub(r"\([^()]*\)|\([^()]*[;,][^()]*$", "", lead).lstrip(" -+•[]")
    named = names(lead)
    precious = [thing for thing in named if VALUABLES.intersection(nouns(thing.name))]
    if not precious and re.match(r"(?i:it|they|each|these)\b", lead):
        precious = [thing for thing in names(previous) if VALUABLES.intersection(nouns(thing.name))]
    free = [thing for thing in named if not thing.placed]
    touching = free and lead.rstrip(" (,[").endswith(free[-1].name)
    candidates = (
        free if touching else [t for t in precious if not t.placed] or precious or free or named
    )
    return candidates[-1][:2] if candidates else ("", 1)


class _Thing(NamedTuple):
    name: str
    number: int | Dice
    # Something else is in it or on it.
    placed: bool


def names(text: str) -> list[_Thing]:
    found, end = [], 0
    for opening in OPENS_A_NAME.finditer(text):
        if opening.start() >= end and (name := name_at(text[opening.end() :])):
            end = opening.end() + len(name)
            count = count_of(opening)
            measure, of, stuff = name.partition(" of ")
            if NO_THINGS.intersection(nouns(measure)[-1:]):
                # "100 pounds of wax" is one lot.
                name, count = (f"{opening[0]}{name}", 1) if of and opening["count"] else (stuff, 1)
            if name and not re.match(r"[a-z]+(?:ing|ed) with\b", name):
                placed = bool(PLACED.search(text, max(0, opening.start() - 12), opening.start()))
                found.append(_Thing(name, count, placed))
    return found


def name_at(text: str) -> str:
    """The words up to a verb or link, but across "of" and "with" in "rope of pearls"."""
    end = position = 0
    for _ in range(7):
        word = WORD.match(text, position)
        if not word or re.fullmatch(amounts.WORDS, word[0], re.IGNORECASE):
            break
        lower = word[0].lower()
        if lower not in LINKS and lower not in VERBS and not lower.startswith("value"):
            end = word.end()
        elif not (lower in ("of", "with") and end == position - 1):
            break
        gap = 2 if text.startswith(", ", word.end()) and lower.endswith(("y", "ed", "ll")) else 1
        if text[word.end() + gap - 1 : word.end() + gap] != " " or (
            gap == 2 and lower in VALUABLES
        ):
            break
        position = word.end() + gap
    else:
        return text[:end].partition(" with ")[0]
    # "A ruby wrapped in silk" is a ruby.
    return re.sub(r"(?<=\w) [a-z]{3,}ed$", "", text[:end])


def count_of(found: re.Match[str] | None) -> int | Dice:
    return (amounts.amount_or_none(found["count"]) or 1) if found and found["count"] else 1
