"""Numbered lines, gathered into runs that rise in order. A run is a key, or else a list."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from readers.modules.headings import Heading, is_finished, leads_on
from readers.modules.pages import Line
from readers.modules.rows import in_one_line

_KEY = r"\d{2}\.?\d{2}|(?:[A-Z]{1,2})?\d{1,3}[a-zA-Z]?|[A-Z]"
_NUMBERED = re.compile(
    r"(?P<indent> *)(?P<lead>#{1,6} +|[-*+•] +)?(?P<bold>\*\*|__)?"
    r"(?:(?P<word>(?i:room|area|hex|location|chamber|encounter))s? )?(?P<open>[#(\[])?"
    rf"(?P<key>{_KEY})(?P<more>(?:(?:, ?| ?[-–] ?| to |,? and | ?& ?|/)(?:{_KEY})){{0,12}})"
    r"(?P<stop>(?:\*\*|__)?(?:[.:)\]]{1,2}| [-–—](?= ))(?:\*\*|__)?|\*\*|__)?(?: +|$)(?P<rest>.*)"
)
# "2-3" is a range, unless its neighbour shows it to be the third room of level 2.
_OF_A_LEVEL = re.compile(r"(\d{1,2})-(\d{1,2})")
_PARTS = re.compile(r"(?P<prefix>[A-Z]{1,2})?(?P<number>\d+)(?P<sub>[a-zA-Z]?)")
_CAPITALS = re.compile(r"\**[A-Z][A-Z'’]{2,}\b(?<!\bAC)(?<!\bHP)")
# Rooms may be left out of a key, but not many in a row.
_WIDEST_GAP = 6
_OPEN_RUNS = 12


class Item(NamedTuple):
    line: int
    key: str
    also: tuple[str, ...]
    # Keys of one family are counted together: "", "H", "letters", "hexes".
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


@dataclass
class Run:
    items: list[Item] = field(default_factory=list)

    @property
    def first(self) -> Item:
        return self.items[0]

    @property
    def last(self) -> Item:
        return self.items[-1]


def find_runs(lines: Sequence[Line], headings: dict[int, Heading]) -> list[Run]:
    runs: list[Run] = []
    recent: list[Run] = []
    for item in _items(lines, headings):
        # Nothing but another bare number comes between two rows that have one.
        recent = [run for run in recent if run.last.style != "bare" or item.style == "bare"]
        fitting = [(fit, at) for at, run in enumerate(recent) if (fit := _fit(run, item, headings))]
        if fitting:
            run = recent.pop(max(fitting)[1])
        elif item.low <= 2 or (item.style != "bare" and (is_titled(item) or not runs)):
            runs.append(run := Run())
        else:
            continue
        run.items.append(item)
        recent = [*recent[-_OPEN_RUNS:], run]
    return runs


def _fit(run: Run, item: Item, headings: dict[int, Heading]) -> float:
    """How well the item would carry the run on; 0 if not at all."""
    last = run.last
    step = item.low - last.high
    if item.family != last.family or (item.style == "bare") != (last.style == "bare"):
        return 0
    if item.style == "bare":
        near = item.line - last.line < 12
        unbroken = near and not any(at in headings for at in range(last.line + 1, item.line))
        return 1 if step == 1 and unbroken else 0
    next_up = step == 1 or (step == 0 and item.sub > last.sub)
    if item.doubtful and not next_up:
        return 0
    if not (next_up or 1 < step <= _WIDEST_GAP or (item.family == "hexes" and step > 0)):
        return 0
    alike = (item.style, item.indent > 2) == (last.style, last.indent > 2)
    titled_alike = is_titled(item) == is_titled(last)
    return 1 + 2 * next_up + 1.5 * alike + titled_alike if next_up or alike else 0


def is_titled(item: Item) -> bool:
    title = re.match(r"\*\*|__|[A-Z][^.:]{1,50}:", item.rest) or _CAPITALS.match(item.rest)
    return bool(title) or item.style in ("word", "heading", "bold")


def _items(lines: Sequence[Line], headings: dict[int, Heading]) -> Iterator[Item]:
    numbered = {at: found for at, line in enumerate(lines) if (found := _NUMBERED.match(line.text))}
    by_level = _keyed_by_level(numbered)
    for at, found in numbered.items():
        item = _item(at, found, by_level.get(at))
        if not item or (item.low == 1 and in_one_line(lines[at].text)):
            continue
        before = lines[at - 1].text if at else ""
        unfinished = not is_finished(before) and at - 1 not in headings
        if unfinished and _is_wrapped(before, item):
            continue
        yield item._replace(doubtful=unfinished and not is_titled(item))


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


def _is_wrapped(before: str, item: Item) -> bool:
    """Whether the number only ends the sentence of the line above, as "see room / 12." does."""
    if item.style in ("heading", "bold") or _CAPITALS.match(item.rest):
        return False
    if leads_on(before):
        return True
    return item.style == "word" and item.rest[:1].islower()


def _item(at: int, found: re.Match[str], of_level: re.Match[str] | None) -> Item | None:
    key, rest, stop = found["key"], found["rest"], found["stop"] or ""
    heading = (found["lead"] or "").startswith("#")
    style = "heading" if heading else "bold" if found["bold"] else "stop" if stop else "bare"
    if found["word"] and (style != "bare" or not rest or _CAPITALS.match(rest)):
        style = "heading" if heading else "word"
    elif found["word"] or (style == "bare" and not rest):
        return None
    elif style == "bare" and _CAPITALS.match(rest) and re.match(r"[^a-z:]+[:.]", rest):
        style = "stop"
    if found["bold"] and not re.search(r"\*\*|__", stop):
        # "**2 goblins** wait" is a number of goblins, and "**A Dark Pit**" a name.
        if not stop and not found["word"] and not re.match(r"[A-Z]", rest):
            return None
        rest = found["bold"] + rest
    indent = len(found["indent"])
    if of_level and style != "bare":
        number = int(of_level[2])
        return Item(at, of_level[0], (), f"{of_level[1]}-", number, number, "", style, indent, rest)
    keys = [key, *re.findall(_KEY, found["more"])]
    places = [_place(one) for one in keys]
    family, low, sub = places[0]
    if any(place[0] not in (family, "") or place[1] < low for place in places):
        return None
    if not family and style == "bare" and (sub or len(key) > 3):
        return None
    if (
        family == "letters"
        and not stop
        and (style == "bare" or not re.match(r"\**The |\**[A-Z]{3}", rest))
    ):
        return None
    if family and style == "bare":
        return None
    return Item(
        at, key, _others(keys, found["more"]), family, low, places[-1][1], sub, style, indent, rest
    )


def _place(key: str) -> tuple[str, int, str]:
    if len(key) == 1 and key.isalpha():
        return "letters", ord(key) - ord("A") + 1, ""
    if re.fullmatch(r"\d\d\.?\d\d", key):
        return "hexes", int(key.replace(".", "")), ""
    parts = _PARTS.fullmatch(key)
    assert parts
    return parts["prefix"] or "", 100 if key == "00" else int(parts["number"]), parts["sub"].lower()


def _others(keys: list[str], joined: str) -> tuple[str, ...]:
    """Of an entry for several: "94 to 97" has 95, 96 and 97."""
    if len(keys) == 2 and re.search(r"[-–]|to", joined) and all(map(str.isdigit, keys)):
        return tuple(map(str, range(int(keys[0]) + 1, int(keys[1]) + 1)))[:100]
    return tuple(keys[1:])
