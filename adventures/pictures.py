"""Maps and handouts. Each is encoded afresh, so nothing of an upload is kept but its pixels."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image, ImageOps

from adventures.limits import ADVENTURE_PICTURES, PICTURE_PIXELS, PICTURE_SIDE
from adventures.models import Adventure, Picture
from rules import limits
from rules.errors import Illegal, Malformed

CONTENT_TYPE = "image/webp"
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP")
_UNREADABLE = (OSError, ValueError, SyntaxError, EOFError)
_TOO_LARGE = (
    f"That picture is too large: at most {PICTURE_PIXELS // 10**6} million pixels. Save it smaller."
)


def encode(data: bytes) -> bytes:
    try:
        with Image.open(BytesIO(data), formats=_FORMATS) as opened:
            if opened.width * opened.height > PICTURE_PIXELS:
                raise Malformed(_TOO_LARGE)
            opened.draft("RGB", (PICTURE_SIDE, PICTURE_SIDE))
            picture = ImageOps.exif_transpose(opened).convert("RGBA")
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise Malformed(_TOO_LARGE) from error
    except _UNREADABLE as error:
        raise Malformed(
            "That is not a picture, or it is damaged. Use a JPEG, PNG, WebP, GIF or PDF."
        ) from error
    picture.thumbnail((PICTURE_SIDE, PICTURE_SIDE))
    # Black lines on nothing would vanish on a dark screen.
    paper = Image.new("RGB", picture.size, "white")
    paper.paste(picture, mask=picture)
    encoded = BytesIO()
    paper.save(encoded, "WEBP", quality=82, method=2)
    return encoded.getvalue()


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
