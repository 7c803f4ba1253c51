"""A PDF as the document that the reader takes."""

from contextlib import closing

import pypdfium2 as pdfium

from readers.modules.limits import check_characters
from readers.modules.printed import Document
from readers.pdf import fonts, layout
from readers.pdf.drawings import Drawings
from readers.pdf.geometry import Rect
from readers.pdf.letters import Letters
from readers.pdf.pdfium import DAMAGED, opened
from readers.pdf.sheets import Sheet
from readers.pdf.showing import Veil, Veils
from rules.errors import Malformed


def document_of(data: bytes) -> Document:
    file = opened(data)
    strokes: dict[str, float] = {}
    layers_on: set[Veil] = set()
    arranged, characters = [], 0
    try:
        for page in file:
            with closing(page):
                sheet = _sheet(page, strokes, layers_on)
            characters += sum(len(run.text) + 1 for run in sheet.runs)
            check_characters(characters)
            arranged.append(layout.arrange(sheet))
    except pdfium.PdfiumError as error:
        raise Malformed(DAMAGED) from error
    if not characters:
        raise Malformed("That PDF has no text to read. Run it through OCR first.")
    body = layout.body_face([page.sheet for page in arranged])
    return Document(tuple(layout.pages_of(arranged, body, fonts.heavier(strokes, body.font))))


def _sheet(page: pdfium.PdfPage, strokes: dict[str, float], layers_on: set[Veil]) -> Sheet:
    left, bottom, right, top = page.get_bbox()
    bounds = Rect(left, -top, max(right, left + 1), max(-bottom, 1 - top))
    drawings = Drawings(page)
    veils = Veils(page, drawings, layers_on)
    letters = Letters(page, veils)
    runs, hidden = veils.sift(letters.runs(bounds), bounds)
    if veils.remove_layers(hidden):
        runs, hidden = veils.sift(letters.runs(bounds), bounds)
    for name, handle in letters.fonts.items():
        if not strokes.get(name):
            text = "".join(run.text for run in runs if run.face.font == name)
            strokes[name] = fonts.stroke_of(handle, text[:200])
    art = drawings.pictures + drawings.paths
    return Sheet(bounds, -page.get_rotation() // 90 % 4, runs, drawings.frames(bounds), art)
