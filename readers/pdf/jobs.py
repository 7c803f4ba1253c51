"""What the child process can be asked, and how it answers."""

from msgspec import Raw, Struct

from rules.monsters.stats import Monster


class Read(Struct, tag=True):
    pdf: bytes | None
    text: str
    roster: tuple[Monster, ...]
    title: str
    without: frozenset[int]


class Count(Struct, tag=True):
    pdf: bytes


class Render(Struct, tag=True):
    pdf: bytes
    pages: tuple[int, ...]
    longest: int


class Encode(Struct, tag=True):
    picture: bytes


Job = Read | Count | Render | Encode


class Answer(Struct):
    result: Raw
    refusal: str = ""


# The exit code of a child that passed its cap on memory or time.
EXHAUSTED = 3
