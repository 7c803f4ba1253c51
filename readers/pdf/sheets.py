"""What stands on one page, before it is put in order. PDFium and tesseract both give this."""

from typing import NamedTuple

from msgspec import Struct

from readers.pdf.geometry import Rect

# A line's box reaches this far above and below its baseline, in sizes of its type.
ASCENT, DESCENT = 0.85, 0.25
# A wider gap between words, in heights of a line, may part cells or columns.
WIDE_GAP = 0.7


class Face(NamedTuple):
    font: str
    size: float
    bold: bool = False
    italic: bool = False


class Run(Rect, gc=False):
    """Words that follow each other in one face. Its edges are those of the turned page."""

    text: str
    face: Face
    # How many quarters the page must be turned anticlockwise to read it.
    turn: int = 0
    unsure: tuple[str, ...] = ()


class Sheet(Struct):
    bounds: Rect
    # How many quarters a viewer turns it anticlockwise.
    turn: int
    # In the order in which the file stores them.
    runs: list[Run]
    frames: list[Rect] = []
    # Pictures, and the parts of drawings.
    art: list[Rect] = []
    # Pictures take up much of it.
    pictured: bool = False
    scanned: bool = False
    # How far a crooked scan's lines fall for each point across. The runs have been levelled.
    slope: float = 0
