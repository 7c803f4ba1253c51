"""Cutting a module's lines into rooms, numbered tables, and what lies between them."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from readers.modules import gaps, headings, keys, listings, rolls, titles, unnumbered
from readers.modules.answers import Lessons
from readers.modules.headings import GUESSED, STATISTICS, Heading, is_finished
from readers.modules.key_lines import with_keys_first
from readers.modules.listings import Listing
from readers.modules.numbering import Item, Run, find_runs
from readers.modules.pages import Line
from readers.modules.paragraphs import rejoin
from readers.modules.values import Doubt

_OF_PARTS = ("letters", "roman")
_HIT_DICE = re.compile(r"(?<![A-Za-z])(?:HD|(?i:hit dice))(?![a-z])")
_ENTRY = re.compile(r"[-*+•_ ]*[A-Z][^.\d]{2,40}(?:\d ?)?\b(?:HD|AC)")
_NAME_FIRST = re.compile(
    r"[-*+•_> ]*([A-Z][\w' -]{0,30}?[a-zA-Z]{3})(?:[*_]*:|[*_]+| [-–—(])(?! ?\(\d+\))"
)
_CREDITS = re.compile(
    r"(?i)creative ?commons|open game licen|\bCC[- ]BY\b|©|^\W*(?:designed|written) by"
)
_OF_THE_ROOM = re.compile(
    r"(?i)[-*+•>_ ]*(?:treasure|loot|traps?|tactics|secret|\d|the room)| *[-+•>]|\* | "
)


@dataclass
class Entry:
    """A room's lines."""

    item: Item
    end: int
    # Whether the numbering starts again with it.
    restarts: bool = False


@dataclass
class Outline:
    lines: list[Line]
    headings: dict[int, Heading]
    entries: list[Entry] = field(default_factory=list)
    listings: list[Listing] = field(default_factory=list)
    # About the list of rooms, by the line that each concerns.
    doubts: dict[int, Doubt] = field(default_factory=dict)

    def text(self, start: int, end: int) -> str:
        return rejoin([line.text for line in self.lines[start:end]])


def outline(lines: Sequence[Line], lessons: Lessons) -> Outline:
    lines = with_keys_first(lines)
    found = Outline(lines, headings.find(lines))
    # Of the parts that a line was split into, the first stands for it.
    places = {line.id: at for at, line in reversed([*enumerate(lines)]) if line.text}
    taught = {places[line] for line in lessons.keys if line in places}
    refused = {
        at for at, line in enumerate(lines) if lessons.not_keys and line.id in lessons.not_keys
    }
    rolled = list(rolls.find(lines, taught))
    in_rows = {at for table in rolled for at in range(table.first, table.end)}
    found.headings = {at: heading for at, heading in found.headings.items() if at not in in_rows}
    lines = [line._replace(text="") if at in in_rows else line for at, line in enumerate(lines)]
    runs = find_runs(lines, found.headings, taught)
    # What announces a table says nothing of the list after it.
    ends = {table.end - 1: Heading(GUESSED, "") for table in rolled}
    verdicts = keys.judge(lines, found.headings | ends, runs, taught)
    of_rooms = [
        Run([item for item in v.run.items if item.line not in refused])
        for v in verdicts
        if v.is_key
    ]
    of_rooms = [run for run in of_rooms if run.items]
    lairs = {item for run in _of_lairs(of_rooms) for item in run.items if item.line not in taught}
    for item in lairs:
        title = titles.split(item.rest)[0]
        found.headings[item.line] = Heading(GUESSED - 1, f"{item.key}. {title}")
    firsts = {run.first.line for run in of_rooms}
    items = sorted(item for run in of_rooms for item in run.items if item not in lairs)
    filled, found.doubts = gaps.fill(lines, items, refused)
    found.doubts |= gaps.about_runs(
        lines, [v for v in verdicts if v.run.first not in lairs], refused
    )
    items = sorted([*items, *filled])
    items = sorted([*items, *unnumbered.like(lines, found.headings, taught, items, refused)])
    keyed = {item.line for item in items}
    for at in keyed:
        if at in found.headings and found.headings[at].level == GUESSED:
            del found.headings[at]
    others = [
        run for run in runs if not any(item.line in keyed or item in lairs for item in run.items)
    ]
    others = [run for run in others if run.first.family != "small letters" and not run.look.word]
    found.listings = listings.find(found.lines, found.headings, others, rolled, keyed)
    of_tables = {listing.start for listing in found.listings}
    items = items or unnumbered.by_headings(lines, found.headings, of_tables | refused)
    found.entries = _with_entrances(found, _entries(found, items, firsts, of_tables), refused)
    return found


def _entries(
    found: Outline, items: list[Item], firsts: set[int], of_tables: set[int]
) -> list[Entry]:
    entries: list[Entry] = []
    families = set()
    for item, after in zip(items, [*items[1:], None], strict=False):
        restarts = item.line in firsts and item.low <= 1 and item.family in families
        families.add(item.family)
        goes_on = after and not (after.line in firsts and after.low <= 1 and not after.family)
        limit = after.line if after else len(found.lines)
        end = _end_of(found, item, limit, of_tables, goes_on=bool(goes_on))
        if not goes_on:
            end = _end_of_last(found, item, end, entries[-12:])
        entries.append(Entry(item, end, restarts))
    return entries


def _with_entrances(found: Outline, entries: list[Entry], refused: set[int]) -> list[Entry]:
    every: list[Entry] = []
    for entry in entries:
        gap = range(every[-1].end if every else 0, entry.item.line)
        way_in = unnumbered.entrance(found.lines, found.headings, gap) if entry.item.key else None
        if way_in and way_in[0].line not in refused:
            every.append(Entry(*way_in, entry.restarts))
            entry.restarts = False
        every.append(entry)
    return every


def _of_lairs(runs: Sequence[Run]) -> list[Run]:
    """Letters that each have numbered rooms under them are a key of sections."""
    numbered = sorted(
        item.line for run in runs if run.first.family not in _OF_PARTS for item in run.items
    )

    def is_of_lairs(run: Run) -> bool:
        places = [bisect_left(numbered, item.line) for item in run.items] + [len(numbered)]
        return 2 * sum(after > before for before, after in pairwise(places)) > len(run.items)

    return [run for run in runs if run.first.family in _OF_PARTS and is_of_lairs(run)]


def _end_of(found: Outline, item: Item, limit: int, of_tables: set[int], *, goes_on: bool) -> int:
    """A heading that is only a guess ends a room where the key stops or a table begins."""
    own = found.headings.get(item.line, Heading(GUESSED - 1, "")).level
    for at in range(item.line + 1, limit):
        if heading := found.headings.get(at):
            just_before = not any(line.text for line in found.lines[at + 1 : min(limit, at + 5)])
            guess_holds = not goes_on or just_before or at in of_tables
            if (
                heading.level <= own
                or heading.level == GUESSED - 1
                or (own == GUESSED - 1 and guess_holds)
            ):
                return at
    return limit


def _end_of_last(found: Outline, item: Item, end: int, earlier: list[Entry]) -> int:
    """Where every other room is one paragraph, what follows the last one's is not the room's."""
    terse = len(earlier) >= 4 and item.style != "heading"
    terse = terse and not any(_paragraphs(found, e.item.line, e.end - 1) for e in earlier)
    stocked = sum(_stat_lines(found, entry.item.line, entry.end) > 0 for entry in earlier)
    for at in _paragraphs(found, item.line, end)[:50]:
        text = found.lines[at].text
        # The other rooms only name their monsters, so this is the bestiary.
        if (
            4 * stocked < len(earlier) - 1
            and _ENTRY.match(text)
            and _stat_lines(found, at, end) > 2
        ):
            return at
        if _is_anothers(found, item, at, end):
            return at
        if _CREDITS.search(text[:80]) or (terse and not _OF_THE_ROOM.match(text)):
            return at
    return end


def _is_anothers(found: Outline, item: Item, at: int, end: int) -> bool:
    """Statistics after the last room, of a monster that is named before it and not in it."""
    named = _NAME_FIRST.match(found.lines[at].text)
    block = (line.text for line in found.lines[at : min(end, at + 8)])
    if not named or not any(map(STATISTICS.search, block)):
        return False
    noun = named[1].split()[-1].lower()
    stem = re.compile(rf"\b{re.escape(noun[: max(3, len(noun) - 2)])}")

    def names_it(start: int, stop: int) -> bool:
        return any(stem.search(line.text.lower()) for line in found.lines[start:stop])

    ruled = any(line.text.startswith("---") for line in found.lines[at - 2 : at])
    told = item.style != "heading" or any(line.text for line in found.lines[item.line + 1 : at])
    return told and not names_it(item.line, at) and (ruled or names_it(0, item.line))


def _stat_lines(found: Outline, start: int, end: int) -> int:
    return sum(len(_HIT_DICE.findall(line.text)) for line in found.lines[start:end])


def _paragraphs(found: Outline, start: int, end: int) -> list[int]:
    """Where new ones begin after the first, leaving out pictures and the tops of columns."""

    def begins(above: Line, gap: Line, line: Line) -> bool:
        turned = line.follows_a_turn(above)
        if gap.text.startswith("---") and line.text:
            return True
        is_text = line.text and not line.text.startswith(("![", "<", "---"))
        return bool(is_text and not gap.text and not turned and is_finished(above.text.strip("-")))

    return [at for at in range(start + 2, end) if begins(*found.lines[at - 2 : at + 1])]
