"""Numbered lines, gathered into runs that rise in order. A run is a key, or else a list."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from readers.modules.headings import STATISTICS, Heading, is_finished, leads_on
from readers.modules.pages import Line
from readers.modules.printed import Style
from readers.modules.rows import in_one_line

_ROMAN = "I II III IV V VI VII VIII IX X XI XII XIII XIV XV XVI XVII XVIII XIX XX".split()
_KEY = (
    r"\d{2}\.?\d{2}(?!\d)|\d{1,2}\.\d{1,2}(?!\d)|\d{1,3}\.[a-z](?=[.):*])|[-–]\d[A-Z]"
    r"|[A-Z]\d-\d{1,2}(?!\d)"
    rf"|(?:[A-Z]{{1,2}}-?)?\d{{1,5}}[a-zA-Z]?|(?:{'|'.join(_ROMAN[::-1])})\b|[A-Z]"
)
_PLACES = frozenset(
    """room area hex location chamber encounter cave cavern cell site zone tomb vault hall building
    house island tower space point""".split()
)
_NO_PLACES = frozenset(
    """table figure fig page chapter part section appendix round turn day night week note version
    rule option roll phase act spell hit morale save move damage""".split()
)
# A scan makes all sorts of things of a bullet.
BULLET = r"[-*+•●○◦▪■□◆♦➢►‣·«»¢°©®eo]"
_MARK = r"\*{1,3}|__?"
_NUMBERED = re.compile(
    rf"(?:> )?(?P<indent> *)(?P<lead>#{{1,6}} +|{BULLET} +|\*\*{BULLET}\*\* )?"
    rf"[\"“]?(?P<bold>{_MARK})?(?:{BULLET} )?"
    rf"(?:(?P<word>(?i:{'|'.join(sorted(_PLACES))})|[A-Z][A-Za-z]{{2,9}}(?= #?\d))s? )?"
    r"(?P<open>[#(\[])?"
    rf"(?P<key>{_KEY}|[a-z](?=[.)] |[.):]\*)|(?<=\*\*)[a-z](?=:| [A-Z]))"
    rf"(?P<more>(?:(?:, ?| ?[-–] ?| to |,? and | ?& ?|/)(?:{_KEY})(?![a-z]{{2}})){{0,12}})"
    rf"(?P<stop>(?:{_MARK})?(?:[.:)\]]{{1,2}}| ?[-–—=](?= |[A-Z][a-z]))(?:{_MARK})?|{_MARK})?"
    r"(?: +|$|(?<=[-–—.):*])(?=[A-Z][A-Za-z ]))(?P<rest>.*)"
)
_NTH_FLOOR = re.compile(
    r"(?P<lead>#+ |[-*+•] )?(?P<title>\**(?P<number>\d\d?)(?i:(?:st|nd|rd|th) (?:floor|store?y)))"
    r"\**(?:[.:]| [-–—]|$)"
)
# "2-3" is a range, unless its neighbour shows it to be the third room of level 2.
_OF_A_LEVEL = re.compile(r"(\d{1,2})-(\d{1,2})")
_PARTS = re.compile(r"(?P<prefix>[A-Z]\d-|[A-Z]{1,2}-?|\d+\.|-)?(?P<number>\d+)(?P<sub>[a-zA-Z]?)")
_CAPITALS = re.compile(r"\**[A-Z][A-Z'’]{2,}\b(?<!\bAC)(?<!\bHP)")
_REFERS = re.compile(r"(?:\b(?:see|room|area|to|in|into|of|from|at|and|the)|#)\**$")
# Rooms may be left out of a key, but not many in a row.
_WIDEST_GAP = 6
_OPEN_RUNS = 12


class Look(NamedTuple):
    """How a key is printed."""

    style: str = ""
    word: str = ""
    punctuation: str = ""
    # Its title is in "bold" or "capitals", or neither. A heading has its level here.
    title: str = ""
    type: Style | None = None

    @property
    def is_of_stages(self) -> bool:
        """Such as "Level 2" or "Wagon 3", which are rooms only where nothing else is."""
        return bool(self.word) and self.word not in _PLACES

    @property
    def stands_out(self) -> bool:
        return self.style in ("word", "heading", "bold") or bool(self.title)


class Item(NamedTuple):
    line: int
    key: str
    also: tuple[str, ...]
    # Keys of one family are counted together: "", "H", "letters", "small letters", "roman".
    family: str
    low: int
    high: int
    sub: str
    # "word" for "Room 3", "heading", "bold", "stop" for "3.", or "bare".
    style: str
    indent: int
    rest: str
    # It follows an unfinished line, so it may only be the end of that.
    doubtful: bool = False
    look: Look = Look()


@dataclass
class Run:
    items: list[Item] = field(default_factory=list)

    @property
    def first(self) -> Item:
        return self.items[0]

    @property
    def last(self) -> Item:
        return self.items[-1]

    @property
    def look(self) -> Look:
        return Counter(item.look for item in self.items).most_common(1)[0][0]


def find_runs(
    lines: Sequence[Line], headings: dict[int, Heading], taught: Collection[int] = ()
) -> list[Run]:
    """`taught` are lines that are known to be keys."""
    runs: list[Run] = []
    recent: list[Run] = []
    for item in _items(lines, headings, taught):
        # Nothing but another bare number comes between two rows that have one.
        recent = [
            run
            for run in recent
            if run.last.style != "bare" or item.style == "bare" or _opens_prose(run.last)
        ]
        fitting = [(fit, at) for at, run in enumerate(recent) if (fit := _fit(run, item, headings))]
        if fitting:
            run = recent.pop(max(fitting)[1])
        elif item.line in taught or _may_begin(item, is_first=not runs):
            runs.append(run := Run())
        else:
            continue
        run.items.append(item)
        recent = [*recent[-_OPEN_RUNS:], run]
    return runs


def _may_begin(item: Item, *, is_first: bool) -> bool:
    if item.style == "bare":
        return item.low <= 2
    return item.low <= 2 or is_first or is_titled(item) or not item.doubtful


def _opens_prose(item: Item) -> bool:
    """Unlike "2 orcs" or "3 Orcs: AC 6"."""
    return item.rest.lstrip('*“"')[:1].isupper() and not STATISTICS.search(item.rest[:40])


def _fit(run: Run, item: Item, headings: dict[int, Heading]) -> float:
    """How well the item would carry the run on; 0 if not at all."""
    last = run.last
    step = item.low - last.high
    if item.family != last.family:
        return 0
    if (item.style == "bare") != (last.style == "bare"):
        # A scan misses some of the bold.
        plain = not item.look.punctuation and not last.look.punctuation and not item.doubtful
        bold = "bold" in (item.style, last.style) and item.look.type and not item.look.type.font
        return bool(step == 1 and plain and bold and _opens_prose(item) and _opens_prose(last))
    if (item.look.is_of_stages or last.look.is_of_stages) and item.look.word != last.look.word:
        return 0
    if (item.style == "heading") != (last.style == "heading"):
        return 0
    if item.style == "heading" and item.look[2:4] != last.look[2:4] and step > 1:
        return 0
    if item.style == "heading" and bool(item.look.punctuation) != bool(last.look.punctuation):
        return 0
    if item.style == "bare":
        apart = item.line - last.line
        unbroken = apart < 12 and not any(at in headings for at in range(last.line + 1, item.line))
        as_prose = apart < 80 and _opens_prose(item) and _opens_prose(last)
        return (unbroken or as_prose) + as_prose if step == 1 else 0
    next_up = step == 1 or (step == 0 and item.sub > last.sub)
    if item.doubtful and (not next_up or item.look.punctuation != last.look.punctuation):
        return 0
    if not next_up and item.rest[:1].islower() and not last.rest[:1].islower():
        return 0
    # Hexes and the rooms of a new floor leap ahead.
    leaps = len(item.key) > 3 or item.low % 100 < 2 or item.look.is_of_stages
    if not (next_up or 1 < step <= _WIDEST_GAP or (leaps and step > 0)):
        return 0
    alike = (item.style, item.indent > 2) == (last.style, last.indent > 2)
    likeness = (is_titled(item) == is_titled(last)) + 0.5 * (item.look == last.look)
    return 1 + 2 * next_up + 1.5 * alike + likeness if next_up or alike else 0


def is_titled(item: Item) -> bool:
    title = re.match(r"\*\*|__|[A-Z][^.:]{1,50}:", item.rest) or _CAPITALS.match(item.rest)
    return bool(title) or item.style in ("word", "heading", "bold")


def _numbered(text: str) -> re.Match[str] | None:
    if floor := _NTH_FLOOR.match(text):
        text = f"{floor['lead'] or ''}Floor {floor['number']}: {text[floor.start('title') :]}"
    return _NUMBERED.match(text)


def _items(
    lines: Sequence[Line], headings: dict[int, Heading], taught: Collection[int]
) -> Iterator[Item]:
    numbered = {at: found for at, line in enumerate(lines) if (found := _numbered(line.text))}
    words = Counter((found["word"] or "").lower() for found in numbered.values())
    usual = {"", *_PLACES, *(word for word, times in words.items() if times > 2)} - _NO_PLACES
    numbered = {
        at: found
        for at, found in numbered.items()
        if at in taught or (found["word"] or "").lower() in usual
    }
    by_level = _keyed_by_level(numbered)
    roman = any(found["key"] == "II" for found in numbered.values())
    for at, found in numbered.items():
        item = _item(at, found, by_level.get(at), lines[at], roman=roman)
        if item and at in taught:
            yield item
            continue
        table = item and item.low == 1 and in_one_line(lines[at].text, _heading_of(lines, at))
        if not item or (table and len(table[0]) <= found.start("key")):
            continue
        before = _above(lines, at)
        if before.count("(") > before.count(")") and ")" in (found["stop"] or ""):
            continue
        unfinished = not is_finished(before) and at - 1 not in headings
        if unfinished and _is_wrapped(before, lines[at].text, item):
            continue
        yield item._replace(doubtful=unfinished and not is_titled(item))


def _heading_of(lines: Sequence[Line], at: int) -> str:
    return " ".join(line.text for line in lines[max(0, at - 2) : at])[-200:]


def _above(lines: Sequence[Line], at: int) -> str:
    """The line before, which for the first of a column is the last of the one before."""
    if at > 1 and not lines[at - 1].text and lines[at].follows_a_turn(lines[at - 2]):
        return lines[at - 2].text if leads_on(lines[at - 2].text) else ""
    return lines[at - 1].text if at else ""


def _keyed_by_level(numbered: dict[int, re.Match[str]]) -> dict[int, re.Match[str]]:
    dashed = [
        (at, pair)
        for at, found in numbered.items()
        if (pair := _OF_A_LEVEL.fullmatch(found["key"] + found["more"]))
    ]
    keyed: dict[int, re.Match[str]] = {}
    for (at, one), (later, other) in pairwise(dashed):
        next_up = one[1] == other[1] and int(other[2]) == int(one[2]) + 1
        # Two tables may begin "1-2" and "1-3", but then the first goes on with a 3.
        between = [numbered[line]["key"] for line in range(at + 1, later) if line in numbered]
        if next_up and between[:1] != [other[2]]:
            keyed |= {at: one, later: other}
    return keyed


def _is_wrapped(before: str, text: str, item: Item) -> bool:
    """Whether the number only ends the sentence of the line above, as "see room / 12." does."""
    if item.style == "heading":
        return False
    if item.style == "bold" or _CAPITALS.match(item.rest):
        return bool(_REFERS.search(before[-12:]))
    if leads_on(before):
        return True
    return item.style == "word" and (item.rest[:1].islower() or text[:1].islower())


def _item(
    at: int, found: re.Match[str], of_level: re.Match[str] | None, line: Line, *, roman: bool
) -> Item | None:
    key, rest, stop = found["key"].replace("–", "-"), found["rest"], found["stop"] or ""
    key = re.sub(r"\.(?=[a-z])", "", key)
    style = _style(found, line)
    if not style or (key[0] == "-" and style == "bare"):
        return None
    if found["bold"] and not re.search(r"[*_]", stop):
        # "**2 goblins** wait" is a number of goblins, and "**A Dark Pit**" a name.
        if not stop and not found["word"] and not re.match(r"[A-Z]", rest):
            return None
        rest = found["bold"] + rest
    indent, look = len(found["indent"]), _look(found, style, line)
    if of_level and style != "bare":
        family, number = f"{of_level[1]}-", int(of_level[2])
        return Item(at, of_level[0], (), family, number, number, "", style, indent, rest, look=look)
    keys = [key, *re.findall(_KEY, found["more"].replace("–", " ").replace("-", " "))]
    places = [_place(part, roman=roman) for part in keys]
    family, low, sub = places[0]
    if any(place[0] not in (family, "") or place[1] < low for place in places):
        return None
    if style == "bare" and (sub or family or len(key) > 3):
        if key.isalpha() or not re.match(r"[A-Z][a-z ]", rest):
            return None
        style = "stop" if sub or family else style
    if family == "letters" and not stop and not re.match(r"\**[A-Z]|$", rest):
        return None
    also = _others(keys, found["more"])
    return Item(at, key, also, family, low, places[-1][1], sub, style, indent, rest, look=look)


def _style(found: re.Match[str], line: Line) -> str:
    """Empty if the number is only a part of a sentence."""
    rest = found["rest"]
    if (found["lead"] or "").startswith("#"):
        return "heading"
    # Whatever a PDF calls its fonts, a number in one of its own is as good as bold.
    set_off = len(line.spans) > 1 and line.spans[0].text == found["key"]
    style = "bold" if found["bold"] else "stop" if found["stop"] else "bold" if set_off else "bare"
    if found["word"]:
        titled = _CAPITALS.match(rest) or re.match(r"\([A-Z]|[A-Z][\w'’ -]{2,30}(?::|$)", rest)
        return "word" if style != "bare" or not rest or titled else ""
    if style == "bare" and _CAPITALS.match(rest) and re.match(r"[^a-z:]+[:.]", rest):
        return "stop"
    return "" if style == "bare" and not rest else style


def _look(found: re.Match[str], style: str, line: Line) -> Look:
    rest = found["rest"]
    title = "capitals" if _CAPITALS.match(rest) else "bold" if rest.startswith(("**", "__")) else ""
    punctuation = re.sub("[–—=]", "-", (found["stop"] or "").strip("*_ "))
    if style == "heading":
        word, level = (found["word"] or "").lower(), found["lead"].strip()
        return Look(style, word, punctuation, level, line.style)
    title = "" if style in ("bold", "word") else title
    return Look(style, (found["word"] or "").lower(), punctuation, title, line.style)


def _place(key: str, *, roman: bool) -> tuple[str, int, str]:
    if key in _ROMAN and (roman or len(key) > 1):
        return "roman", _ROMAN.index(key) + 1, ""
    if key.isalpha():
        return "letters" if key.isupper() else "small letters", ord(key.upper()) - ord("A") + 1, ""
    if re.fullmatch(r"\d\d\.\d\d", key):
        return "hexes", int(key.replace(".", "")), ""
    parts = _PARTS.fullmatch(key)
    if not parts:
        return key, 0, ""
    return parts["prefix"] or "", 100 if key == "00" else int(parts["number"]), parts["sub"].lower()


def _others(keys: list[str], joined: str) -> tuple[str, ...]:
    """Of an entry for several: "94 to 97" has 95, 96 and 97."""
    if len(keys) == 2 and re.search(r"[-–]|to", joined) and all(map(str.isdigit, keys)):
        return tuple(map(str, range(int(keys[0]) + 1, min(int(keys[1]), int(keys[0]) + 100) + 1)))
    return tuple(keys[1:])
