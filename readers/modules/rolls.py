"""Tables with no bars that their numbers give away, before any of them is taken for a key."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from readers.modules import rows, tables
from readers.modules.headings import is_finished
from readers.modules.pages import Line

_ROW = re.compile(
    rf" *(?:[-*+•] +)?\**(?P<span>{rows.SPAN})\**"
    r"(?P<stop>[.):]| ?[-–—=](?= ))?\**(?: +|$)(?P<rest>.*)"
)
# A web page's table, copied with its title in the first row.
_TITLED = re.compile(r"([A-Z][A-Za-z ]{3,40}?)  +(1  +\S.*)")
_LEAD_LINES = 4
_LONGEST_ROW = 8


class Rolled(NamedTuple):
    first: int
    end: int
    rows: list[rows.Printed]
    title: str = ""


def find(lines: Sequence[Line], taught: Collection[int]) -> Iterator[Rolled]:
    filled = [at for at, line in enumerate(lines) if line.text.strip()]
    texts = [lines[at].text for at in filled]
    titles = {at: row for at, text in enumerate(texts) if (row := _TITLED.fullmatch(text))}
    marks = [_ROW.fullmatch(titles[at][2] if at in titles else t) for at, t in enumerate(texts)]
    at = 0
    while at < len(filled):
        chain = _chain(texts, marks, at)
        if not chain:
            at += 1
            continue
        last, found = max(chain), [*chain.values()]
        title = titles[at][1] if at in titles else ""
        end = last + 1 + (not found[-1]["rest"] and last + 1 < len(filled))
        while end < len(filled) and filled[end] == filled[end - 1] + 1 and not marks[end]:
            if not texts[end].lstrip()[0].islower() and not texts[end - 1].endswith(","):
                break
            end += 1
        printed = [
            rows.row_on(
                mark["span"],
                " ".join(" ".join([mark["rest"], *texts[start + 1 : stop]]).split()),
            )
            for (start, mark), stop in zip(chain.items(), [*list(chain)[1:], end], strict=True)
        ]
        lead = title or " ".join(texts[max(0, at - _LEAD_LINES) : at])[-400:]
        printed = rows.unfolded(printed)
        if _is_a_table(lead, found, printed) and not any(filled[row] in taught for row in chain):
            yield Rolled(filled[at], filled[end - 1] + 1, printed, title)
            at = end
        else:
            at = last + 1 if len(chain) >= rows.FEWEST else at + 1


def _chain(
    texts: Sequence[str], marks: Sequence[re.Match[str] | None], start: int
) -> dict[int, re.Match[str]]:
    """The rows that follow on from this one, printed like it."""
    first = marks[start]
    if not first or not (rows.span(first["span"])[0] <= 3 or first["span"].startswith("11")):
        return {}
    chain, last, high = {start: first}, start, rows.span(first["span"])[1]
    for at in range(start + 1, len(texts)):
        if at - last > _LONGEST_ROW or texts[at].startswith(("#", "|")):
            break
        if (mark := marks[at]) and (mark["stop"] or "") == (first["stop"] or ""):
            low, top = rows.span(mark["span"])
            if rows.follows(high, low, tens=first["span"].startswith("11")) and low <= top:
                chain[at], last, high = mark, at, top
            elif first["stop"] or (low <= 1 and is_finished(texts[at - 1])):
                break
    return chain


def _is_a_table(lead: str, marks: Sequence[re.Match[str]], printed: list[rows.Printed]) -> bool:
    if len(printed) < 2 or not all(row.text for row in printed):
        return False
    if tables.is_of_two_digits(printed):
        return "66" in lead or sum(len(row.text) for row in printed) < 60 * len(printed)
    ranges = sum(not mark["span"].isdigit() for mark in marks)
    if len(printed) > len(marks) and tables.named_die(lead, printed):
        return True
    # Such a list may be a key, and is weighed with the others.
    if marks[0]["stop"] in (".", ")", ":") and 3 * ranges < len(marks) and printed[0].low == 1:
        return False
    if printed[-1].is_open and re.search(r"\b\d?d\d", lead):
        return True
    if tables.named_die(lead, printed) or (ranges > 1 and printed[-1].high == 100):
        return True
    is_short = sum(len(row.text) for row in printed) < 120 * len(printed)
    announced = tables.WANDERS.search(lead) and (ranges or printed[0].low > 1 or is_short)
    return len(printed) >= rows.FEWEST and bool(announced)
