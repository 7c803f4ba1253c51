"""Maps and handouts, as they are stored."""

from collections.abc import Sequence
from io import BytesIO

from django.db.models import Sum
from django.db.models.functions import Length
from PIL import Image

from adventures.limits import ADVENTURE_PICTURES, CAMPAIGN_PICTURE_BYTES
from adventures.models import Adventure, Picture
from readers.files import amount
from rules import limits
from rules.errors import Illegal, Malformed
from rules.limits import PICTURE_SIDE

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


def bytes_in(campaign_id: int) -> int:
    stored = Picture.objects.filter(adventure__campaign=campaign_id)
    return stored.aggregate(size=Sum(Length("data")))["size"] or 0


def check_room(campaign_id: int, more: int) -> None:
    """Refuses `more` bytes of pictures if they would make the campaign's file too large to load."""
    if more and bytes_in(campaign_id) + more > CAMPAIGN_PICTURE_BYTES:
        raise Illegal(
            f"A campaign holds at most {amount(CAMPAIGN_PICTURE_BYTES)} of pictures, and this "
            "would take it past that. Delete some pictures, or an adventure that is finished."
        )


def add(adventure: Adventure, name: str, webp: bytes) -> Picture:
    if adventure.pictures.count() >= ADVENTURE_PICTURES:
        raise Illegal(f"An adventure has at most {ADVENTURE_PICTURES} pictures.")
    check_room(adventure.campaign_id, len(webp))
    width, height = size_of(webp)
    return adventure.pictures.create(
        name=name[: limits.NAME], width=width, height=height, data=webp
    )
