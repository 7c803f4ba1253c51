"""What the child process can be asked, and how it answers."""

from pathlib import Path

from msgspec import Raw, Struct

from readers.generators import DrawnMap
from readers.modules import Adventure, Lessons
from rules.monsters.stats import Monster


class Read(Struct, tag=True):
    pdf: bytes | None
    text: str
    roster: tuple[Monster, ...]
    title: str
    without: frozenset[int]
    # In place of the PDF, the `pages` that an earlier reading of it gave.
    pages: bytes = b""
    lessons: Lessons | None = None


class Reading(Struct):
    adventure: Adventure
    # A PDF's `printed.Document`, packed. It is empty for a text.
    pages: bytes = b""
    # Of a generator's dungeon.
    drawn: DrawnMap | None = None


class Count(Struct, tag=True):
    pdf: bytes


class Render(Struct, tag=True):
    pdf: bytes
    pages: tuple[int, ...]
    longest: int


class Labels(Struct, tag=True):
    pdf: bytes
    page: int


class Encode(Struct, tag=True):
    picture: bytes


Job = Read | Count | Render | Labels | Encode


class Answer(Struct):
    result: Raw
    refusal: str = ""


# The exit code of a child that passed its cap on memory or time.
EXHAUSTED = 3
# The job's file in the child's folder, and how long a child that was started early waits for it.
FILE, WAITS_SECONDS = "job", 600


def note_progress(folder: Path, done: int, total: int) -> None:
    """It is in a file's name, which cannot be read half written."""
    (folder / f"{done}-{total}.progress").touch()


def progress_in(folder: Path) -> tuple[int, int]:
    notes = (path.stem.partition("-") for path in folder.glob("*.progress"))
    return max(((int(done), int(total)) for done, _, total in notes), default=(0, 0))
