"""From words with boxes to text in reading order, with its type turned into Markdown's marks."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import groupby, pairwise

from msgspec import Struct

from readers.modules import printed
from readers.pdf import order

# Distances are in heights of a line.
_WIDE_GAP = 0.9
_PARAGRAPH_GAP = 0.3
# A line of this many characters is prose, not a table's cell.
_PROSE = 25
_HEADING_SIZE = 1.18
_KEY = re.compile(r"[A-Z]?\d{1,3}[a-z]?[.):]")


class Word(Struct, gc=False):
    text: str
    left: float
    top: float
    right: float
    bottom: float
    bold: bool
    italic: bool


class Line(order.Box):
    words: list[Word]

    @property
    def length(self) -> int:
        return sum(len(word.text) + 1 for word in self.words)


def lines_of(words: Iterable[Word]) -> list[list[Line]]:
    """A page's blocks of lines, in reading order."""
    rows = _rows(words)
    edges = _column_edges(rows)
    lines = []
    for first, *rest in rows:
        joined = [first]
        for piece in rest:
            keyed = len(piece) > 1 and len(joined[-1]) > 1 and _KEY.fullmatch(piece[0].text)
            if keyed or round(piece[0].left) in edges:
                joined.append(piece)
            else:
                joined[-1] = joined[-1] + piece
        lines += [_line(piece) for piece in joined]
    return order.in_reading_order(lines)


def _line(words: list[Word]) -> Line:
    usual = sorted(words, key=lambda word: word.bottom - word.top)[(len(words) - 1) // 2]
    return Line(words[0].left, usual.top, words[-1].right, usual.bottom, words)


def _rows(words: Iterable[Word]) -> list[list[list[Word]]]:
    """Words that follow each other at one height, in pieces where a wide gap parts them."""
    rows: list[list[list[Word]]] = []
    last = None
    for word in words:
        height = min(word.bottom - word.top, last.bottom - last.top) if last else 0
        level = last and min(word.bottom, last.bottom) - max(word.top, last.top) > height / 2
        if not last or not level or word.left < last.left:
            rows.append([[word]])
        elif word.left - last.right > _WIDE_GAP * height:
            rows[-1].append([word])
        else:
            rows[-1][-1].append(word)
        last = word
    return rows


def _column_edges(rows: list[list[list[Word]]]) -> set[int]:
    """Where prose begins again and again, with other prose to its left."""
    starts: Counter[int] = Counter()
    for row in rows:
        long = [sum(len(word.text) + 1 for word in piece) >= _PROSE for piece in row]
        for at, piece in enumerate(row):
            if long[at] and at and long[at - 1]:
                starts[round(piece[0].left)] += 1
    return {x + near for x, count in starts.items() if count >= 4 for near in (-1, 0, 1)}


def document_of(pages: list[list[list[Line]]]) -> printed.Document:
    sizes: Counter[float] = Counter()
    gaps = []
    for block in (block for page in pages for block in page):
        for line in block:
            sizes[round(line.height, 1)] += line.length
        gaps += [(below.top - above.bottom) / above.height for above, below in pairwise(block)]
    body = max(sizes, key=sizes.__getitem__, default=1) or 1
    leading = sorted(gaps)[len(gaps) // 3] if gaps else 0
    return printed.Document(tuple(_page(page, body, leading) for page in pages))


def _page(blocks: list[list[Line]], body: float, leading: float) -> printed.Page:
    paragraphs: list[list[Line]] = []
    for block in blocks:
        paragraphs.append([block[0]])
        for above, line in pairwise(block):
            apart = (line.top - above.bottom) / above.height > leading + _PARAGRAPH_GAP
            large = [one.height > body * _HEADING_SIZE for one in (above, line)]
            resized = all(large) and not 0.9 < line.height / above.height < 1.1
            if apart or resized or large[0] != large[1]:
                paragraphs.append([])
            paragraphs[-1].append(line)
    return printed.Page(tuple(_paragraph(lines, body) for lines in paragraphs))


def _paragraph(lines: list[Line], body: float) -> printed.Paragraph:
    def line_of(line: Line) -> printed.PrintedLine:
        spans = (
            printed.Span(
                " ".join(word.text for word in words),
                printed.Style("", round(20 * line.height / body) / 20, *face),
            )
            for face, words in groupby(line.words, key=lambda word: (word.bold, word.italic))
        )
        return printed.PrintedLine(tuple(spans), printed.Box(0, 0, 1, 1))

    return printed.Paragraph(tuple(map(line_of, lines)))
