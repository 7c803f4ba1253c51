"""A PDF as the document that the reader takes."""

import re
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING

import pypdfium2 as pdfium

from readers.modules.limits import check_characters
from readers.modules.printed import Document, Label
from readers.pdf import fonts, furniture, layout, scans, tesseract
from readers.pdf.drawings import Drawings
from readers.pdf.geometry import Rect
from readers.pdf.letters import Letters
from readers.pdf.pdfium import DAMAGED, opened
from readers.pdf.sheets import Run, Sheet
from readers.pdf.showing import Veil, Veils
from rules.errors import Malformed

if TYPE_CHECKING:
    from PIL.Image import Image

# A scan may still have a watermark or a number on every page.
_FEWEST_LETTERS = 150
# So many shapes may be letters that were turned into outlines.
_OUTLINES = 200
_SCAN_SCALE, _LONGEST_SCAN = 300 / 72, 6_000


def document_of(data: bytes, report: Callable[[int, int], None] = lambda *_: None) -> Document:
    """`report` is told how many of the scanned pages are done, and how many there are."""
    file = opened(data)
    strokes: dict[str, float] = {}
    layers_on: set[Veil] = set()
    arranged, pictured, characters = [], [], 0
    try:
        for index, page in enumerate(file):
            with closing(page):
                sheet = _sheet(page, strokes, layers_on)
            characters += _letters(sheet.runs)
            check_characters(characters)
            if _may_be_a_scan(sheet):
                pictured.append(index)
            arranged.append(layout.arrange(sheet))
        # Among pages of text, a cover or a map is not worth seconds of recognition.
        if 2 * len(pictured) <= len(arranged):
            pictured = [at for at in pictured if scans.looks_like_text(_painted(file, at, 1)[0])]
        unread = [] if tesseract.is_installed() else pictured
        if pictured and not unread:
            report(0, len(pictured))
            found = tesseract.recognised(pictured, partial(_painted, file))
            for done, (index, words) in enumerate(found, start=1):
                arranged[index] = layout.arrange(_with_words(arranged[index].sheet, words))
                report(done, len(pictured))
    except pdfium.PdfiumError as error:
        raise Malformed(DAMAGED) from error
    sheets = [page.sheet for page in arranged]
    _check_for_text(sheets, unread)
    body = layout.body_face(
        [sheet for sheet in sheets if not sheet.scanned]
        if characters > _FEWEST_LETTERS * len(sheets)
        else sheets
    )
    for sheet in sheets:
        if sheet.scanned:
            scans.evened(sheet.runs, body.size)
    pages = layout.pages_of(arranged, body, fonts.heavier(strokes, body.font))
    return furniture.bound(pages, _warnings(unread))


def labels_of(data: bytes, number: int) -> tuple[Label, ...]:
    """The keys that are text on a page's maps."""
    file = opened(data)
    if not 1 <= number <= len(file):
        return ()
    try:
        with closing(file[number - 1]) as page:
            sheet = _sheet(page, {}, set())
    except pdfium.PdfiumError as error:
        raise Malformed(DAMAGED) from error
    check_characters(_letters(sheet.runs))
    arranged = layout.arrange(sheet)
    return layout.pages_of([arranged], layout.body_face([arranged.sheet]), set())[0].labels


def _letters(runs: list[Run]) -> int:
    return sum(len(run.text) + 1 for run in runs)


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
    sheet = Sheet(bounds, -page.get_rotation() // 90 % 4, runs, drawings.frames(bounds), art)
    sheet.pictured = sum(picture.area for picture in drawings.pictures) > bounds.area / 4
    # A scan's own text layer is unpainted, or lies under the picture.
    unseen = {id(text.run) for text in hidden if text.veil and text.veil.kind != "layer"}
    if unseen and sheet.pictured and _letters(runs) < _FEWEST_LETTERS:
        sheet.runs = [text.run for text in hidden if id(text.run) in unseen] + runs
        sheet.scanned = True
    return sheet


def _may_be_a_scan(sheet: Sheet) -> bool:
    drawn = sheet.pictured or len(sheet.art) > _OUTLINES
    return drawn and not sheet.scanned and _letters(sheet.runs) < _FEWEST_LETTERS


def _painted(
    file: pdfium.PdfDocument, index: int, scale: float = _SCAN_SCALE
) -> tuple["Image", float]:
    with closing(file[index]) as page:
        scale = min(scale, _LONGEST_SCAN / max(*page.get_size(), 1))
        return page.render(scale=scale, grayscale=True).to_pil(), scale


def _with_words(sheet: Sheet, found: scans.Recognised) -> Sheet:
    """The page as it was recognised, unless its own text says more."""
    view = sheet.bounds.turned(sheet.turn)
    if _letters(found.runs) < 1.5 * _letters(sheet.runs):
        sheet.art = [sheet.bounds]
        return sheet
    page = Rect(0, 0, view.width, view.height)
    return Sheet(page, 0, found.runs, art=[page], scanned=True, slope=found.slope)


def _check_for_text(sheets: list[Sheet], unread: list[int]) -> None:
    check_characters(sum(_letters(sheet.runs) for sheet in sheets))
    if unread and all(_letters(sheet.runs) < _FEWEST_LETTERS for sheet in sheets):
        raise Malformed(f"That PDF is a scan. {tesseract.HOW_TO_INSTALL}")
    if not any(re.search(r"[^\W\d]{2}", run.text) for sheet in sheets for run in sheet.runs):
        raise Malformed(
            "That PDF has no words to read. Start an empty adventure, and type the rooms."
        )


def _warnings(unread: list[int]) -> tuple[str, ...]:
    if not unread:
        return ()
    numbers = ", ".join(str(index + 1) for index in unread[:20]) + "…" * (len(unread) > 20)
    which = (
        f"Pages {numbers} are scans, and were"
        if unread[1:]
        else f"Page {numbers} is a scan, and was"
    )
    return (f"{which} not read. {tesseract.HOW_TO_INSTALL}",)
