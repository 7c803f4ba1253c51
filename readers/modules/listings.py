"""Where a module's tables are: numbered lists that are no key, and rows drawn with bars."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from readers.modules import keys, rolls, rows
from readers.modules.headings import Heading, is_finished
from readers.modules.numbering import Run
from readers.modules.pages import Line
from readers.modules.paragraphs import rejoin


@dataclass
class Listing:
    """A table's lines, from `start` with what leads up to its rows at `first`."""

    start: int
    first: int
    end: int
    rows: list[rows.Printed]
    # Its column's heading, if it has one.
    column: str = ""


@dataclass
class _Text:
    lines: Sequence[Line]
    headings: dict[int, Heading]
    listings: list[Listing]

    def text(self, start: int, end: int) -> str:
        return rejoin([line.text for line in self.lines[start:end]])


def find(
    lines: Sequence[Line],
    headings: dict[int, Heading],
    runs: Sequence[Run],
    rolled: Sequence[rolls.Rolled],
    keyed: set[int],
) -> list[Listing]:
    """`runs` are those that are no key, and `keyed` the lines that begin rooms."""
    found = _Text(lines, headings, [])
    for run in runs:
        if len(run.items) >= rows.FEWEST and run.first.low <= 3:
            _add_list(found, run, keyed)
    for first, end, printed, title in rolled:
        start = first if title else _lead(found, first, keyed)
        if (above := _above_columns(found, first, keyed)) is not None:
            start, title = above, "" if above in headings else lines[above].text
        found.listings.append(Listing(start, first, end, printed, title))
    _add_barred(found, keyed)
    return sorted(found.listings, key=lambda listing: listing.first)


def _lead(found: _Text, first: int, keyed: set[int]) -> int:
    floor = next((at + 1 for at in range(first - 1, max(-1, first - 30), -1) if at in keyed), 0)
    floor = max([floor, *(listing.end for listing in found.listings[-20:] if listing.end <= first)])
    heading = next(
        (at for at in range(first - 1, max(floor, first - 30) - 1, -1) if at in found.headings),
        None,
    )
    if heading is not None and keys.announces_a_table(found.headings[heading].title):
        return heading
    return keys.lead_in(found.lines, found.headings, first, floor)


def _above_columns(found: _Text, first: int, keyed: set[int]) -> int | None:
    """The title, where a die and a column's name each have a line between it and the rows."""
    above = [at for at in range(max(0, first - 6), first) if found.lines[at].text][-3:]
    for title, die in pairwise(above):
        is_die = re.fullmatch(r"(?i)\W*\d?d[\d%]+\W*", found.lines[die].text)
        if is_die and title not in keyed and len(found.lines[title].text) < 60:
            return title
    return None


def _add_list(found: _Text, run: Run, keyed: set[int]) -> None:
    start = _lead(found, run.first.line, keyed)
    if run.first.style == "bare" and not keys.announces_a_table(found.text(start, run.first.line)):
        return
    if any(at in keyed for at in range(run.first.line, run.last.line)):
        return
    end = run.last.line + 1
    while end < len(found.lines) and end not in keyed and end not in found.headings:
        text, before = found.lines[end].text, found.lines[end - 1].text
        if not text or (is_finished(before) and not text[0].islower() and text[0] != " "):
            break
        end += 1
    ends = [*(item.line for item in run.items[1:]), end]
    printed = [
        rows.Printed(
            item.low, item.high, " ".join(f"{item.rest} {found.text(item.line + 1, stop)}".split())
        )
        for item, stop in zip(run.items, ends, strict=True)
    ]
    found.listings.append(Listing(start, run.first.line, end, printed))


def _add_barred(found: _Text, keyed: set[int]) -> None:
    barred = "".join("|" if line.text.lstrip().startswith("|") else " " for line in found.lines)
    for block in re.finditer(r"\|{3,}", barred):
        start = _lead(found, block.start(), keyed)
        texts = [line.text for line in found.lines[block.start() : block.end()]]
        for column, printed in rows.with_bars(texts):
            found.listings.append(Listing(start, block.start(), block.end(), printed, column))
