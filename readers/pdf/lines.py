"""Runs joined into lines: across a table's cells, but never across a gutter."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from itertools import pairwise

from readers.pdf.geometry import Rect
from readers.pdf.sheets import WIDE_GAP, Run

# A line of this many characters is prose, not a table's cell.
PROSE = 25
KEY = re.compile(r"[A-Z]{0,2}\d{1,4}[a-z]?[.):]")
_NUMBER = re.compile(r"[A-Z]{0,2}\d{1,4}[a-z]?(?: ?[-–] ?\d{1,3})?[.):+]?|[•▪◦]")
_DIE = re.compile(r"(?i)\d?d\d{1,3}|roll|die")
_LABEL = re.compile(r"(?:\(?(?:[A-Z]{0,2}\d{1,4}[a-zA-Z]?|[A-Z])[.)]?(?: |$))+")
# In heights of a line: from a number to what it numbers, and between a table's other cells.
_HANGING, _BETWEEN_CELLS = 4, 10


class Line(Rect, gc=False):
    runs: list[Run]
    text: str

    def take(self, other: "Line") -> None:
        if len(other.text) > len(self.text):
            self.top, self.bottom = other.top, other.bottom
        self.right = max(self.right, other.right)
        self.runs += other.runs
        self.text += " " + other.text


class _Near:
    """Finds a page's lines by their height on it."""

    def __init__(self, lines: list[Line]) -> None:
        self._lines = sorted(lines, key=lambda line: line.top)
        self._tops = [line.top for line in self._lines]

    def to(self, line: Line, heights: float) -> list[Line]:
        first = bisect_left(self._tops, line.top - heights * line.height)
        last = bisect_right(self._tops, line.top + heights * line.height)
        return [other for other in self._lines[first:last] if other is not line]


def lines_of(runs: list[Run], art: list[Rect], page: Rect) -> tuple[list[Line], list[Line]]:
    """The lines of text in the order in which they are stored, and the labels of maps."""
    pieces = _pieces(runs)
    near = _Near(pieces)
    labels = [piece for piece in pieces if art and _is_label(piece, near, art)]
    # A page's number is for the reader to take out, but a map may reach into the margin.
    inner = page.grown(-0.08 * min(page.width, page.height))
    faces = {label.runs[0].face for label in labels if inner.meets(label)}
    labels = [label for label in labels if label.runs[0].face in faces]
    gone = set(map(id, labels))
    pieces = [piece for piece in pieces if id(piece) not in gone]
    gutters = _Gutters(pieces)
    lines: list[Line] = []
    for piece in pieces:
        if lines and _carries_on(lines[-1], piece) and not gutters.part(lines[-1], piece):
            lines[-1].take(piece)
        else:
            lines.append(piece)
    return _with_cells(lines, gutters), labels


def _pieces(runs: list[Run]) -> list[Line]:
    """Runs with no wide gap between them."""
    pieces: list[Line] = []
    for run in runs:
        piece = Line(run.left, run.top, run.right, run.bottom, [run], run.text)
        last = pieces[-1] if pieces else None
        near = last and last.left <= run.left < last.right + WIDE_GAP * min(last.height, run.height)
        if last and near and last.is_level_with(run):
            last.take(piece)
        else:
            pieces.append(piece)
    return pieces


def _is_label(piece: Line, near: _Near, art: list[Rect]) -> bool:
    """Whether it is a short key on a drawing, that neither numbers text nor stands in a table."""
    if len(piece.text) > 12 or not _LABEL.fullmatch(piece.text):
        return False
    height = piece.height
    for other in near.to(piece, 2):
        worded = not _LABEL.fullmatch(other.text)
        if other.is_level_with(piece):
            in_line = abs(other.bottom - piece.bottom) < height / 5
            gap = max(other.left - piece.right, piece.left - other.right)
            if worded and in_line and gap < _HANGING * height:
                return False
        elif (
            (worded and other.top > piece.top and 0 < other.left - piece.right < 2 * height)
            or abs(other.left - piece.left) < (2 * height if worded else 0.3)
            or (worded and other.left < piece.left < other.right)
        ):
            return False
    reach = piece.grown(3 * height)
    return any(shape.meets(reach) for shape in art)


def _carries_on(line: Line, piece: Line) -> bool:
    if piece.left < line.right - line.height:
        return False
    if line.is_level_with(piece):
        keyed = " " in line.text and " " in piece.text and KEY.fullmatch(piece.text.split()[0])
        return not keyed
    # A table may centre a row's number beside its several lines.
    return (
        0 < line.top - piece.top < 3 * line.height
        and piece.left - line.right < _HANGING * line.height
        and bool(_NUMBER.fullmatch(line.text))
    )


class _Gutters:
    """The upright strips that have flowing text on both sides, and that nothing crosses."""

    def __init__(self, pieces: list[Line]) -> None:
        self._pieces = [Line(p.left, p.top, p.right, p.bottom, [], p.text) for p in pieces]
        self._found: list[Rect] | None = None

    def part(self, line: Line, piece: Line) -> bool:
        if self._found is None:
            self._found = self._find()
        return any(
            line.right <= gutter.left <= piece.left and gutter.top <= piece.top <= gutter.bottom
            for gutter in self._found
        )

    def _find(self) -> list[Rect]:
        prose = [piece for piece in self._pieces if len(piece.text) >= PROSE]
        starts: dict[int, list[Line]] = defaultdict(list)
        for piece in prose:
            for step in (-1, 0):
                starts[int(piece.left // 2) + step].append(piece)
        found = []
        for x in {min(p.left for p in same) - 1 for same in starts.values() if len(same) > 1}:
            crossing = sorted(p.top for p in self._pieces if p.left < x - 2 and x + 2 < p.right)
            for top, bottom in pairwise([float("-inf"), *crossing, float("inf")]):
                if bottom - top > 20:
                    band = [piece for piece in prose if top < piece.top < bottom]
                    if _are_columns(band, x):
                        found.append(Rect(x, top, x, bottom))
        return found


def _are_columns(prose: list[Line], x: float) -> bool:
    right = [piece for piece in prose if 0 <= piece.left - x < 2 * piece.height]
    width = max((piece.width for piece in right), default=0)
    left = [piece for piece in prose if x - width < piece.right <= x + 2]
    if len(left) < 2 or len(right) < 2:
        return False
    # A table's cells begin with capitals or numbers, and differ in width.
    flows = any(piece.text[0].islower() for piece in left)
    like = min(len(left), len(right)) > 3 and 0.85 < max(p.width for p in left) / width < 1.15
    return flows or like


def _with_cells(lines: list[Line], gutters: _Gutters) -> list[Line]:
    """Gives a number the rest of its row, where a table or a hanging key is stored by columns."""
    numbers = [line for line in lines if _NUMBER.fullmatch(line.text) or _DIE.fullmatch(line.text)]
    near, taken = _Near(lines), set[int]()
    for line in sorted(numbers, key=lambda line: line.left):
        if id(line) in taken:
            continue
        row = [other for other in near.to(line, 0.4) if other.left >= line.right]
        last = ""
        for cell in sorted(row, key=lambda cell: cell.left):
            short = last and len(last) < PROSE and len(cell.text) < PROSE
            reach = (_BETWEEN_CELLS if short else _HANGING) * line.height
            gap = cell.left - line.right
            # A key may hang out into the gutter.
            parted = (last or gap > 1.5 * line.height) and gutters.part(line, cell)
            if id(cell) in taken or gap > reach or parted:
                break
            if last and (len(last) >= PROSE or KEY.match(cell.text)):
                break
            # The row goes where its first words are stored.
            if last:
                taken.add(id(cell))
                line.take(cell)
            else:
                taken.add(id(line))
                cell.left, cell.runs = line.left, line.runs + cell.runs
                cell.text = f"{line.text} {cell.text}"
                line = cell
            last = cell.text
    return [line for line in lines if id(line) not in taken]
