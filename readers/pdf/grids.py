"""Tables that are set in columns, with rules or without."""

from itertools import pairwise

from readers.pdf.lines import KEY, Line
from readers.pdf.sheets import WIDE_GAP

_FEWEST_COLUMNS, _FEWEST_ROWS = 3, 3
# In heights of a line.
_FARTHEST_ROW = 2.5


def cells_of(line: Line) -> list[Line]:
    cells: list[Line] = []
    for run in line.runs:
        cell = Line(run.left, run.top, run.right, run.bottom, [run], run.text)
        if cells and run.left - cells[-1].right < WIDE_GAP * line.height:
            cells[-1].take(cell)
        else:
            cells.append(cell)
    return cells


def find(lines: list[Line]) -> dict[int, list[str]]:
    """The cells of each line that begins a table's row, by its `id`. Its other lines have none."""
    found: dict[int, list[str]] = {}
    at = 0
    while at < len(lines):
        rows = _table(lines, at) if len(lines[at].runs) >= _FEWEST_COLUMNS else {}
        if sum(map(bool, rows.values())) >= _FEWEST_ROWS:
            found |= rows
            at += len(rows)
        else:
            at += 1
    return found


def _table(lines: list[Line], start: int) -> dict[int, list[str]]:
    columns = cells_of(lines[start])
    if len(columns) < _FEWEST_COLUMNS or KEY.fullmatch(columns[0].text):
        return {}
    row = [cell.text for cell in columns]
    rows = {id(lines[start]): row}
    for above, line in pairwise(lines[start:]):
        cells = cells_of(line)
        places = [_column(cell, columns) for cell in cells]
        near = -line.height < line.top - above.top < _FARTHEST_ROW * line.height
        # One cell alone in the first column is the text after the table.
        if not near or -1 in places or places != sorted(set(places)) or places == [0]:
            break
        if places[0] == 0:
            row = rows[id(line)] = [""] * len(columns)
        else:
            rows[id(line)] = []
        for place, cell in zip(places, cells, strict=True):
            row[place] = f"{row[place]} {cell.text}".lstrip()
    return rows


def _column(cell: Line, columns: list[Line]) -> int:
    """The only one that it stands under, or -1."""
    slack = cell.height / 3
    under = [
        at
        for at, head in enumerate(columns)
        if head.left - slack < cell.right and cell.left < head.right + slack
    ]
    return under[0] if len(under) == 1 else -1
