"""Tables with no bars that their numbers give away, before any of them is taken for a key."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from readers.modules import rows, tables
from readers.modules.headings import STATISTICS, is_finished
from readers.modules.pages import Line

_ROW = re.compile(
    rf" *(?:[-*+•] +)?\**(?P<span>{rows.SPAN})\**"
    r"(?P<stop>[.):]| ?[-–—=|](?= ))?\**(?: +|$)(?P<rest>.*)"
)
# A web page's table, copied with its title in the first row.
_TITLED = re.compile(r"([A-Z][A-Za-z ]{3,40}?)  +(1  +\S.*)")
_ITEM = re.compile(r"(?:[-*+•]|1\.) +(\S.*)")
_LEAD_LINES = 4
_LONGEST_ROW = 8


class Rolled(NamedTuple):
    first: int
    end: int
    rows: list[rows.Printed]
    title: str = ""


def find(lines: Sequence[Line], taught: Collection[int]) -> Iterator[Rolled]:
    yield from _numbered(lines, taught)
    yield from _unnumbered(lines, taught)


def _unnumbered(lines: Sequence[Line], taught: Collection[int]) -> Iterator[Rolled]:
    """Bullets, or Markdown's "1." on every line, that are as many as a die has sides."""
    items = [_ITEM.fullmatch(line.text) for line in lines]
    for block in re.finditer("x{3,}", "".join("x" if item else " " for item in items)):
        first, end = block.span()
        texts = [item[1] for item in items[first:end] if item]
        printed = [rows.Printed(at, at, text) for at, text in enumerate(texts, start=1)]
        lead = next((line.text for line in lines[max(0, first - 2) : first][::-1] if line.text), "")
        is_title = len(lead) < 60 and not lead.endswith(".") and not re.match(r"\W*\d+[.:)]", lead)
        wanders = tables.WANDERS.search(lead) and len(texts) >= 4 and _are_short(texts)
        numbered = all(_ROW.fullmatch(text) for text in texts[:2]) and lines[first].text[0] != "1"
        is_free = not numbered and not any(at in taught for at in range(first, end))
        if is_free and is_title and (wanders or tables.named_die(lead, printed)):
            yield Rolled(first, end, printed)


def _are_short(texts: Sequence[str]) -> bool:
    """Or as many as a usual die has sides. Longer ones may be advice."""
    return len(texts) in (4, 6, 8, 10, 12, 20) or sum(map(len, texts)) < 30 * len(texts)


def _numbered(lines: Sequence[Line], taught: Collection[int]) -> Iterator[Rolled]:
    filled = [at for at, line in enumerate(lines) if line.text.strip()]
    texts = [lines[at].text for at in filled]
    titles = {at: row for at, text in enumerate(texts) if (row := _TITLED.fullmatch(text))}
    marks = [_ROW.fullmatch(titles[at][2] if at in titles else t) for at, t in enumerate(texts)]
    at = done = 0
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
        printed = rows.unfolded(printed)
        lead = title or (_lead(texts, max(done, at - _LEAD_LINES), at) if printed[1:] else "")
        if _is_a_table(lead, found, printed) and not any(filled[row] in taught for row in chain):
            yield Rolled(filled[at], filled[end - 1] + 1, printed, title)
            at = done = end
        else:
            at = last + 1 if len(chain) >= rows.FEWEST else at + 1


def _lead(texts: Sequence[str], floor: int, first: int) -> str:
    """What announces one table says nothing of the next list, and nor do a bestiary's dice."""
    spent = (
        at + 1
        for at in range(first - 1, floor - 1, -1)
        if rows.is_a_table(texts[at], texts[at - 1] if at else "")
        or STATISTICS.search(texts[at])
        or ((row := _ROW.fullmatch(texts[at])) and row["stop"] and rows.span(row["span"])[0] > 2)
    )
    return " ".join(texts[next(spent, floor) : first])[-400:]


def _chain(
    texts: Sequence[str], marks: Sequence[re.Match[str] | None], start: int
) -> dict[int, re.Match[str]]:
    """The rows that follow on from this one, printed like it."""
    first = marks[start]
    if not first:
        return {}
    row = rows.row_on(first["span"], "")
    if row.low > 3 and row.low != 11 and not row.is_open:
        return {}
    chain, last, high = {start: first}, start, row.high
    for at in range(start + 1, len(texts)):
        if at - last > _LONGEST_ROW or texts[at].startswith(("#", "|")):
            break
        if (mark := marks[at]) and _stop(mark) == _stop(first):
            low, top = rows.span(mark["span"])
            if rows.follows(high, low, tens=row.low == 11) and low <= top:
                chain[at], last, high = mark, at, top
            elif first["stop"] or (low <= 1 and is_finished(texts[at - 1])):
                break
    return chain


def _stop(mark: re.Match[str]) -> str:
    return (mark["stop"] or "").replace("–", "-").replace("—", "-").replace("=", "-")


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
