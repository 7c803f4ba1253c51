"""Which of a page's text shows.

PDFium gives all of it, and does not say which layers are off. So text that might be hidden is put
to the test: the page is painted with it and without, and it shows if that makes a difference.
"""

from collections import defaultdict
from ctypes import c_ulong, create_string_buffer, pointer
from typing import TYPE_CHECKING, Literal, NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from readers.pdf import calls
from readers.pdf.drawings import WHITE, Drawings
from readers.pdf.geometry import Rect, around
from readers.pdf.sheets import Run

if TYPE_CHECKING:
    from PIL.Image import Image

_UNPAINTED = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)
_LONGEST_PIXELS, _FAINTEST, _MOST_TESTS = 1_200, 8, 12


class Veil(NamedTuple):
    """Why a text may not show. Those with the same veil are tested together."""

    kind: Literal["unpainted", "layer", "form", "pale", "clipped", "covered", "several"]
    which: str = ""


class Painted(NamedTuple):
    run: Run
    # PDFium's objects in which its words begin.
    things: list[int]
    veil: Veil | None


class Veils:
    def __init__(self, page: pdfium.PdfPage, drawings: Drawings, layers_on: set[Veil]) -> None:
        """`layers_on` is shared by a file's pages, so that a layer that shows is tested once."""
        self._page, self._drawings, self._layers_on = page, drawings, layers_on
        self.met_a_layer = False
        self._seen: set[Veil] = set()
        self._name, self._length = create_string_buffer(512), c_ulong()
        self._to_length = calls.address(pointer(self._length))

    def of(self, thing: int, mode: int) -> Veil | None:
        if (layer := self._layer(thing)) and layer not in self._layers_on:
            return layer
        darkest, opacity = calls.paleness(thing)
        if mode in _UNPAINTED or not (opacity or mode):
            return Veil("unpainted")
        if form := self._drawings.forms.get(thing):
            return Veil("form", str(form))
        if darkest >= WHITE:
            return Veil("pale")
        # PDFium drops a clip that cuts nothing off.
        return Veil("clipped") if calls.count_clips(calls.clip(thing)) > 0 else None

    def _layer(self, thing: int) -> Veil | None:
        names = ""
        for at in range(calls.count_marks(thing)):
            mark = calls.mark(thing, at)
            calls.mark_name(mark, self._name, len(self._name), self._to_length)
            if self._name.raw[:6] == b"O\0C\0\0\0":
                self.met_a_layer, self._length.value = True, 0
                calls.mark_text(mark, b"Name", self._name, len(self._name), self._to_length)
                # A layer with no name cannot be told from the next.
                name = self._name.raw[: self._length.value].hex()
                names += name or f"?{mark}"
        return Veil("layer", names) if names else None

    def sift(self, painted: list[Painted], bounds: Rect) -> tuple[list[Run], list[Painted]]:
        """The runs that show, and those that are hidden."""
        covers, order = self._drawings.covers(), self._drawings.order
        tests: dict[Veil, list[Painted]] = defaultdict(list)
        for text in painted:
            rect = text.run.turned(-text.run.turn) if text.run.turn else text.run
            veil, place = text.veil, order.get(text.things[0], 0)
            if covers and (not veil or veil.kind not in ("layer", "unpainted")):
                core = rect.grown(-min(rect.width, rect.height) / 3)
                over = (at for at, cover in covers if at > place and cover.holds(core))
                veil = Veil("covered", str(cover_at)) if (cover_at := next(over, 0)) else veil
            if veil:
                tests[
                    veil if veil in tests or len(tests) < _MOST_TESTS else Veil("several")
                ].append(text)
        hidden: list[Painted] = []
        for veil, texts in tests.items():
            unseen = texts if veil.kind == "unpainted" else self._unseen(texts, bounds)
            if len(unseen) < len(texts):
                self._seen.add(veil)
                if veil.kind == "layer" and "?" not in veil.which:
                    self._layers_on.add(veil)
            hidden += [text._replace(veil=veil) for text in unseen]
        gone = {id(text.run) for text in hidden}
        return [text.run for text in painted if id(text.run) not in gone], hidden

    def remove_layers(self, hidden: list[Painted]) -> bool:
        """Takes out layers that are off, since PDFium drops a text that repeats a hidden one."""
        off = {text.veil for text in hidden if text.veil and text.veil.kind == "layer"}
        off -= self._seen
        for thing in self._drawings.order if off else ():
            if self._layer(thing) in off:
                calls.set_active(thing, False)
        return bool(off)

    def _unseen(self, texts: list[Painted], bounds: Rect) -> list[Painted]:
        from PIL import ImageChops

        turn = -self._page.get_rotation() // 90
        rects = [text.run.turned(turn - text.run.turn) for text in texts]
        view, wanted = bounds.turned(turn), around(rects)
        scale = min(1, _LONGEST_PIXELS / max(view.width, view.height))
        part = Rect(
            max(view.left, wanted.left),
            max(view.top, wanted.top),
            min(view.right, wanted.right),
            min(view.bottom, wanted.bottom),
        ).grown(2 / scale)
        before = self._painting(view, part, scale)
        things = {thing for text in texts for thing in text.things}
        for thing in things:
            calls.set_active(thing, False)
        change = ImageChops.difference(before, self._painting(view, part, scale))
        for thing in things:
            calls.set_active(thing, True)
        change = change.point(lambda level: 255 * (level > _FAINTEST))

        def shows(rect: Rect) -> bool:
            # The top and bottom of a line's box may have its neighbours' letters.
            rect = rect.grown(-min(rect.width, rect.height) / 5)
            left, top = max(0, rect.left - part.left), max(0, rect.top - part.top)
            right, bottom = (
                min(part.right, rect.right) - part.left,
                min(part.bottom, rect.bottom) - part.top,
            )
            edges = (
                left * scale,
                top * scale,
                max(left, right) * scale + 1,
                max(top, bottom) * scale + 1,
            )
            return bool(change.crop(edges).getbbox())

        return [text for text, rect in zip(texts, rects, strict=True) if not shows(rect)]

    def _painting(self, view: Rect, part: Rect, scale: float) -> "Image":
        width, height = round(part.width * scale), round(part.height * scale)
        bitmap = pdfium.PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGR)
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
        place = view.left - part.left, view.top - part.top, view.width, view.height
        raw.FPDF_RenderPageBitmap(bitmap, self._page, *(round(n * scale) for n in place), 0, 0)
        picture: Image = bitmap.to_pil()
        return picture
