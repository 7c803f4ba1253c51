"""What a page draws apart from its text: pictures, frames, and whatever may cover words."""

from ctypes import c_float, c_int, cast
from heapq import nlargest
from itertools import pairwise

import pypdfium2 as pdfium
from pypdfium2 import raw

from readers.pdf import calls
from readers.pdf.geometry import Rect, around

WHITE = 245
# In points.
_THIN, _NARROWEST_FRAME, _SLACK = 3.5, 80, 4
# A box with round corners, or one inside another, has no more.
_FRAME_SEGMENTS = 40
# Only so many of a page's largest shapes are compared with each of its lines.
_MOST = 150
_DEEPEST_FORM = 15


class Drawings:
    def __init__(self, page: pdfium.PdfPage) -> None:
        # For each text, its place in the order of painting. For those in a form, that form.
        self.order: dict[int, int] = {}
        self.forms: dict[int, int] = {}
        self.pictures: list[Rect] = []
        self.paths: list[Rect] = []
        self._covers: list[tuple[int, Rect]] = []
        self._boxes: list[Rect] = []
        handle, count = calls.address(page.raw), raw.FPDFPage_CountObjects(page)
        self._walk([calls.page_object(handle, at) for at in range(count)], None, ())

    def _walk(
        self, things: list[int], matrix: pdfium.PdfMatrix | None, forms: tuple[int, ...]
    ) -> None:
        edges, modes = (c_float * 4)(), (c_int * 2)()
        to_edges = [calls.address(edges) + 4 * at for at in range(4)]
        to_modes = [calls.address(modes) + 4 * at for at in range(2)]
        order = self.order
        for thing in things:
            kind = calls.kind(thing)
            if kind == raw.FPDF_PAGEOBJ_TEXT:
                order[thing] = len(order)
                if forms:
                    self.forms[thing] = forms[-1]
            elif kind == raw.FPDF_PAGEOBJ_FORM:
                if len(forms) < _DEEPEST_FORM:
                    self._enter(thing, matrix, forms)
            elif calls.bounds(thing, *to_edges):
                left, bottom, right, top = matrix.on_rect(*edges[:]) if matrix else edges[:]
                rect = Rect(left, -top, right, -bottom)
                if kind != raw.FPDF_PAGEOBJ_PATH:
                    self.pictures.append(rect)
                    self._covers.append((len(order), rect))
                    continue
                self.paths.append(rect)
                if min(right - left, top - bottom) > _THIN:
                    calls.draw_mode(thing, *to_modes)
                    self._shape(thing, rect, filled=bool(modes[0]), stroked=bool(modes[1]))

    def _enter(self, thing: int, outer: pdfium.PdfMatrix | None, forms: tuple[int, ...]) -> None:
        form, own = cast(thing, raw.FPDF_PAGEOBJECT), raw.FS_MATRIX()
        raw.FPDFPageObj_GetMatrix(form, own)
        matrix = pdfium.PdfMatrix.from_raw(own)
        count = raw.FPDFFormObj_CountObjects(form)
        inside = [calls.address(raw.FPDFFormObj_GetObject(form, at)) for at in range(count)]
        self._walk(inside, matrix.multiply(outer) if outer else matrix, (*forms, thing))

    def _shape(self, thing: int, rect: Rect, *, filled: bool, stroked: bool) -> None:
        if filled:
            self._covers.append((len(self.order), rect))
        boxy = rect.width > _NARROWEST_FRAME and calls.count_segments(thing) <= _FRAME_SEGMENTS
        if boxy and (stroked or (filled and calls.paleness(thing)[0] < WHITE)):
            self._boxes.append(rect)

    def covers(self) -> list[tuple[int, Rect]]:
        """Filled shapes and pictures, each with the number of texts painted before it."""
        return nlargest(_MOST, (c for c in self._covers if c[0]), key=lambda cover: cover[1].area)

    def frames(self, page: Rect) -> list[Rect]:
        found = _stacked(self._boxes) + _stacked(self._ruled(), only_alone=True)
        return nlargest(_MOST, (f for f in found if f.area < page.area / 2), key=lambda f: f.area)

    def _ruled(self) -> list[Rect]:
        """Frames whose four sides are drawn one by one."""
        across = [r for r in self.paths if r.height <= _THIN and r.width > _NARROWEST_FRAME]
        upright = [r for r in self.paths if r.width <= _THIN < r.height][: 10 * _MOST]
        across.sort(
            key=lambda rule: (round(rule.left / _SLACK), round(rule.right / _SLACK), rule.top)
        )
        found = []
        for above, below in pairwise(across[: 2 * _MOST]):
            if _in_line(above, below) and below.top - above.bottom > _SLACK:
                middle = (above.top + below.bottom) / 2
                sides = [r.left for r in upright if r.top - 1 <= middle <= r.bottom + 1]
                if all(
                    any(abs(x - end) < _SLACK for x in sides) for end in (above.left, above.right)
                ):
                    found.append(Rect(above.left, above.top, above.right, below.bottom))
        return found


def _in_line(rect: Rect, other: Rect) -> bool:
    return abs(rect.left - other.left) < _SLACK and abs(rect.right - other.right) < _SLACK


def _stacked(boxes: list[Rect], *, only_alone: bool = False) -> list[Rect]:
    """Joins boxes that touch: a tint may be painted line by line. Ruled ones are a table's rows."""
    stacks: list[list[Rect]] = []
    for box in sorted(boxes, key=lambda box: (round(box.left / _SLACK), box.top)):
        if stacks and _in_line(stacks[-1][-1], box) and box.top < stacks[-1][-1].bottom + 1:
            stacks[-1].append(box)
        else:
            stacks.append([box])
    return [around(stack) for stack in stacks if len(stack) == 1 or not only_alone]
