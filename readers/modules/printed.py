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


class Document(Struct, frozen=True, omit_defaults=True):
    # In the file's order.
    pages: tuple[Page, ...]
    warnings: tuple[str, ...] = ()
