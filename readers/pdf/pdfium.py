"""All that touches PDFium. Only the child process imports this."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from io import BytesIO

import pypdfium2 as pdfium
from pypdfium2 import raw

from readers.modules.limits import check_length, check_pages
from readers.modules.printed import Document
from readers.pdf import layout
from readers.pdf.layout import Word
from rules.errors import Malformed

# A scan may still have a watermark or a number on every page.
_FEWEST_LETTERS = 40
# PDFium puts U+FFFE or U+0002 for a hyphen at a line's end, and no line break after it.
_WORD = re.compile(r"[^\s\ufffe\x02]+[\ufffe\x02]?")
_BOLD = re.compile(rb"bold|black|heavy|demi|cmbx|-bd", re.IGNORECASE)
_ITALIC = re.compile(rb"ital|oblique|cmti|-it\b", re.IGNORECASE)
_DAMAGED = "That PDF is damaged. Download it again, or print it to a new PDF."


def opened(data: bytes) -> pdfium.PdfDocument:
    try:
        document = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if raw.FPDF_GetLastError() in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise Malformed(
                "That PDF is locked. Open it with its password, and print it to a new PDF."
            ) from error
        raise Malformed(_DAMAGED) from error
    check_pages(len(document))
    return document


def text_of(data: bytes) -> Document:
    document = opened(data)
    pages, seen = [], ""
    try:
        for page in document:
            letters = page.get_textpage()
            text = _characters(letters)
            seen += text
            check_length(seen)
            pages.append(layout.lines_of(_words(letters.raw, text)))
            letters.close()
            page.close()
    except pdfium.PdfiumError as error:
        raise Malformed(_DAMAGED) from error
    distinct = {re.sub(r"[\W\d]", "", line) for line in seen.splitlines()}
    if sum(map(len, distinct)) < _FEWEST_LETTERS * (1 if len(pages) < 3 else 3):
        raise Malformed(
            "That PDF has no text to read: it is a scan, or only pictures. "
            "Run it through OCR first, for example with OCRmyPDF, or type the rooms."
        )
    return layout.document_of(pages)


def pictures(data: bytes, pages: Sequence[int], longest: int) -> list[bytes]:
    document = opened(data)
    found = []
    for number in pages:
        if not 1 <= number <= len(document):
            raise Malformed(f"There is no page {number}: the last is {len(document)}.")
        try:
            page = document[number - 1]
            # The renderer rounds sizes up.
            picture = page.render(scale=(longest - 0.01) / max(*page.get_size(), 1)).to_pil()
        except (pdfium.PdfiumError, ValueError) as error:
            raise Malformed(_DAMAGED) from error
        file = BytesIO()
        picture.convert("RGB").save(file, "JPEG", quality=88)
        found.append(file.getvalue())
    return found


def _characters(letters: pdfium.PdfTextPage) -> str:
    """One for each of PDFium's indexes."""
    count = letters.count_chars()
    text: str = letters.get_text_range() if count else ""
    if len(text) == count:
        return text
    codes = (raw.FPDFText_GetUnicode(letters.raw, index) for index in range(count))
    return "".join(chr(c) if 0 < c < 0xD800 or 0xE000 <= c < 0x110000 else " " for c in codes)


def _words(letters: object, text: str) -> Iterator[Word]:
    """With the page turned so that most of its text is upright, and y running down."""
    sample = range(0, len(text), len(text) // 25 + 1)
    angles = (raw.FPDFText_GetCharAngle(letters, at) for at in sample if text[at].isalnum())
    turns = Counter(round(angle / (math.pi / 2)) % 4 for angle in angles)
    turn = max(turns, key=turns.__getitem__, default=0)
    box, font = raw.FS_RECTF(), ctypes.create_string_buffer(128)
    faces: dict[bytes, tuple[bool, bool]] = {}

    def edges(index: int) -> tuple[float, float, float, float]:
        raw.FPDFText_GetLooseCharBox(letters, index, box)
        if turn == 0:
            return box.left, -box.top, box.right, -box.bottom
        if turn == 1:
            return -box.top, -box.right, -box.bottom, -box.left
        if turn == 2:
            return -box.right, box.bottom, -box.left, box.top
        return box.bottom, box.left, box.top, box.right

    for found in _WORD.finditer(text):
        left, top, _, bottom = edges(found.start())
        right = edges(found.end() - 1)[2]
        raw.FPDFText_GetFontInfo(letters, found.start(), font, len(font), None)
        name = font.value
        if name not in faces:
            faces[name] = bool(_BOLD.search(name)), bool(_ITALIC.search(name))
        word = found[0].replace("\x02", "\ufffe")
        yield Word(word, left, top, max(left, right), max(bottom, top + 0.1), *faces[name])
