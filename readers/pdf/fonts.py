"""Which of a file's fonts are bold or italic: by their names, or else by their strokes."""

import math
import re
from collections.abc import Iterable
from ctypes import c_float, c_int, cast, create_string_buffer
from itertools import pairwise
from statistics import median

from pypdfium2 import raw

from readers.pdf.sheets import Face

_BOLD = re.compile(r"bold|black|heavy|demi|cmbx|-bd", re.IGNORECASE)
_ITALIC = re.compile(r"ital|oblique|cmti|-it\b", re.IGNORECASE)
_SUBSET = re.compile(r"^[A-Z]{6}\+")
_ITALIC_FLAG, _BOLD_FLAG = 1 << 6, 1 << 18
_HEAVIER, _SAMPLE = 1.22, 8


def face_of(handle: int) -> Face:
    font, name, slant = cast(handle, raw.FPDF_FONT), create_string_buffer(256), c_int()
    raw.FPDFFont_GetBaseFontName(font, name, len(name))
    raw.FPDFFont_GetItalicAngle(font, slant)
    flags = max(0, raw.FPDFFont_GetFlags(font))
    text = _SUBSET.sub("", name.value.decode(errors="replace"))
    italic = _ITALIC.search(text) or flags & _ITALIC_FLAG or slant.value < -5
    return Face(text, 0, bool(_BOLD.search(text) or flags & _BOLD_FLAG), bool(italic))


def stroke_of(handle: int, text: Iterable[str]) -> float:
    """The usual thickness of these letters, or 0 if the font does not give their outlines."""
    letters = list(dict.fromkeys(filter(str.isalnum, text)))[:_SAMPLE]
    strokes = [_stroke(handle, letter) for letter in letters]
    return median([stroke for stroke in strokes if stroke] or [0])


def _stroke(handle: int, letter: str) -> float:
    """Twice the area of its outline over the length."""
    path = raw.FPDFFont_GetGlyphPath(cast(handle, raw.FPDF_FONT), ord(letter), 1)
    x, y = c_float(), c_float()
    contours: list[list[tuple[float, float]]] = []
    for at in range(raw.FPDFGlyphPath_CountGlyphSegments(path) if path else 0):
        segment = raw.FPDFGlyphPath_GetGlyphPathSegment(path, at)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        if not contours or raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_MOVETO:
            contours.append([])
        contours[-1].append((x.value, y.value))
    sides = [side for points in contours for side in pairwise([*points, points[0]])]
    length = sum(math.dist(*side) for side in sides)
    return abs(sum(a[0] * b[1] - b[0] * a[1] for a, b in sides)) / length if length else 0


def heavier(strokes: dict[str, float], body: str) -> set[str]:
    """The fonts of the body's family with thicker strokes. Another family's tell nothing."""
    least = _HEAVIER * strokes.get(body, 0)
    return {
        name
        for name, stroke in strokes.items()
        if 0 < least < stroke and _family(name) == _family(body)
    }


def _family(name: str) -> str:
    return re.split(r"[-,+\d]", name)[0]
