"""Which pictures are scanned text, and tesseract's table of words as runs."""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from statistics import fmean, median
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct

from readers.pdf.geometry import Rect
from readers.pdf.sheets import ASCENT, DESCENT, WIDE_GAP, Face, Run

if TYPE_CHECKING:
    from PIL.Image import Image

# Tesseract's confidence in a word, up to 100.
_SURE, _SURE_OF_DIGITS, _NOISE = 60, 80, 35
_FEWEST_WORDS = 20
# Capitals and tall letters rise this much of the type's size.
_RISE = 0.7
_TALL = re.compile(r"[A-Z\dbdfhkl]")
_HANGS = re.compile(r"[gjpqyQ,;()\[\]/|]")
_BOLDER, _BOLDER_KEYS = 1.25, 1.15
_INK = [255] * 128 + [0] * 128
# Letters that tesseract takes for digits, where only digits can stand.
_DICE = re.compile(r"(?<![A-Za-z])[lI|](?=d\d)|(?<=\dd)[lI](?=[02]\b)")
_FIRST_KEY = re.compile(r"^[l|\]](?=[.:)]$)")
_GLUED_KEY = re.compile(r"(?<=\d[.:)])(?=[A-Z])")
_NUMBER = re.compile(r"\d[\d.]{0,4}[a-z]?[.:)]?")
_BULLETS = frozenset("e«¢°©®*»+o")
_STRIPS, _LINES_OF_TEXT = 12, 4


class Recognised(NamedTuple):
    # In points from the picture's top left corner.
    runs: list[Run]
    slope: float


class Word(Rect):
    """In the picture's pixels."""

    text: str
    confidence: float
    # Where it was before it was levelled.
    source: Rect | None = None


class _Row(Struct):
    words: list[Word]
    baseline: float
    size: float


def looks_like_text(picture: "Image") -> bool:
    """Whether a grey page, at a pixel to the point, has evenly spaced lines of print either way."""
    from PIL import Image

    for page in (picture, picture.transpose(Image.Transpose.ROTATE_90)):
        strips = page.resize((_STRIPS, page.height), Image.Resampling.BOX).tobytes()
        for strip in (strips[at::_STRIPS] for at in range(_STRIPS)):
            paper = sorted(strip)[len(strip) * 9 // 10]
            rows = "".join("#" if level < 0.88 * paper else " " for level in strip)
            if re.search(rf" (?:#{{3,14}} {{1,12}}){{{_LINES_OF_TEXT}}}", rows):
                return True
    return False


def words_in(table: str) -> list[list[Word]]:
    """By line."""
    lines: dict[tuple[str, ...], list[Word]] = defaultdict(list)
    for row in table.split("\n")[1:]:
        cells = row.split("\t")
        if len(cells) == 12 and (text := cells[11].strip()):
            left, top, width, height = map(int, cells[6:10])
            word = Word(
                left, top, left + max(width, 1), top + max(height, 1), text, float(cells[10])
            )
            lines[tuple(cells[2:5])].append(word)
    return list(lines.values())


def count_sure(lines: list[list[Word]]) -> int:
    return sum(word.confidence >= _SURE for line in lines for word in line)


def is_poor(lines: list[list[Word]]) -> bool:
    return sum(map(len, lines)) > max(_FEWEST_WORDS, 2 * count_sure(lines))


def read(lines: list[list[Word]], picture: "Image", scale: float) -> Recognised:
    # What a drawing gives is mostly stray marks.
    lines = [line for line in lines if max(word.confidence for word in line) > _NOISE]
    if not lines:
        return Recognised([], 0)
    turn = _turn(lines)
    slope = _level(lines, turn, scale)
    rows = [_row(piece) for line in lines for piece in _pieces(_mended(line))]
    usual = median(row.size for row in rows for _ in row.words)
    strokes = _Strokes(picture, rows, turn)
    return Recognised([run for row in rows for run in _runs(row, usual, turn, strokes)], slope)


def _mended(line: list[Word]) -> list[Word]:
    """Undoes tesseract's usual slips in what matters most: keys and dice."""
    for word in line:
        word.text = _DICE.sub("1", word.text)
    first = line[0]
    if line[1:] and first.text in _BULLETS and not line[1].text[0].islower():
        first.text, first.confidence = "•", 100
    if line[2:] and first.text.isdigit() and line[1].text == ".":
        first.text, first.right = f"{first.text}.", line.pop(1).right
    key = line[first.text == "•" and len(line) > 1]
    key.text = _GLUED_KEY.sub(" ", _FIRST_KEY.sub("1", key.text), count=1)
    return line


def _turn(lines: list[list[Word]]) -> int:
    """Which way most of the lines run."""
    turns: Counter[int] = Counter()
    for line in lines:
        across, down = line[-1].left - line[0].left, line[-1].top - line[0].top
        turn = (2 if across < 0 else 0) if abs(across) >= abs(down) else (3 if down < 0 else 1)
        turns[turn] += len(line) - 1
    return max(turns, key=turns.__getitem__, default=0)


def _level(lines: list[list[Word]], turn: int, scale: float) -> float:
    """Makes the words upright, straight and in points, and returns by how much they sloped."""
    slopes = []
    for line in lines:
        standing = [word.turned(turn) for word in line if not _HANGS.search(word.text)]
        if standing and (across := standing[-1].left - standing[0].left) > 80 * scale:
            slopes.append((standing[-1].bottom - standing[0].bottom) / across)
    slope = median(slopes or [0])
    for word in (word for line in lines for word in line):
        word.source, rect = word.turned(0), word.turned(turn)
        across, down = rect.top * slope, -(rect.left + rect.right) / 2 * slope
        word.left, word.right = (rect.left + across) / scale, (rect.right + across) / scale
        word.top, word.bottom = (rect.top + down) / scale, (rect.bottom + down) / scale
    return slope


def _pieces(line: list[Word]) -> list[list[Word]]:
    """Tesseract may run a line across a gutter."""
    height = median(word.height for word in line)
    pieces = [line[:1]]
    for before, word in pairwise(line):
        if word.left - before.right > 2 * WIDE_GAP * height:
            pieces.append([])
        pieces[-1].append(word)
    return pieces


def _row(words: list[Word]) -> _Row:
    standing = [word.bottom for word in words if not _HANGS.search(word.text)]
    baseline = median(standing or [word.bottom - word.height / 5 for word in words])
    rises = [baseline - word.top for word in words if _TALL.search(word.text)]
    return _Row(words, baseline, max(0, median(rises or [0])) / _RISE)


class _Strokes:
    """Tesseract does not tell bold, so the thickness of a word's upright strokes is measured."""

    def __init__(self, picture: "Image", rows: list[_Row], turn: int) -> None:
        self._picture, self._across = picture, (0, 1) if turn % 2 else (1, 0)
        words = [word for row in rows for word in row.words]
        sample = [word for word in words if len(word.text) > 2] or words
        self._usual = median(map(self._of, sample[:: len(sample) // 40 + 1]))
        # A digit or two say little, so a page's keys are judged together.
        keys = [self._of(row.words[0]) for row in rows if _NUMBER.fullmatch(row.words[0].text)]
        numbers = [word for row in rows for word in row.words[1:] if word.text[0].isdigit()]
        plain = median([self._of(word) for word in numbers[:40]] or [self._usual])
        bold_keys = len(keys) > 2 and median(keys) > _BOLDER_KEYS * plain
        self._for_keys = plain / (self._usual or 1) if bold_keys else _BOLDER * _BOLDER

    def _of(self, word: Word) -> float:
        from PIL import ImageChops, ImageOps

        ink = ImageOps.autocontrast(self._picture.crop((word.source or word).pixels)).point(_INK)
        ink = ImageOps.expand(ink, 1)
        edges = ImageChops.difference(ink, ImageChops.offset(ink, *self._across))
        return 2 * ink.histogram()[255] / (edges.histogram()[255] or 1)

    def bold_lead(self, words: list[Word], size: float) -> int:
        """How many of the first words are bold, in type of this size against the usual."""
        for at, word in enumerate(words):
            least = self._for_keys if not at and _NUMBER.fullmatch(word.text) else _BOLDER
            if word.text == "•" or self._of(word) <= least * size * self._usual:
                return 0 if at == 1 and len(words[0].text) < 4 and words[0].text.isalpha() else at
        return len(words)


def _runs(row: _Row, usual: float, turn: int, strokes: _Strokes) -> list[Run]:
    # Measured sizes waver, and a few small letters say nothing of theirs.
    sound = row.size and fmean(word.confidence for word in row.words) > _SURE
    size = row.size if sound and not 0.75 * usual < row.size < 1.2 * usual else usual or 10
    bold = strokes.bold_lead(row.words, size / (usual or 10))
    runs = []
    for words, is_bold in ((row.words[:bold], True), (row.words[bold:], False)):
        if words:
            texts = [word.text for word in words]
            unsure = tuple(
                text for text, word in zip(texts, words, strict=True) if _is_unsure(word, text)
            )
            top, bottom = row.baseline - ASCENT * size, row.baseline + DESCENT * size
            face = Face("", round(size, 1), is_bold)
            runs.append(
                Run(
                    words[0].left, top, words[-1].right, bottom, " ".join(texts), face, turn, unsure
                )
            )
    return runs


def _is_unsure(word: Word, text: str) -> bool:
    has_digit = any(map(str.isdigit, text))
    return word.confidence < (_SURE_OF_DIGITS if has_digit else _SURE)


def evened(runs: list[Run], body: float) -> None:
    """Gives the usual text of a scanned page one size, which is that of the whole module."""
    usual = median([run.face.size for run in runs for _ in run.text[::8]] or [1]) or 1
    for run in runs:
        ratio = run.face.size / usual
        run.face = Face("", round(body * (1 if 0.75 < ratio < 1.2 else ratio), 1), run.face.bold)
