"""Accounting for the key: rooms that its numbers skip, and lists that might go either way."""

import re
from collections.abc import Collection, Sequence

from readers.modules.headings import is_finished, leads_on, plain
from readers.modules.keys import Verdict
from readers.modules.numbering import BULLET, Item
from readers.modules.pages import Line
from readers.modules.prose import doubt_id
from readers.modules.values import Answer, Doubt, MakeKey, NoRoom
from readers.statlines.reading import quoted

# What a scan makes of figures.
_MISREAD = str.maketrans("lI|!iOoSsBZ§", "111110055825")
_OPENING = re.compile(
    rf"(?:[#>*_(\[\"“ ]|{BULLET} )*+(?i:room |area )?(?P<key>[\dA-Zl|!ios§]{{1,5}})(?![\d'’%a-z])"
    r"(?P<stop>[*_]*[.,:;)\]])?[*_]* *(?P<rest>.*)"
)
# A key that skips more is numbered by floors or by hexes.
_WIDEST_GAP = 6
_NEIGHBOURS = 40


def fill(
    lines: Sequence[Line], items: Sequence[Item], refused: Collection[int]
) -> tuple[list[Item], dict[int, Doubt]]:
    """The skipped rooms that are printed unlike the rest, and doubts by the lines concerned."""
    found: list[Item] = []
    doubts: dict[int, Doubt] = {}
    for at, item in enumerate(items):
        after = items[at + 1] if at + 1 < len(items) else None
        alike = after and after.family == item.family
        inside = after and alike and 1 < after.low - item.high <= _WIDEST_GAP
        if item.family not in ("", "letters") or len(item.key) > 3:
            continue
        if after and not inside and (after.low > 1 or not alike):
            continue
        near = items[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS]
        start, end = item.line + 1, min(after.line if after else len(lines), item.line + 200)
        for number in range(item.high + 1, after.low if after and inside else item.high + 2):
            key = chr(ord("A") + number - 1) if item.family else str(number)
            line = next((n for n in range(start, end) if _may_begin(lines, n, key)), None)
            if line is None:
                if inside and not _is_known(number, item, near):
                    doubts.setdefault(start - 1, _missing(lines[start - 1], key))
            elif line in refused:
                continue
            elif inside and _surely_begins(lines, line):
                found.append(_item(item, lines[line], line, key)._replace(low=number, high=number))
                start = line + 1
            elif inside or _surely_begins(lines, line):
                doubts[line] = _may_be_a_key(lines[line], f"Does room {key} begin at")
    return found, doubts


def _may_begin(lines: Sequence[Line], at: int, key: str) -> bool:
    opening = _OPENING.match(lines[at].text)
    if not opening or leads_on(lines[at - 1].text):
        return False
    printed = opening["key"]
    if printed == key:
        return bool(opening["stop"]) or key not in "AI"
    # A scan may double a letter, or take a figure for one.
    doubled = key.isalpha() and len(printed) == 2 and key in printed
    return bool(opening["stop"]) and (
        doubled or key.translate(_MISREAD) == printed.translate(_MISREAD)
    )


def _surely_begins(lines: Sequence[Line], at: int) -> bool:
    opening = _OPENING.match(lines[at].text)
    if not opening or not re.match(r"[A-Z“\"]|\d+(?:d\d+)? [a-z]", opening["rest"]):
        return False
    counts = re.match(r"(?:[A-Z]\w+ )?[A-Z]\w+s\b", opening["rest"])
    return bool(opening["stop"]) or (is_finished(lines[at - 1].text) and not counts)


def _item(before: Item, line: Line, at: int, key: str) -> Item:
    opening = _OPENING.match(line.text)
    rest = opening["rest"] if opening else line.text
    rest = f"**{rest}" if rest.count("**") % 2 else rest
    style = "heading" if line.text.startswith("#") else "stop"
    return before._replace(line=at, key=key, also=(), sub="", style=style, rest=rest)


def _is_known(number: int, before: Item, near: Sequence[Item]) -> bool:
    """It is out of order, or shares an entry."""
    keyed = sum(item.family == before.family and item.low <= number <= item.high for item in near)
    numberings = sum(
        item.family == before.family and item.low == before.low and item.sub == before.sub
        for item in near
    )
    return keyed >= numberings or bool(re.search(rf"(?:and|&) {number}\b", before.rest[:80]))


def _missing(line: Line, key: str) -> Doubt:
    question = f"No room {key} was found. If it is in this text, split it off."
    name = doubt_id("missing", key, line.text)
    return Doubt(name, "rooms", question, (Answer("y", "Leave it"),), line=line.id)


def _may_be_a_key(line: Line, asked: str) -> Doubt:
    answers = Answer("y", "Yes", (MakeKey(line.id),)), Answer("n", "No")
    question = f"{asked} {quoted(plain(line.text.lstrip('#> ')))}?"
    return Doubt(doubt_id("key", str(line.id), line.text), "rooms", question, answers, line=line.id)


def about_runs(
    lines: Sequence[Line], verdicts: Sequence[Verdict], refused: Collection[int]
) -> dict[int, Doubt]:
    """One question settles a whole list, so all its rooms carry the same."""
    doubts: dict[int, Doubt] = {}
    for run, is_key, sure in verdicts:
        left = [item.line for item in run.items if item.line not in refused]
        if sure or not left:
            continue
        first = lines[left[0]]
        if not is_key:
            doubts[left[0]] = _may_be_a_key(first, "Does a list of rooms begin at")
            continue
        said = quoted(plain(first.text.lstrip("#> ")))
        question = f"Is {said} a room?"
        if len(left) > 1:
            question = f"Are {said} and the {len(left) - 1} after it rooms?"
        no = Answer("n", "No", (NoRoom(tuple(lines[at].id for at in left)),))
        name = doubt_id("room", str(lines[run.first.line].id), lines[run.first.line].text)
        doubt = Doubt(name, "rooms", question, (Answer("y", "Yes"), no), line=first.id)
        doubts |= dict.fromkeys(left, doubt)
    return doubts
