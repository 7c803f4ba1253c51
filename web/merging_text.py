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
    """Merges two edits of `opened`. Every line that either added stays, even if both added it.

    Only rewriting the same line is a clash, unless both rewrote it alike.
    """
    base = _lines(opened)
    edits = _edits(base, _lines(mine), mine=True) + _edits(base, _lines(theirs), mine=False)
    merged: list[str] = []
    clashes = []
    done = 0
    for group in _in_passages(_overlapping(sorted(edits))):
        start, end = group[0].start, max(edit.end for edit in group)
        ours = _applied(base, start, end, [edit for edit in group if edit.mine])
        others = _applied(base, start, end, [edit for edit in group if not edit.mine])
        merged += base[done:start]
        done = end
        if start == end:
            merged += others + ours
        elif ours == base[start:end]:
            merged += others
        elif others in (ours, base[start:end]):
            merged += ours
        else:
            merged += others + ours
            clashes.append("\n".join(others))
    return Merged("\n".join(merged + base[done:]), tuple(clashes))


def _lines(text: str) -> list[str]:
    return text.split("\n") if text else []


def _edits(base: list[str], edited: list[str], *, mine: bool) -> list[_Edit]:
    head = _alike(base, edited)
    tail = _alike(base[head:][::-1], edited[head:][::-1])
    old, new = base[head : len(base) - tail], edited[head : len(edited) - tail]
    if (additions := _only_additions(old, new, head, mine=mine)) is not None:
        return additions
    if max(len(old), len(new)) > _LINES_COMPARED:
        return [_Edit(head, head + len(old), mine, new)]
    edits = []
    for tag, start, end, first, last in SequenceMatcher(None, old, new).get_opcodes():
        if tag == "equal":
            continue
        if end - start == last - first:
            # Line by line, so that a clash does not take in lines that only one of them changed.
            lines = enumerate(new[first:last], head + start)
            edits += [_Edit(at, at + 1, mine, [line]) for at, line in lines]
        else:
            edits.append(_Edit(head + start, head + end, mine, new[first:last]))
    return edits


def _only_additions(old: list[str], new: list[str], at: int, *, mine: bool) -> list[_Edit] | None:
    """The edits, if all of `old` is still there. Repeated lines make difflib see rewrites."""
    added: dict[int, list[str]] = {}
    kept = 0
    for line in new:
        if kept < len(old) and line == old[kept]:
            kept += 1
        else:
            added.setdefault(at + kept, []).append(line)
    if kept < len(old):
        return None
    return [_Edit(start, start, mine, lines) for start, lines in added.items()]


def _alike(lines: list[str], other: list[str]) -> int:
    pairs = enumerate(zip(lines, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(lines), len(other)))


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


def _in_passages(groups: list[list[_Edit]]) -> list[list[_Edit]]:
    """Joins neighbouring lines that both rewrote, so that each one's passage stays whole."""
    passages: list[list[_Edit]] = []
    for group in groups:
        last = passages[-1] if passages else []
        if _by_both(group) and _by_both(last) and group[0].start == max(edit.end for edit in last):
            last += group
        else:
            passages.append(group)
    return passages


def _by_both(edits: list[_Edit]) -> bool:
    return len({edit.mine for edit in edits}) == 2


def _applied(base: list[str], start: int, end: int, edits: list[_Edit]) -> list[str]:
    lines: list[str] = []
    for edit in edits:
        lines += base[start : edit.start] + edit.lines
        start = edit.end
    return lines + base[start:end]
