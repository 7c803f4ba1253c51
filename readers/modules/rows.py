"""Tables that are not a numbered list: those written in one line, and those drawn with bars."""

import re
from collections.abc import Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from readers.statlines import grids

_SPAN = r"\d{1,3}(?:(?: ?[-–] ?|, ?)\d{1,3}){0,6}"
_IN_LINE = re.compile(rf"(?:^|(?<=[;:.,!)*] ))\(?({_SPAN})(?:[.:)]| ?=| [-–]) ")
# "(d4): 1 rats, 2 bats" has nothing after its numbers, so it must name its die and fill it.
_BARE_AFTER_A_DIE = re.compile(r"d(\d{1,2})\)?: (?=1(?:[-–]\d)? \w)")
_BARE_IN_LINE = re.compile(rf"(?<=[:;,] )({_SPAN}) ")
_NUMBER = r"[-−–+]?\d{1,3}(?!\d)"
_OPEN = r"(?i:or|and|&) (?i:less|lower|fewer|under|below|more|higher|greater|over|above|up|better)"
# What a row is rolled on: "3", "01-10%", "4, 5", "-1 to 0", "12+", "2 or less".
SPAN = (
    rf"(?:(?:[<>≤≥]|\\>)=? ?|(?i:up to ))?{_NUMBER}%?"
    rf"(?:(?: ?[-–—] ?|,| to | or ){_NUMBER}(?![d-]\d)|, {_NUMBER}){{0,6}}%?(?:\+| {_OPEN})?"
)
_CELL = re.compile(rf"({SPAN})[-.:)]?")
_SIDE_BY_SIDE = re.compile(r"(?i)day|night|level|floor")
_HOW_MANY = re.compile(r"(?i)(?:no\.?|number|#) ?(?:app\w*\.?|enc\w*\.?)?|qty\.?|quantity|count")
FEWEST = 3


class Printed(NamedTuple):
    low: int
    high: int
    text: str
    # Such as "12+".
    is_open: bool = False


def span(text: str) -> tuple[int, int]:
    """An open end stops at its own number."""
    found = re.findall(r"((?<!\d)(?<!\d )(?<!%)[-−–])?(\d+)", text)
    numbers = [
        100 if digits == "00" else int(digits) * (-1 if minus else 1) for minus, digits in found
    ]
    beyond = 0 if "=" in text else (">" in text) - ("<" in text)
    # Some count a d100 from 00 to 99.
    low = 0 if found[0][1] == "00" and numbers[-1] < 100 else numbers[0]
    return low + beyond, numbers[-1] + beyond


def row_on(rolled: str, text: str) -> Printed:
    return Printed(
        *span(rolled), text, bool(re.search(rf"[<>≤≥]|[-+]$|(?i:up to)|{_OPEN}", rolled))
    )


def follows(high: int, low: int, *, tens: bool = False) -> bool:
    """With `tens`, 21 follows 16."""
    return low == high + 1 or (tens and high % 10 == 6 and low == high + 5)


def unfolded(printed: list[Printed]) -> list[Printed]:
    """With the second half of a table that is set beside its first."""
    left, right, high = [], [], printed[-1].high
    for row in printed:
        for beside in re.finditer(rf"(?<=\S) ({SPAN})[.:)]? (?=[A-Z\d])", row.text):
            if span(beside[1])[0] == high + 1:
                left.append(row._replace(text=row.text[: beside.start()]))
                right.append(Printed(*span(beside[1]), row.text[beside.end() :]))
                high = right[-1].high
                break
        else:
            left.append(row)
    return left + right if len(right) >= max(2, len(printed) - 1) else printed


def in_one_line(text: str) -> tuple[str, list[Printed]] | None:
    """What leads up to it, and its rows: "Critters: 1-2: rats; 3: a kobold; 4: bats"."""
    chain: list[re.Match[str]] = []
    bare = _BARE_AFTER_A_DIE.search(text)
    marks = _BARE_IN_LINE.finditer(text, bare.end()) if bare else _IN_LINE.finditer(text)
    for found in marks:
        low, high = span(found[1])
        if low <= high and (low == span(chain[-1][1])[1] + 1 if chain else low <= 2):
            chain.append(found)
    if len(chain) < FEWEST or (bare and span(chain[-1][1])[1] != int(bare[1])):
        return None
    ends = [*(mark.start() for mark in chain[1:]), len(text)]
    rows = [
        Printed(*span(mark[1]), text[mark.end() : end].strip(" ;,"))
        for mark, end in zip(chain, ends, strict=True)
    ]
    return text[: chain[0].start()], rows


def split_at_bars(line: str) -> list[str]:
    inner = line.strip().removeprefix("|").removesuffix("|")
    # A wikilink may have a bar of its own.
    return [cell.strip() for cell in re.split(r"(?<!\\)\|(?![^\[\]|]{0,200}\]\])", inner)]


def cells_of(line: str) -> list[str]:
    return [cell.strip(" *") for cell in split_at_bars(line)]


def with_bars(lines: Sequence[str]) -> list[tuple[str, list[Printed]]]:
    """Each with its heading. Columns for day and night are tables of their own."""
    heading, *body = [cells_of(line) for line in lines if re.search(r"[^-:|\s]", line)] or [[""]]
    if _CELL.fullmatch(heading[0]):
        heading, body = [""] * len(heading), [heading, *body]
    elif len(body) > 2 and len(body[0]) > 1 and not _CELL.fullmatch(body[0][0]):
        # The first row was a title.
        heading, body = [f"{' '.join(heading)} {body[0][0]}", *body[0][1:]], body[1:]
    if len(body) == 1 and len(heading) > FEWEST and all(map(_CELL.fullmatch, heading[1:])):
        heading, *body = [list(pair) for pair in zip(heading, body[0], strict=False)]
    if len(heading) == 1 and re.search(r"d\d", heading[0]):
        body = [[str(at), *row] for at, row in enumerate(body, start=1)]
    return _tables(heading, _one_under_another(_whole(body)))


def _tables(heading: list[str], body: list[list[str]]) -> list[tuple[str, list[Printed]]]:
    if len(body) < 2 or not all(_CELL.fullmatch(row[0]) and len(row) > 1 for row in body):
        return []
    heading = heading[: max(map(len, body))]
    # Two tables that only share their rules.
    if len(heading) == 4 and heading[1] != heading[3] and re.fullmatch(r"(?i)1?d\d+", heading[2]):
        halves = [
            _tables(
                [f"{heading[at]} {heading[at + 1]}"],
                [r[at : at + 2] for r in body if any(r[at : at + 2])],
            )
            for at in (0, 2)
        ]
        if all(halves) and all(len(row) <= 4 for row in body):
            return halves[0] + halves[1]
    if len(heading) > 2 and all(_SIDE_BY_SIDE.search(name) for name in heading[1:]):
        return [
            (f"{heading[0]} {name}", [Printed(*span(r[0]), " ".join(r[at : at + 1])) for r in body])
            for at, name in enumerate(heading[1:], start=1)
        ]

    def text(row: list[str]) -> str:
        if grids.is_heading(heading) and len(row) == len(heading):
            return grids.stat_line(heading[1:], row[1:])
        cells = dict(enumerate(row))
        counts = [at for at, name in enumerate(heading[: len(row)]) if _HOW_MANY.fullmatch(name)]
        count = cells.pop(counts[-1]) if counts and counts[-1] and len(row) > 2 else ""
        return f"{count} {', '.join(filter(None, [*cells.values()][1:]))}".strip()

    printed = [row_on(row[0], text(row)) for row in body]
    # Of the other columns' headings, only the word that says what the table is for.
    wanders = [name for name in heading[1:2] if re.search(r"(?i)encounter|wandering", name)]
    return [("\n".join([heading[0], *wanders]), printed)]


def _whole(body: list[list[str]]) -> list[list[str]]:
    """A row with no number goes on from the one above, and so does a footnote."""
    whole: list[list[str]] = []
    for row in body:
        if whole and (not row[0] or (row is body[-1] and not any(row[1:]))):
            whole[-1][-1] += f" {' '.join(filter(None, row))}"
        else:
            whole.append(row)
    return whole


def _one_under_another(body: list[list[str]]) -> list[list[str]]:
    """Parts that are set side by side, if their numbers run on down the columns or across."""
    columns = [column for column in zip_longest(*body, fillvalue="") if any(column)]
    width, filled = len(columns), [list(row) for row in zip(*columns, strict=True)]
    for step in range(2, min(width // 2, 8) + 1):
        cut = (row[at : at + step] for row in filled for at in range(0, len(row), step))
        parts = [part for part in cut if any(part)]
        if all(_CELL.fullmatch(part[0]) and re.search(r"[^\W\d]", "".join(part)) for part in parts):
            parts.sort(key=lambda part: span(part[0]))
            spans = pairwise(span(part[0]) for part in parts)
            if all(follows(above[1], below[0], tens=True) for above, below in spans):
                return parts
    return body
