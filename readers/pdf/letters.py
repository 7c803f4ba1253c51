"""The text within a page's box, gathered into runs."""

import math
import re
from ctypes import c_float

import pypdfium2 as pdfium
from pypdfium2 import raw

from readers.pdf import calls, fonts
from readers.pdf.geometry import Rect
from readers.pdf.sheets import ASCENT, DESCENT, WIDE_GAP, Face, Run
from readers.pdf.showing import Painted, Veil, Veils

# PDFium puts U+FFFE or U+0002 for a hyphen at a line's end, and no line break after it.
_WORD = re.compile(r"[^\s\ufffe]+\ufffe?")
# For each turn: which of a letter's edges (left, top, right, bottom) come first and last along
# the line, and the sign that makes them rise.
_ALONG = ((0, 2, 1), (1, 3, -1), (2, 0, -1), (3, 1, 1))
_SLANTED, _OBLIQUE = 0.15, 0.05


class Letters:
    def __init__(self, page: pdfium.PdfPage, veils: Veils) -> None:
        self._page, self._veils = page, veils
        self._faces: dict[int, Face] = {}
        self._sized: dict[tuple[int, float, bool, bool], Face] = {}
        self._matrix = (c_float * 6)()
        self._to_matrix = calls.address(self._matrix)

    @property
    def fonts(self) -> dict[str, int]:
        return {face.font: handle for handle, face in self._faces.items()}

    def runs(self, bounds: Rect) -> list[Painted]:
        letters = self._page.get_textpage()
        try:
            return self._runs(calls.address(letters.raw), _characters(letters), bounds)
        finally:
            letters.close()

    def _runs(self, letters: int, text: str, bounds: Rect) -> list[Painted]:
        box = (c_float * 4)()
        to_box, letter_box, letter_object = (
            calls.address(box),
            calls.letter_box,
            calls.letter_object,
        )
        found: list[Painted] = []
        views = [bounds.turned(turn) for turn in range(4)]
        # These outlast a word: most have the same object, and the same run, as the one before.
        run, last, veil = Run(0, 0, 0, 0, "", Face("", 0)), -1, None
        (first, final, sign), look = _ALONG[0], None
        end, search = 0, _WORD.search
        while word := search(text, end):
            start, end = word.span()
            thing = letter_object(letters, start)
            if not thing:
                continue
            letter_box(letters, start, to_box)
            alike = True
            # Some files have an object for every letter, so its setting is worked out only if
            # it has changed.
            if (
                thing != last
                and (now := (box[first ^ 1], box[final ^ 1], calls.look(thing))) != look
            ):
                face, turn, top, bottom, veil = self._setting(letters, start, thing, box[:])
                (first, final, sign), view = _ALONG[turn], views[turn]
                look = None if self._veils.met_a_layer else now
                widest = WIDE_GAP * (bottom - top)
                alike = face is run.face and turn == run.turn and abs(top - run.top) < widest / 3
                alike = alike and veil == found[-1].veil
            left, level = sign * box[first], box[first ^ 1]
            letter_box(letters, end - 1, to_box)
            if not -widest < box[first ^ 1] - level < widest:
                # PDFium runs very short lines together, such as a column of digits.
                end = next(
                    (at for at in range(start, end) if letter_object(letters, at) != thing), end
                )
                letter_box(letters, end - 1, to_box)
            right = sign * box[final]
            if not (
                view.left < (left + right) / 2 < view.right
                and view.top < (top + bottom) / 2 < view.bottom
            ):
                last, look = -1, None
                continue
            if alike and -widest < left - run.right < widest:
                run.text += " " + text[start:end]
                if right > run.right:
                    run.right = right
                if thing != last:
                    found[-1].things.append(thing)
            else:
                run = Run(left, top, max(left + 0.1, right), bottom, text[start:end], face, turn)
                found.append(Painted(run, [thing], veil))
            last = thing
        return found

    def _setting(
        self, letters: int, index: int, thing: int, box: list[float]
    ) -> tuple[Face, int, float, float, Veil | None]:
        """The face, turn, top and bottom of the text that has this letter, and what may hide it."""
        calls.letter_matrix(letters, index, self._to_matrix)
        a, b, c, d, x, y = self._matrix[:]
        stated, along = calls.letter_size(letters, index), math.hypot(a, b) or 1
        size = abs(stated * (a * d - b * c)) / along
        quarters = -math.atan2(b, a) / (math.pi / 2) + 2 * (stated < 0)
        turn = round(quarters) % 4 if math.isfinite(quarters) else 0
        tall = box[2] - box[0] if turn % 2 else box[1] - box[3]
        if abs((quarters + 0.5) % 1 - 0.5) < _OBLIQUE and tall / 3 < size < tall * 3:
            baseline = (-y, -x, y, x)[turn]
        else:
            # A bitmap font states any size, and oblique text has no one baseline.
            size = tall if 1 < tall < 1000 else 1
            baseline = Rect(box[0], -box[1], box[2], -box[3]).turned(turn).bottom - DESCENT * size
        font, mode = calls.font(thing), calls.text_mode(thing)
        stroked = mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE
        slanted = abs(a * c + b * d) > _SLANTED * abs(a * d - b * c)
        key = font, round(size, 1), stroked, slanted
        if not (face := self._sized.get(key)):
            plain = self._faces.get(font) or self._faces.setdefault(font, fonts.face_of(font))
            face = Face(plain.font, key[1], plain.bold or stroked, plain.italic or slanted)
            self._sized[key] = face
        top, bottom = baseline - ASCENT * size, baseline + DESCENT * size
        return face, turn, top, bottom, self._veils.of(thing, mode)


def _characters(letters: pdfium.PdfTextPage) -> str:
    """One for each of PDFium's indexes."""
    count = letters.count_chars()
    text: str = letters.get_text_range() if count else ""
    if len(text) != count:
        codes = (raw.FPDFText_GetUnicode(letters.raw, index) for index in range(count))
        text = "".join(chr(c) if 0 < c < 0xD800 or 0xE000 <= c < 0x110000 else " " for c in codes)
    return text.replace("\x02", "\ufffe")
