"""Small PDFs: the starter dungeon as a book, any placed text, and scans of them."""

import re
import textwrap
from collections.abc import Callable, Iterator, Sequence
from io import BytesIO

import pypdfium2 as pdfium
from PIL import Image

from adventures.importing import starter

WIDTH, HEIGHT = 612, 792
COLUMNS = (54, 320)
TOP, FOOT, LEADING = 720, 70, 12
FONTS = {"plain": "Helvetica", "bold": "Helvetica-Bold", "italic": "Helvetica-Oblique"}

# Across, up, text, face and size.
Line = tuple[float, float, str, str, float]


def placed(x: float, y: float, text: str, face: str = "plain", size: float = 9.5) -> str:
    """One line of text, with y running up from the foot of the page."""
    escaped = re.sub(r"([\\()])", r"\\\1", text)
    return f"BT /{face} {size} Tf {x} {y} Td ({escaped}) Tj ET"


def pdf(pages: Sequence[Sequence[str]], trailer: str = "", page_entries: str = "") -> bytes:
    """Each page is a list of what `placed` gives, stored in that order.

    What is marked `/OC /on` or `/OC /off` is in a layer that is so.
    """
    fonts = " ".join(
        f"/{face} << /Type /Font /Subtype /Type1 /BaseFont /{name} /Encoding /WinAnsiEncoding >>"
        for face, name in FONTS.items()
    )
    kids = " ".join(f"{5 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R "
        "/OCProperties << /OCGs [3 0 R 4 0 R] /D << /OFF [4 0 R] >> >> >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
        "<< /Type /OCG /Name (Text) >>",
        "<< /Type /OCG /Name (Drafts) >>",
    ]
    for page in pages:
        stream = "\n".join(page)
        objects += [
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {WIDTH} {HEIGHT}] {page_entries} "
            f"/Resources << /Font << {fonts} >> /Properties << /on 3 0 R /off 4 0 R >> >> "
            f"/Contents {len(objects) + 2} 0 R >>",
            f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream",
        ]
    body, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, start=1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    end = f"trailer\n<< /Size {size} /Root 1 0 R {trailer} >>\nstartxref\n{len(body)}\n%%EOF\n"
    return f"{body}xref\n0 {size}\n{table}{end}".encode("cp1252")


def _typeset(markdown: str) -> Iterator[tuple[str, str, float] | None]:
    """Lines as (text, face, size), and None for the space between paragraphs."""
    for paragraph in markdown.strip().split("\n\n"):
        for line in paragraph.replace("**", "").splitlines():
            if heading := re.match(r"(#+) (.*)", line):
                yield heading[2], "bold", {1: 20, 2: 15, 3: 12}[len(heading[1])]
            elif not line.startswith("|-"):
                face = "italic" if line.startswith("> ") else "plain"
                text = line.removeprefix("> ").strip("| ").replace(" | ", "  ")
                for part in textwrap.wrap(text, 52, break_on_hyphens=False):
                    yield part, face, 9.5
        yield None


def book(
    markdown: str,
    head: str,
    *,
    shuffle: Callable[[list[Line]], list[Line]] = list,
    most: int | None = None,
) -> bytes:
    """Two columns under a running head. `shuffle` orders each page's (x, y, …) as stored."""
    pages: list[list[Line]] = [[]]
    column, y = 0, float(TOP)
    for line in _typeset(markdown):
        if line is None:
            y -= LEADING * 0.6
            continue
        y -= max(0, line[2] - 9.5)
        if y < FOOT:
            column, y = 1 - column, TOP
            if not column:
                pages.append([])
        pages[-1].append((COLUMNS[column], y, *line))
        y -= LEADING
    return pdf(
        [
            [
                placed(COLUMNS[number % 2], 760, head, size=8),
                *(placed(*line) for line in shuffle(lines)),
                placed(300, 36, str(number), size=8),
            ]
            for number, lines in enumerate(pages[:most], start=1)
        ]
    )


def scan_of(page: pdfium.PdfPage, degrees: float = 0) -> Image.Image:
    """As a scanner gives it, at 300 dots to the inch."""
    picture: Image.Image = page.render(scale=300 / 72, grayscale=True).to_pil()
    return picture.rotate(degrees, Image.Resampling.BILINEAR, fillcolor=255)


def scanned(data: bytes, pages: Sequence[int] | None = None, degrees: float = 0) -> bytes:
    """With these pages, counted from 0, or else all, turned into pictures."""
    source, result, file = pdfium.PdfDocument(data), pdfium.PdfDocument.new(), BytesIO()
    for index, page in enumerate(source):
        if pages is None or index in pages:
            picture = BytesIO()
            scan_of(page, degrees).save(picture, "PDF", resolution=300)
            result.import_pages(pdfium.PdfDocument(picture.getvalue()))
        else:
            result.import_pages(source, [index])
    result.save(file)
    return file.getvalue()


def starter_pdf() -> bytes:
    return book(starter.text(), "Searchers Module S1")


def module(rooms: int) -> str:
    """The starter dungeon's rooms over and over, numbered on."""
    front, *keyed = re.split(r"^### \d+\. ", starter.text(), flags=re.MULTILINE)
    keyed[-1], back = keyed[-1].split("## Monsters")
    key = "".join(f"### {at + 1}. {keyed[at % len(keyed)]}" for at in range(rooms))
    return f"{front}{key}## Monsters{back}"
