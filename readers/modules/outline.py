"""Cutting a module's lines into rooms, numbered tables, and what lies between them."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from readers.modules import headings, keys, rows, titles
from readers.modules.headings import GUESSED, Heading, is_finished
from readers.modules.numbering import Item, Run, find_runs
from readers.modules.pages import Line
from readers.modules.paragraphs import rejoin

_FEWEST_NAMED_ROOMS = 3
_HEADED_KEY = re.compile(r"(#+ )(\D{3,60}) (\d{1,3}\. [A-Z].*)")
_ROOM_COLUMN = re.compile(r"(?i)room|area|key|location")


@dataclass
class Entry:
    """A room's lines."""

    item: Item
    end: int
    # Whether the numbering starts again with it.
    restarts: bool = False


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
class Outline:
    lines: list[Line]
    headings: dict[int, Heading]
    entries: list[Entry] = field(default_factory=list)
    listings: list[Listing] = field(default_factory=list)

    def text(self, start: int, end: int) -> str:
        return rejoin([line.text for line in self.lines[start:end]])


def outline(lines: Sequence[Line]) -> Outline:
    lines = _with_keys_first(lines)
    found = Outline(lines, headings.find(lines))
    runs = find_runs(lines, found.headings)
    of_rooms = keys.which_are_keys(lines, found.headings, runs)
    lairs = [item for run in _of_lairs(of_rooms) for item in run.items]
    for item in lairs:
        title = titles.split(item.rest)[0]
        found.headings[item.line] = Heading(GUESSED - 1, f"{item.key}. {title}")
    items = sorted(
        (item, item is run.first) for run in of_rooms for item in run.items if item not in lairs
    )
    keyed = {item.line for item, _ in items}
    for at in keyed:
        if at in found.headings and found.headings[at].level == GUESSED:
            del found.headings[at]
    taken = {id(run) for run in of_rooms}
    for run in runs:
        if id(run) not in taken and len(run.items) >= rows.FEWEST and run.first.low <= 3:
            _add_list(found, run, keyed)
    _add_barred(found, keyed)
    items = items or _named_rooms(found)
    families = set()
    for (item, is_first), after in zip(items, [*items[1:], None], strict=False):
        restarts = is_first and item.low <= 1 and item.family in families
        families.add(item.family)
        found.entries.append(Entry(item, _end_of(found, item, after), restarts))
    found.listings.sort(key=lambda one: one.first)
    return found


def _of_lairs(runs: Sequence[Run]) -> list[Run]:
    """Letters that each have numbered rooms under them are a key of sections."""
    numbered = sorted(
        item.line for run in runs if run.first.family != "letters" for item in run.items
    )

    def is_of_lairs(run: Run) -> bool:
        places = [bisect_left(numbered, item.line) for item in run.items] + [len(numbered)]
        return 2 * sum(after > before for before, after in pairwise(places)) > len(run.items)

    return [run for run in runs if run.first.family == "letters" and is_of_lairs(run)]


def _with_keys_first(lines: Sequence[Line]) -> list[Line]:
    """A key that shares a line with a heading, or stands in a table, gets a line to begin."""
    found, in_key = [], False
    for line in lines:
        cells = rows.cells_of(line.text) if line.text.lstrip().startswith("|") else []
        in_key = bool(cells) and (in_key or bool(_ROOM_COLUMN.fullmatch(cells[0])))
        if in_key and re.fullmatch(r"[A-Z]?\d{1,3}[a-z]?|[A-Z]", cells[0].rstrip(".")):
            texts = ["", f"Room {cells[0].rstrip('.')}: {': '.join(cells[1:3])}", *cells[3:]]
        elif both := _HEADED_KEY.fullmatch(line.text):
            texts = [both[1] + both[2], both[1] + both[3]]
        else:
            texts = [line.text]
        found += [line._replace(text=text) for text in texts]
    return found


def _lead(found: Outline, first: int, keyed: set[int]) -> int:
    floor = next((at + 1 for at in range(first - 1, max(-1, first - 30), -1) if at in keyed), 0)
    floor = max([floor, *(listing.end for listing in found.listings[-20:] if listing.end <= first)])
    heading = next(
        (at for at in range(first - 1, max(floor, first - 30) - 1, -1) if at in found.headings),
        None,
    )
    if heading is not None and keys.announces_a_table(found.headings[heading].title):
        return heading
    return keys.lead_in(found.lines, found.headings, first, floor)


def _add_list(found: Outline, run: Run, keyed: set[int]) -> None:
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


def _add_barred(found: Outline, keyed: set[int]) -> None:
    barred = "".join("|" if line.text.lstrip().startswith("|") else " " for line in found.lines)
    for block in re.finditer(r"\|{3,}", barred):
        start = _lead(found, block.start(), keyed)
        texts = [line.text for line in found.lines[block.start() : block.end()]]
        for column, printed in rows.with_bars(texts):
            found.listings.append(Listing(start, block.start(), block.end(), printed, column))


def _named_rooms(found: Outline) -> list[tuple[Item, bool]]:
    """With no key at all, the commonest headings are taken for rooms."""
    of_tables = {listing.start for listing in found.listings}
    marked = {at: heading for at, heading in found.headings.items() if at and at not in of_tables}
    levels = [one.level for one in marked.values()]
    level = max(set(levels), key=levels.count, default=GUESSED)
    if level == GUESSED or levels.count(level) < _FEWEST_NAMED_ROOMS:
        return []
    return [
        (Item(at, "", (), "", 2, 2, "", "heading", 0, one.title), False)
        for at, one in marked.items()
        if one.level == level
    ]


def _end_of(found: Outline, item: Item, after: tuple[Item, bool] | None) -> int:
    """A heading that is only a guess ends a room where the key stops or a table begins."""
    limit = after[0].line if after else len(found.lines)
    own = found.headings.get(item.line, Heading(GUESSED - 1, "")).level
    goes_on = after and not (after[1] and after[0].low <= 1 and not after[0].family)
    of_tables = {listing.start for listing in found.listings if item.line < listing.start < limit}
    for at in range(item.line + 1, limit):
        if heading := found.headings.get(at):
            just_before = not any(line.text for line in found.lines[at + 1 : limit][:4])
            guess_holds = not goes_on or just_before or at in of_tables
            if (
                heading.level <= own
                or heading.level == GUESSED - 1
                or (own == GUESSED - 1 and guess_holds)
            ):
                return at
    return limit
