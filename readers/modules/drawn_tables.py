"""Markdown's tables, however they are drawn, as one line with bars for each row."""

import re
from collections.abc import Sequence
from itertools import pairwise, zip_longest

from readers.modules.rows import split_at_bars

_BORDER = re.compile(r" *\+(?:[-=:]+\+)+ *")
_DASHES = re.compile(r" *-{2,}(?: +-{2,})+ *")
_RULE = re.compile(r" *-{5,}[ -]*")
_UNDER_HEADINGS = re.compile(r" *\|? *:?-+:? *(?:\| *:?-+:? *)+\|? *")

# The line that it begins on, and its cells.
_Row = tuple[int, list[str]]


def with_bars(lines: Sequence[str]) -> list[str | None]:
    """As many lines. One that became part of the line above is None."""
    made: list[str | None] = list(lines)
    at = 0
    while at < len(lines):
        headed = at > 0 and bool(lines[at - 1].strip()) and made[at - 1] == lines[at - 1]
        if _BORDER.fullmatch(lines[at]):
            start, (end, rows) = at, _grid(lines, at)
        elif _DASHES.fullmatch(lines[at]):
            start, (end, rows) = at - headed, _columns(lines, at, headed=headed)
        elif headed and "|" in lines[at - 1] and _UNDER_HEADINGS.fullmatch(lines[at]):
            start, (end, rows) = at - 1, _piped(lines, at)
        else:
            at += 1
            continue
        if len(rows) > 1:
            made[start:end] = _drawn(rows, start, end)
        at = max(end, at + 1)
    return made


def _drawn(rows: list[_Row], start: int, end: int) -> list[str | None]:
    made: list[str | None] = [None] * (end - start)
    made[0] = ""
    # Markdown drops the cells that have no heading.
    width = max(len(cells) for _, cells in rows)
    first, headings = rows[0]
    for at, cells in [(first, headings + [""] * (width - len(headings))), *rows[1:]]:
        made[at - start] = f"| {' | '.join(cells)} |"
    if rows[1][0] > first + 1:
        made[rows[1][0] - 1 - start] = "|---" * width + "|"
    return made


def _add(rows: list[_Row], at: int, cells: list[str], *, goes_on: bool) -> None:
    if goes_on and rows:
        pairs = zip_longest(rows[-1][1], cells, fillvalue="")
        rows[-1][1][:] = [" ".join(pair).strip() for pair in pairs]
    else:
        rows.append((at, cells))


def _piped(lines: Sequence[str], rule: int) -> tuple[int, list[_Row]]:
    end = next((at for at in range(rule + 1, len(lines)) if "|" not in lines[at]), len(lines))
    return end, [(at, split_at_bars(lines[at])) for at in range(rule - 1, end) if at != rule]


def _grid(lines: Sequence[str], at: int) -> tuple[int, list[_Row]]:
    rows: list[_Row] = []
    while at < len(lines) and (_BORDER.fullmatch(lines[at]) or lines[at].lstrip()[:1] == "|"):
        if not _BORDER.fullmatch(lines[at]):
            _add(rows, at, split_at_bars(lines[at]), goes_on=not _BORDER.fullmatch(lines[at - 1]))
        at += 1
    return at, rows


def _columns(lines: Sequence[str], rule: int, *, headed: bool) -> tuple[int, list[_Row]]:
    """Pandoc's simple tables, and those with a blank line after each row and a rule at the end."""
    edges = [dashes.start() for dashes in re.finditer(r"-+", lines[rule])][1:]

    def cells(line: str) -> list[str]:
        # No word is cut, even if it sticks out of its column.
        cuts = [line.rfind(" ", 0, edge) + 1 if edge < len(line) else len(line) for edge in edges]
        return [line[start:end].strip() for start, end in pairwise([0, *cuts, len(line)])]

    below = range(rule + 1, len(lines))
    end = next((at for at in below if not lines[at].strip()), len(lines))
    if headed and rule > 1 and _RULE.fullmatch(lines[rule - 2]):
        end = next((at for at in below[:500] if _RULE.fullmatch(lines[at])), end - 1) + 1
    rows = [(rule - 1, cells(lines[rule - 1]))] if headed else []
    for at in range(rule + 1, end):
        if lines[at].strip() and not _RULE.fullmatch(lines[at]):
            _add(rows, at, own := cells(lines[at]), goes_on=not own[0])
    return end, rows
