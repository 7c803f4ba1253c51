"""Dungeons, towns and the wilds, and the journeys between them."""

import re
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules import clock
from rules.monsters.stats import Name

Kind = Literal["dungeon", "town", "wilds"]
KINDS: dict[Kind, str] = {"dungeon": "A dungeon", "town": "A town", "wilds": "The wilds"}
WATCH = 4 * clock.HOUR
# What Space passes.
STEPS: dict[Kind, tuple[str, int]] = {
    "dungeon": ("A turn", 1),
    "town": ("An hour", clock.HOUR),
    "wilds": ("Four hours", WATCH),
}
# Checks in the wilds are counted from noon: with two a day, the other is at midnight.
NOON = clock.DAY // 2
LONGEST_JOURNEY = 365 * clock.DAY
Length = Annotated[int, Meta(ge=1, le=LONGEST_JOURNEY)]

_WORDS: dict[Kind, str] = {
    "town": "town|township|village|hamlet|city|settlement|home base",
    "wilds": "wilderness|wilds|wildlands|overland|outdoor|countryside|hex|hexcrawl|road|highway"
    "|trail|journey|travel|forest|woods|swamp|marsh|marshes|moor|hills|mountains|desert|jungle",
    "dungeon": "dungeon|level|floor|cave|cavern|lair|crypt|tomb|barrow|temple|shrine|tower|mine"
    "|sewer|cellar|catacomb|vault|ruin|castle|fort|house|manor|hall|den|hideout|maze|tunnel",
}
_KIND = re.compile(
    "|".join(rf"\b(?P<{kind}>{words})s?\b" for kind, words in _WORDS.items()), re.IGNORECASE
)
_WHEREABOUTS = re.compile(r" (?:of|in|to|at|on|near|from) ", re.IGNORECASE)
_BELOW = re.compile(r"\b(?:under|beneath|below|underground|sunken|buried)\b", re.IGNORECASE)
_DESERTED = re.compile(r"\b(?:ruined|abandoned|deserted|lost|goblin|orc|kobold)\b", re.IGNORECASE)
_VERDICT = r"(?:(?:partly|partially|mostly|half|not)[ -])?(?:true|false|untrue)"
_ASIDE = re.compile(r"[*_]{0,3}[(\[](?:[^()\[\]]|\([^()]*\))*[)\]][*_]{0,3}")
_JUDGES = re.compile(rf"\b{_VERDICT}\b|^[\W_]+[TF][\W_]+$", re.IGNORECASE)
_VERDICT_FIRST = re.compile(
    rf"^[*_]*(?:{_VERDICT}|[TF])[*_]*\s*[:.–—-][*_]*\s+",
    re.IGNORECASE,
)
# A later sentence, or what follows a dash, that is for the GM. So is all that comes after it.
_FOR_THE_GM = re.compile(
    rf"(?:(?<=[.!?\"”])| [–—|-]) [*_]*(?:{_VERDICT}[*_]*(?:[.,:;!]| [–—-]|$)"
    r"|This (?:rumou?r\b|is " + _VERDICT + r"\b)|[^.!?]{0,200}\b(?:GM|DM|referee)\b).*",
    re.IGNORECASE,
)


class Start(Struct, frozen=True, forbid_unknown_fields=True):
    """Marks the room at which a new place begins, within a section."""

    name: Name
    kind: Kind


class Route(Struct, frozen=True, forbid_unknown_fields=True):
    """How long the way between two places is. A town that is off the map has the name ""."""

    ends: tuple[Name, Name]
    turns: Length


class Journey(Struct, frozen=True, forbid_unknown_fields=True):
    """What is left of a journey that a meeting has stopped."""

    # Empty for a town that is off the map.
    to: Name
    left: Annotated[int, Meta(ge=0, le=LONGEST_JOURNEY)]

    @property
    def to_go(self) -> str:
        return clock.length(self.left)


@lru_cache(maxsize=1024)
def named_in(heading: str) -> Kind | None:
    """The kind that a heading names: "Forest Caves" and "Caves of the Forest" are both caves."""
    if _BELOW.search(heading):
        return "dungeon"
    for part in _WHEREABOUTS.split(heading):
        if found := list(_KIND.finditer(part)):
            kind = next(kind for kind in KINDS if found[-1][kind])
            return "dungeon" if kind == "town" and _DESERTED.search(heading) else kind
    return None


def kind_of(heading: str, chosen: Kind | None = None) -> Kind:
    return chosen or named_in(heading) or "dungeon"


def length_between(routes: tuple[Route, ...], start: str, end: str) -> int | None:
    return next((route.turns for route in routes if {*route.ends} == {start, end}), None)


def with_route(routes: tuple[Route, ...], new: Route) -> tuple[Route, ...]:
    return (*(route for route in routes if {*route.ends} != {*new.ends}), new)


def renamed(routes: tuple[Route, ...], old: str, new: str) -> tuple[Route, ...]:
    def end(name: str) -> str:
        return new if name == old else name

    return tuple(Route((end(route.ends[0]), end(route.ends[1])), route.turns) for route in routes)


def is_rumours(title: str) -> bool:
    return bool(re.search(r"\b(?:rumou?rs?|gossip|hearsay)\b", title, re.IGNORECASE))


def as_told(rumour: str) -> str:
    """Without what is for the GM: whether it is true, and any aside that closes it."""
    whole = " ".join(rumour.split())

    def kept(aside: re.Match[str]) -> str:
        return "" if aside.end() == len(whole) or _JUDGES.search(aside[0]) else aside[0]

    told = " ".join(_ASIDE.sub(kept, whole).split())
    told = re.sub(r"(?<=[.!?]) \.| (?=[.,;!?])", "", told)
    return _FOR_THE_GM.sub("", _VERDICT_FIRST.sub("", told))
