"""Dungeons, towns and the wilds, and the journeys between them."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules import clock, limits
from rules.exploring.pace import Chance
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
_UNDERWORLD = re.compile(
    r"\b(?:dungeon|cave|cavern|lair|crypt|tomb|sewer|catacomb|tunnel|ruin)s?\b", re.IGNORECASE
)
# A heading that says nothing of where it is, such as "Encounter Key".
_BLAND = re.compile(
    r"(?:\W*\b(?:the|of|and|key|keyed|map|numbered|notable|placed|important|main|interest"
    r"|(?:area|location|place|point|site|encounter|description|building|room)s?)\b)+\W*",
    re.IGNORECASE,
)
_KEY = r"(?:(?:map|room|area|encounter|location) )?key"
_KEY_TO = re.compile(rf"(?:the )?{_KEY}(?: (?:to|for)|:| [–—-]) (.+)", re.IGNORECASE)
# A bare "Key" is the printer's only after a kind of place or a number: "The Silver Key" is a name.
_ITS_KEY = re.compile(
    rf"(.+?)(?:(?::| [–—-]) {_KEY}| \({_KEY}\)| (?!key){_KEY})"
    rf"|(.*\b(?:(?:{'|'.join(_WORDS.values())})s?|\d+)) key",
    re.IGNORECASE,
)
_LETTERED = re.compile(r"([A-Za-z]{1,2})[ .-]?\d+")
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


def kind_under(heading: str, above: Sequence[str]) -> Kind | None:
    """A bland heading takes its kind from the nearest of those `above` it that is not."""
    telling = (title for title in (heading, *reversed(above)) if not _BLAND.fullmatch(title))
    return named_in(next(telling, ""))


def name_in(heading: str) -> str:
    """Without the printer's "Key" or "Key to", if a name is left."""
    found = _KEY_TO.fullmatch(heading) or _ITS_KEY.fullmatch(heading)
    name = next(filter(None, found.groups())) if found else ""
    return name[0].upper() + name[1:] if name and not _BLAND.fullmatch(name) else heading


def runs_within(name: str, kind: Kind, rooms: Sequence[tuple[str, str]]) -> dict[int, Start]:
    """The places inside a town or the wilds, by their first room. `rooms` has keys and titles.

    An entry that is followed by a key of its own, as 6 is by C1 and C2, or by 6a and 6b, is one if
    its title names another kind. In the wilds, a lettered key is a dungeon's unless it says not.
    """
    starts: dict[int, Start] = {}
    if kind == "dungeon":
        return starts
    entries = [at for at, (key, _) in enumerate(rooms) if key.isdecimal()]
    for at, end in zip(entries, [*entries[1:], len(rooms)], strict=False):
        (key, title), inner = rooms[at], [key for key, _ in rooms[at + 1 : end]]
        title = _ASIDE.sub("", title).strip()
        lettered = all(map(_LETTERED.fullmatch, inner))
        if len(inner) < 2 or not (lettered or all(its.startswith(key) for its in inner)):
            continue
        own = named_in(title) or ("dungeon" if lettered and kind == "wilds" else kind)
        # A town's houses and halls are not dungeons.
        if own == kind or (kind == "town" and not _is_delved(title)):
            continue
        taken = {name, *(start.name for start in starts.values())}
        starts[at] = Start(title if title and title not in taken else _part(name, *rooms[at]), own)
        if end < len(rooms):
            starts[end] = Start(_part(name, *rooms[end]), kind)
    return starts


def _is_delved(title: str) -> bool:
    return any(words.search(title) for words in (_BELOW, _DESERTED, _UNDERWORLD))


def _part(name: str, key: str, title: str) -> str:
    """Names a part of a place by its first room, which is where a journey to it ends."""
    room = f"{key}. {_ASIDE.sub('', title).strip()}".rstrip(". ")
    whole = f"{room} ({name})"
    return whole if name and len(whole) <= limits.NAME else room[: limits.NAME]


def served_by(table: str, chance: Chance | None, heading: str, chosen: Kind | None) -> Kind:
    """The kind of place that may borrow a wandering table, which stands under that heading."""
    daily = chance and chance.turns >= clock.DAY
    return "wilds" if daily else named_in(table) or kind_of(heading, chosen)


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
