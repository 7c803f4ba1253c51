"""A module as its pages show it: paragraphs of lines, each with its type and its place."""

from msgspec import Struct


class Box(Struct, frozen=True, array_like=True, gc=False):
    """In fractions of the page as a viewer shows it, from its top left corner."""

    left: float
    top: float
    right: float
    bottom: float

    def __or__(self, other: "Box") -> "Box":
        return Box(
            min(self.left, other.left),
            min(self.top, other.top),
            max(self.right, other.right),
            max(self.bottom, other.bottom),
        )


class Style(Struct, frozen=True, array_like=True, gc=False):
    # Only for telling fonts apart: Windows names them "CIDFont+F1". A scan has none.
    font: str = ""
    # Against the module's body text, to a twentieth.
    size: float = 1.0
    bold: bool = False
    italic: bool = False


class Span(Struct, frozen=True, array_like=True, gc=False):
    """Words in one style. A space stands between two spans."""

    text: str
    style: Style = Style()


class PrintedLine(Struct, frozen=True, array_like=True):
    spans: tuple[Span, ...]
    box: Box
    # The words of a scan that may have been misread.
    unsure: tuple[str, ...] = ()
    # If it begins a row of a table. They take in the lines below that have none.
    cells: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return " ".join(span.text for span in self.spans)


class Paragraph(Struct, frozen=True, array_like=True):
    lines: tuple[PrintedLine, ...]
    # It stands in a drawn frame or on a tint.
    framed: bool = False
    # Its frame holds only plain sentences, which are for reading to the players.
    aloud: bool = False


class Label(Struct, frozen=True, array_like=True):
    """A key or another word that is drawn on a map."""

    text: str
    box: Box


class Page(Struct, frozen=True, omit_defaults=True):
    # In reading order.
    paragraphs: tuple[Paragraph, ...] = ()
    labels: tuple[Label, ...] = ()
    scanned: bool = False


class Leaf(Struct, frozen=True, array_like=True):
    """A page of a booklet: a slice of the paragraphs on one of the file's pages."""

    page: int
    start: int
    stop: int


class Document(Struct, frozen=True, omit_defaults=True):
    # In the file's order.
    pages: tuple[Page, ...]
    warnings: tuple[str, ...] = ()
    # Only if the file's order is not the book's.
    leaves: tuple[Leaf, ...] = ()

    def in_reading_order(self) -> list[tuple[int, tuple[Paragraph, ...]]]:
        """The paragraphs of each page of the book, with the number of the file's page."""
        if not self.leaves:
            return [(at, page.paragraphs) for at, page in enumerate(self.pages, start=1)]
        return [
            (leaf.page, self.pages[leaf.page - 1].paragraphs[leaf.start : leaf.stop])
            for leaf in self.leaves
        ]
