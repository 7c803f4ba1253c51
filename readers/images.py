"""Any picture as WebP. It is encoded afresh, so nothing of an upload is kept but its pixels."""

import struct
from io import BytesIO

from PIL import ExifTags, Image, ImageOps, TiffImagePlugin
from pillow_heif import register_heif_opener

from rules.errors import Malformed
from rules.limits import PICTURE_PIXELS, PICTURE_SIDE

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "AVIF", "HEIF")
_UNREADABLE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, struct.error)
_TOO_LARGE = (
    f"That picture is too large: at most {PICTURE_PIXELS // 10**6} million pixels. Save it smaller."
)

register_heif_opener()
# Pillow's own decoder fails on an uncompressed YCbCr file.
TiffImagePlugin.READ_LIBTIFF = True
Image.MAX_IMAGE_PIXELS = PICTURE_PIXELS


def encode(data: bytes) -> bytes:
    try:
        with Image.open(BytesIO(data), formats=_FORMATS) as opened:
            if opened.width * opened.height > PICTURE_PIXELS:
                raise Malformed(_TOO_LARGE)
            picture = _scaled_down(opened)
            orientation = _orientation(opened)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise Malformed(_TOO_LARGE) from error
    except _UNREADABLE as error:
        raise Malformed(
            "That is not a picture, or it is damaged. "
            "Use a JPEG, PNG, WebP, GIF, HEIC, AVIF, TIFF or PDF."
        ) from error
    # Black lines on nothing would vanish on a dark screen.
    paper = Image.new("RGB", picture.size, "white")
    paper.paste(picture, mask=picture)
    # Turning the original would write all its tags again, and Pillow fails on an odd one.
    paper.getexif()[ExifTags.Base.Orientation] = orientation
    encoded = BytesIO()
    ImageOps.exif_transpose(paper).save(encoded, "WEBP", quality=82, method=2)
    return encoded.getvalue()


def _scaled_down(picture: Image.Image) -> Image.Image:
    """As RGBA of at most `PICTURE_SIDE`. A photo is scaled first, which saves copying it whole."""
    picture.draft("RGB", (PICTURE_SIDE, PICTURE_SIDE))
    if picture.mode.startswith(("I", "F")):
        picture = _in_eight_bits(picture)
    if picture.mode not in ("RGB", "L", "RGBA") or "transparency" in picture.info:
        picture = picture.convert("L" if picture.mode == "1" else "RGBA")
    picture.thumbnail((PICTURE_SIDE, PICTURE_SIDE))
    return picture.convert("RGBA")


def _in_eight_bits(grey: Image.Image) -> Image.Image:
    """Pillow's own conversion cuts off at 255, which turns a deeper grey picture white."""
    deep = grey.convert("F" if grey.mode == "F" else "I")
    # Only 16 bits have an agreed white.
    white = 65_535 if grey.mode.startswith("I;16") else deep.getextrema()[1]
    scale = 255 / (white or 1)  # type: ignore[operator]
    shallow = deep.point(lambda value: value * scale + 0.5).convert("L")
    if "transparency" in grey.info:
        shallow.info["transparency"] = round(grey.info["transparency"] * scale)
    return shallow


def _orientation(picture: Image.Image) -> object:
    try:
        return picture.getexif().get(ExifTags.Base.Orientation)
    except _UNREADABLE:
        return None
