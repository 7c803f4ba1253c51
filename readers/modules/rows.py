"""Tables that are not a numbered list: those written in one line, and those drawn with bars."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from readers.statlines import grids

_SPAN = r"\d{1,3}(?:(?: ?[-–] ?|, ?)\d{1,3}){0,6}"
_TIGHT_SPAN = r"\d{1,3}(?:(?:[-–]|, ?| or )\d{1,3}(?![\dd])){0,6}"
_IN_LINE = re.compile(rf"(?=[\d(])(?:^|(?<=[;:.,!)*] ))\(?({_SPAN})(?:[.:)]| ?=| [-–]) ")
# The other ways to number rows in a line. Prose has such numbers too, so they must fill a die.
_LOOSELY_IN_LINE = tuple(
    re.compile(pattern.replace("N", f"({_TIGHT_SPAN})"))
    for pattern in (
        r"(?<!\S)\**[(\[]?N\**(?:[.:)\]]| ?=| [-–—])\** ",
        r"(?<!\S)\*\*N\*\* ",
        r"(?<!\S)N[-–=:.)](?=[A-Za-z]{2}|\d?d\d)",
        r"(?i)\bon an? (?:roll of )?N[,:]? ",
        r"(?:(?<=[:;,.|/)] )|(?<=\* ))N,? ",
    )
)
_SIDES = re.compile(r"(?i)\b1?d(\d{1,2})\b")
_LISTED = re.compile(r"(?i).{0,120}?\b1?d(\d{1,2})\b[^:.]{0,30}:[* ]+")
_NEXT_LISTED = re.compile(r"; (?![^()]*\))"), re.compile(r",(?: or| and)? (?![^()]*\))")
# Spares most lines the search.
_FIRST_ROW = re.compile(r"[012](?:(?<=^.)|(?<=[(*\[].)|(?<=[^\w\s] .)|(?<=\b(?: a|of) .))(?![d'])")
_NUMBER_LAST = re.compile(rf"(?:^|[,;] )([^,;()]{{3,80}}) \(({_TIGHT_SPAN})\)")
_MEETINGS = re.compile(r"(?i)wander|encounter")
_ROLLED = re.compile(r"(?i)(?=[wedrp])(?:wander|roaming|patrol|encounter|\broll|(?<![a-z])d\d)")
_USUAL_ENDS = (4, 6, 8, 10, 12, 20, 100)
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


def in_one_line(text: str, above: str = "") -> tuple[str, list[Printed]] | None:
    """What leads up to it, and its rows: "Critters: 1-2: rats; 3: a kobold; 4: bats"."""
    if not _FIRST_ROW.search(text):
        return _unnumbered(text)
    chain = _in_order(_IN_LINE.finditer(text))
    if _ROLLED.search(text) or _ROLLED.search(above):
        for pattern in _LOOSELY_IN_LINE:
            loose = _in_order(pattern.finditer(text))
            if len(loose) > max(len(chain), FEWEST - 1):
                lead = f"{above} {text[: loose[0].start()]}"
                is_full = span(loose[-1][1])[1] in (*_USUAL_ENDS, *map(int, _SIDES.findall(lead)))
                if (is_full or pattern.flags & re.IGNORECASE) and _leads_to_rows(lead):
                    chain = loose
    if len(chain) < FEWEST:
        return _unnumbered(text)
    ends = [*(mark.start() for mark in chain[1:]), len(text)]
    rows = [
        Printed(*span(mark[1]), text[mark.end() : end].strip(" ;,|/"))
        for mark, end in zip(chain, ends, strict=True)
    ]
    return text[: chain[0].start()], rows


def _leads_to_rows(lead: str) -> bool:
    return bool(_ROLLED.search(lead)) and not lead.rstrip(" *")[-1:].islower()


def _in_order(marks: Iterable[re.Match[str]]) -> list[re.Match[str]]:
    chain: list[re.Match[str]] = []
    for found in marks:
        low, high = span(found[1])
        if low <= high and chain and low == span(chain[-1][1])[1] + 1:
            chain.append(found)
        elif low <= high and low <= (1 if chain else 2) and len(chain) < 2:
            # The one before was the chance of a check.
            chain = [found]
    return chain


def _unnumbered(text: str) -> tuple[str, list[Printed]] | None:
    """ "Encounters (d4): rats, bats, an ooze, a ghoul" has as many as the die has sides."""
    if ":" not in text or not _MEETINGS.search(text, 0, 120):
        return None
    title, _, rest = text.partition(": ")
    # "Rats (1-2), bats (3), an ooze (4)".
    last = [Printed(*span(rolled), row) for row, rolled in _NUMBER_LAST.findall(rest[:2000])]
    in_order = all(follows(above.high, below.low) for above, below in pairwise(last))
    if len(last) >= FEWEST and last[0].low == 1 and in_order:
        return f"{title}: ", last
    lead = _LISTED.match(text)
    for parting in _NEXT_LISTED if lead else ():
        assert lead
        parts = parting.split(text[lead.end() : lead.end() + 2000])
        if len(parts) == int(lead[1]) >= FEWEST:
            return lead[0], [Printed(at, at, part) for at, part in enumerate(parts, start=1)]
    return None


def is_a_table(line: str, above: str) -> bool:
    """Whether the line is a whole table, or a row of one with bars."""
    return line.lstrip().startswith("|") or bool(in_one_line(line, above))


def split_at_bars(line: str) -> list[str]:
    inner = line.strip().removeprefix("|").removesuffix("|")
    # A wikilink may have a bar of its own.
    return [cell.strip() for cell in re.split(r"(?<!\\)\|(?![^\[\]|]{0,200}\]\])", inner)]


def cells_of(line: str) -> list[str]:
    return [cell.strip(" *") for cell in split_at_bars(line)]


def heads(lines: Sequence[str]) -> list[int]:
    """Which lines of a table with bars may be its title or its columns' headings."""
    if not lines[0].lstrip().startswith("|"):
        return []
    worded = [at for at, line in enumerate(lines[:6]) if re.search(r"[^-:|\s]", line)][:2]
    cells = [cells_of(lines[at]) for at in worded]
    return [
        0,
        *(
            at
            for at, row in zip(worded, cells, strict=True)
            if row[1:] and not _CELL.fullmatch(row[0])
        ),
    ]


def with_bars(lines: Sequence[str]) -> list[tuple[str, list[Printed]]]:
    """Each with its heading. Columns for day and night are tables of their own."""
    heading, *body = [cells_of(line) for line in lines if re.search(r"[^-:|\s]", line)] or [[""]]
    if len(heading) == 2 and re.fullmatch(r"(?i)\d?d\d+|roll", heading[1]):
        heading, *body = (row[::-1] for row in (heading, *body))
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
        if grids.is_heading(["", *heading[1:]]) and len(row) == len(heading):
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
