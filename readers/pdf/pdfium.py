"""Opening a PDF, and its pages as pictures. Only the child process imports PDFium."""

from collections.abc import Sequence
from io import BytesIO

import pypdfium2 as pdfium
from pypdfium2 import raw

from readers.modules.limits import check_pages
from rules.errors import Malformed

DAMAGED = "That PDF is damaged. Download it again, or print it to a new PDF."


def opened(data: bytes) -> pdfium.PdfDocument:
    try:
        document = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if raw.FPDF_GetLastError() in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise Malformed(
                "That PDF is locked. Open it with its password, and print it to a new PDF."
            ) from error
        raise Malformed(DAMAGED) from error
    check_pages(len(document))
    return document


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
            raise Malformed(DAMAGED) from error
        file = BytesIO()
        picture.convert("RGB").save(file, "JPEG", quality=88)
        found.append(file.getvalue())
    return found
