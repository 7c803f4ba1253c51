"""A module's file as an adventure, and a PDF's pages as pictures.

Everything here raises Malformed with advice for the GM, or Illegal when the server is busy with
other files. The work is done in a child process, so call it outside any transaction.
"""

from collections.abc import Collection, Iterable, Sequence
from pathlib import PurePath

from msgspec import msgpack

from readers import files
from readers.modules import Adventure, Lessons
from readers.modules.limits import check_length
from readers.modules.printed import Document, Label
from readers.pdf import child, jobs
from readers.pdf.limits import FILE_BYTES, PAGE_PIXELS
from rules.errors import Malformed
from rules.monsters.stats import Monster

__all__ = [
    "check_size",
    "document_in",
    "encode_picture",
    "expect_a_file",
    "is_pdf",
    "labels_on",
    "page_count",
    "read_file",
    "reading_of",
    "render_page",
    "render_pages",
    "text_in",
]

_ADVICE = "Use a PDF, a Markdown or text file, or paste the text."
_OTHER_FILES = {
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF"): (
        f"That is a picture, and its words cannot be read. {_ADVICE}"
    ),
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf"): (
        "That is a word processor's file or an archive. Save the module as a PDF or as plain text."
    ),
}


def is_pdf(data: bytes) -> bool:
    # Viewers allow a kilobyte of anything before the header.
    return b"%PDF-" in data[:1024]


def check_size(size: int) -> None:
    files.check_size(size, FILE_BYTES, child.FEWER_PAGES)


def read_file(
    data: bytes,
    roster: Iterable[Monster] = (),
    *,
    name: str = "",
    without: Collection[int] = (),
    watcher: child.Watcher | None = None,
) -> Adventure:
    """`name` is the file's, for want of a title. `without` are pages to leave out, from 1."""
    return reading_of(data, roster, name=name, without=without, watcher=watcher).adventure


def reading_of(
    data: bytes,
    roster: Iterable[Monster] = (),
    *,
    name: str = "",
    without: Collection[int] = (),
    watcher: child.Watcher | None = None,
    pages: bytes = b"",
    lessons: Lessons | None = None,
) -> jobs.Reading:
    """Like `read_file`, but also gives a PDF's `pages`. Given those, it needs no `data`."""
    title = PurePath(name).stem.replace("_", " ").replace("-", " ")
    check_size(len(data))
    pdf, text = (None, "") if pages else (data, "") if is_pdf(data) else (None, text_in(data))
    job = jobs.Read(pdf, text, tuple(roster), title, frozenset(without), pages, lessons)
    return child.run(job, jobs.Reading, watcher=watcher)


def document_in(pages: bytes) -> Document:
    """Unpacks the `pages` of a reading."""
    return msgpack.decode(pages, type=Document)


def expect_a_file() -> None:
    """Gets a process ready while the GM chooses one."""
    child.get_ready()


def page_count(pdf: bytes) -> int:
    check_size(len(pdf))
    return child.run(jobs.Count(pdf), int)


def render_page(pdf: bytes, page: int, longest: int = PAGE_PIXELS) -> bytes:
    """A JPEG of a page, counted from 1, whose longer side has `longest` pixels."""
    return render_pages(pdf, [page], longest)[0]


def render_pages(pdf: bytes, pages: Sequence[int], longest: int = PAGE_PIXELS) -> list[bytes]:
    """Several for the price of one child process, as for thumbnails."""
    check_size(len(pdf))
    return child.run(jobs.Render(pdf, tuple(pages), min(longest, PAGE_PIXELS)), list[bytes])


def labels_on(pdf: bytes, page: int) -> list[Label]:
    """The keys that are text on that page's maps."""
    check_size(len(pdf))
    return child.run(jobs.Labels(pdf, page), list[Label])


def encode_picture(data: bytes) -> bytes:
    """A picture in any format that we take, as the WebP that is stored."""
    return child.run(jobs.Encode(data), bytes, "Save it smaller, as a JPEG or PNG.")


def text_in(data: bytes) -> str:
    for openings, message in _OTHER_FILES.items():
        if data.startswith(openings):
            raise Malformed(message)
    text = files.decode(data, "If it is no PDF, save it as UTF-8, or paste it.")
    check_length(text)
    return text
