"""Maps and handouts, as they are stored."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image

from adventures.limits import ADVENTURE_PICTURES, PICTURE_SIDE
from adventures.models import Adventure, Picture
from rules import limits
from rules.errors import Illegal, Malformed

CONTENT_TYPE = "image/webp"
_UNREADABLE = (OSError, ValueError, SyntaxError, EOFError)


def strip(pages: Sequence[bytes], side: int) -> bytes:
    """Thumbnails in a row of squares, so that one request and one child process serve them all."""
    paper = Image.new("RGB", (side * len(pages), side), "white")
    for at, page in enumerate(pages):
        with Image.open(BytesIO(page), formats=["JPEG"]) as small:
            paper.paste(small, (at * side + (side - small.width) // 2, (side - small.height) // 2))
    encoded = BytesIO()
    paper.save(encoded, "WEBP", method=2)
    return encoded.getvalue()


def size_of(webp: bytes) -> tuple[int, int]:
    try:
        with Image.open(BytesIO(webp), formats=["WEBP"]) as picture:
            if max(picture.size) <= PICTURE_SIDE:
                return picture.size
    except (*_UNREADABLE, Image.DecompressionBombError):
        pass
    raise Malformed(f"A picture is not WebP of at most {PICTURE_SIDE:,} pixels a side.")


def add(adventure: Adventure, name: str, webp: bytes) -> Picture:
    if adventure.pictures.count() >= ADVENTURE_PICTURES:
        raise Illegal(f"An adventure has at most {ADVENTURE_PICTURES} pictures.")
    width, height = size_of(webp)
    return adventure.pictures.create(
        name=name[: limits.NAME], width=width, height=height, data=webp
    )
