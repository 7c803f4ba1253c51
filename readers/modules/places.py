"""Where something was read: in a room's text, and on the module's pages."""

from msgspec import Struct

from readers.modules.printed import Box

# Stands for a paragraph's number where the words are in the room's title.
TITLE = -1


class Words(Struct, frozen=True, order=True, array_like=True):
    """A stretch of one paragraph of a room's text. Paragraphs count from 0."""

    paragraph: int
    start: int
    end: int

    def of(self, text: str, title: str = "") -> str:
        paragraph = title if self.paragraph == TITLE else text.split("\n\n")[self.paragraph]
        return paragraph[self.start : self.end]


class LineId(Struct, frozen=True, order=True, array_like=True):
    """A page of the file and a line of that page, both from 1."""

    page: int
    number: int


class PageLine(Struct, frozen=True, array_like=True):
    id: LineId
    text: str
    box: Box | None = None


class Frame(Struct, frozen=True, array_like=True):
    """The lines `first` to `last` of a page. In a PDF they are in one column, inside `box`."""

    page: int
    first: int
    last: int
    box: Box | None = None
