import struct
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from readers import images
from rules.errors import Malformed

ORIENTATION, MAKE, X_RESOLUTION = 0x112, 0x10F, 0x11A
TEXT, SHORT = 2, 3
TURNED = (ORIENTATION, SHORT, 1, struct.pack("<I", 6))


def saved(picture, format, **options):
    picture.save(file := BytesIO(), format, **options)
    return file.getvalue()


def stored(data):
    return Image.open(BytesIO(images.encode(data))).convert("L")


def exif(*tags):
    entries = b"".join(struct.pack("<HHI4s", *tag) for tag in tags)
    return b"Exif\0\0II*\0" + struct.pack("<IH", 8, len(tags)) + entries + bytes(4)


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "TIFF", "AVIF", "HEIF"])
def test_a_photo_is_stored_the_right_way_up(format):
    photo = Image.new("RGB", (128, 64), "white")
    photo.paste("black", (0, 0, 64, 64))

    picture = stored(saved(photo, format, exif=exif(TURNED)))

    assert picture.size == (64, 128)
    assert picture.getpixel((32, 10)) < 20 < 235 < picture.getpixel((32, 118))


@pytest.mark.parametrize("compression", [None, "tiff_lzw"])
@pytest.mark.parametrize("mode", ["YCbCr", "CMYK", "LAB"])
def test_a_tiff_in_any_colour_space_keeps_its_shade(mode, compression):
    grey = Image.new("RGB", (16, 16), "#404040").convert(mode)

    picture = stored(saved(grey, "TIFF", compression=compression))

    assert picture.getpixel((8, 8)) == pytest.approx(64, abs=2)


@pytest.mark.parametrize(("mode", "format"), [("I;16", "PNG"), ("I;16", "TIFF"), ("I;16B", "TIFF")])
def test_sixteen_bits_of_grey_keep_their_shade(mode, format):
    picture = stored(saved(Image.new(mode, (16, 16), 0x4040), format))

    assert picture.getpixel((8, 8)) == pytest.approx(64, abs=2)


@pytest.mark.parametrize(
    ("mode", "ink", "options"),
    [("RGBA", 0, {}), ("LA", 0, {}), *((mode, 0, {"transparency": 0}) for mode in ("P", "I;16"))],
)
def test_what_is_transparent_becomes_white(mode, ink, options):
    assert stored(saved(Image.new(mode, (16, 16), ink), "PNG", **options)).getpixel((8, 8)) > 250


@pytest.mark.parametrize(
    ("tags", "size"),
    [
        (exif(TURNED, (X_RESOLUTION, TEXT, 3, b"72")), (10, 20)),
        (exif((MAKE, SHORT, 2, b"\1\0\2\0"), TURNED), (10, 20)),
        (exif((ORIENTATION, TEXT, 3, b"up")), (20, 10)),
        (b"Exif\0\0rubbish", (20, 10)),
    ],
)
@pytest.mark.parametrize("format", ["JPEG", "PNG"])
def test_an_odd_exif_tag_does_no_harm(tags, size, format):
    assert stored(saved(Image.new("RGB", (20, 10)), format, exif=tags)).size == size


def test_a_fifty_megapixel_photo_is_scaled_down():
    assert stored(saved(Image.new("L", (8160, 6144)), "JPEG")).size == (3000, 2259)


def test_a_picture_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(images, "PICTURE_PIXELS", 99)

    with pytest.raises(Malformed, match="too large"):
        images.encode(saved(Image.new("L", (10, 10)), "PNG"))


def test_an_iphones_photo_is_uploaded(barrow, gm):
    photo = SimpleUploadedFile("map.heic", saved(Image.new("RGB", (128, 64)), "HEIF"))

    gm.do("add-picture", barrow.adventure, file=photo)

    assert barrow.adventure.pictures.last().width == 128
