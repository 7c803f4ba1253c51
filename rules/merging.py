"""Two edits of one text, made into one that loses nobody's words."""

from difflib import SequenceMatcher
from typing import NamedTuple

# Comparing takes time by the square of the lines, so a longer changed stretch counts as one edit.
_LINES_COMPARED = 1_000


class Merged(NamedTuple):
    # Where the edits clash it has both, theirs first.
    text: str
    # Their side of each clash; an empty one means that they removed those lines.
    clashes: tuple[str, ...] = ()


class _Edit(NamedTuple):
    """The opened lines from `start` up to `end` became `lines`."""

    start: int
    end: int
    mine: bool
    lines: list[str]


def merge_lines(opened: str, mine: str, theirs: str) -> Merged:
    """Lines that both added in one place all stay. Only rewriting the same line is a clash."""
    base = opened.split("\n")
    edits = _edits(base, mine.split("\n"), mine=True) + _edits(base, theirs.split("\n"), mine=False)
    merged: list[str] = []
    clashes = []
    done = 0
    for group in _overlapping(sorted(edits)):
        start, end = group[0].start, max(edit.end for edit in group)
        ours = _applied(base, start, end, [edit for edit in group if edit.mine])
        others = _applied(base, start, end, [edit for edit in group if not edit.mine])
        merged += base[done:start]
        done = end
        if ours == base[start:end]:
            merged += others
        elif others in (ours, base[start:end]):
            merged += ours
        elif start == end:
            merged += others + [line for line in ours if not line.strip() or line not in others]
        else:
            merged += _not_worked_in(others, ours) + ours
            clashes.append("\n".join(others))
    return Merged("\n".join(merged + base[done:]), tuple(clashes))


def _edits(base: list[str], edited: list[str], *, mine: bool) -> list[_Edit]:
    head = _alike(base, edited)
    tail = _alike(base[head:][::-1], edited[head:][::-1])
    old, new = base[head : len(base) - tail], edited[head : len(edited) - tail]
    if max(len(old), len(new)) > _LINES_COMPARED:
        return [_Edit(head, head + len(old), mine, new)]
    edits = []
    for tag, start, end, first, last in SequenceMatcher(None, old, new).get_opcodes():
        if tag == "equal":
            continue
        if end - start == last - first:
            # Line by line, so that one clash does not take its neighbours with it.
            lines = enumerate(new[first:last], head + start)
            edits += [_Edit(at, at + 1, mine, [line]) for at, line in lines]
        else:
            edits.append(_Edit(head + start, head + end, mine, new[first:last]))
    return edits


def _alike(one: list[str], other: list[str]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))


def _overlapping(edits: list[_Edit]) -> list[list[_Edit]]:
    groups: list[list[_Edit]] = []
    end = 0
    for edit in edits:
        added_in_one_place = bool(groups) and groups[-1][0].start == end == edit.end
        if edit.start < end or added_in_one_place:
            groups[-1].append(edit)
        else:
            groups.append([edit])
        end = max(end, edit.end)
    return groups


def _applied(base: list[str], start: int, end: int, edits: list[_Edit]) -> list[str]:
    lines: list[str] = []
    for edit in edits:
        lines += base[start : edit.start] + edit.lines
        start = edit.end
    return lines + base[start:end]


def _not_worked_in(theirs: list[str], mine: list[str]) -> list[str]:
    words = f" {' '.join(_words(' '.join(mine)))} "
    return [line for line in theirs if line.strip() and f" {' '.join(_words(line))} " not in words]


def _words(line: str) -> list[str]:
    return [word.rstrip(".,;:") for word in line.split()]
