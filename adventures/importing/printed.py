"""A kept module as it was printed: its pages, parts cut from them, and a text's own lines."""

import re
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path

from msgspec.structs import replace
from PIL import Image

from adventures.importing import originals
from adventures.importing.pending import Cutting
from adventures.importing.records import AdventureRecord, PictureRecord, SectionRecord
from adventures.limits import ROOM_PAGES
from adventures.maps import proposals
from readers import images, pdf
from readers.modules import Frame
from readers.modules.printed import Box
from rules.errors import Illegal

_ROOM_FRAMES = 24
# In pixels, around each frame.
_MARGIN = 8
_HEADER_BYTES = 1024


def source(name: str) -> Path:
    if found := originals.find(name):
        return found
    raise Illegal("The module's own file is not on this server.")


def is_pdf(file: Path) -> bool:
    with file.open("rb") as opened:
        return pdf.is_pdf(opened.read(_HEADER_BYTES))


def page(file: Path, number: int) -> bytes:
    """As a JPEG, drawn when it is first wanted. It is swept a day later."""
    drawn = file.with_suffix(f".page{number}")
    try:
        return drawn.read_bytes()
    except FileNotFoundError:
        picture = pdf.render_page(file.read_bytes(), number)
    originals.write(drawn, picture)
    return picture


def _cut(file: Path, number: int, box: Box, margin: int = 0) -> Image.Image:
    with Image.open(BytesIO(page(file, number)), formats=["JPEG"]) as whole:
        width, height = whole.size
        left = max(0, int(box.left * width) - margin)
        # Less above and below, where the next line is near.
        top = max(0, int(box.top * height) - margin // 4)
        right = min(width, int(box.right * width) + margin)
        bottom = min(height, int(box.bottom * height) + margin // 4)
        return whole.crop((left, top, max(right, left + 1), max(bottom, top + 1)))


def shown_of(frames: Sequence[Frame]) -> list[Frame]:
    pages = list(dict.fromkeys(frame.page for frame in frames))[:ROOM_PAGES]
    return [frame for frame in frames if frame.box and frame.page in pages][:_ROOM_FRAMES]


def clipping(file: Path, frames: Sequence[Frame]) -> bytes:
    """A JPEG of those frames, one under another, with nothing else of their pages."""
    parts = [_cut(file, frame.page, frame.box, _MARGIN) for frame in shown_of(frames) if frame.box]
    if not parts:
        raise Illegal("This room is on no printed page.")
    size = max(part.width for part in parts), sum(part.height + _MARGIN for part in parts)
    paper, top = Image.new("RGB", size, "white"), 0
    for part in parts:
        paper.paste(part, (0, top))
        top += part.height + _MARGIN
    paper.save(encoded := BytesIO(), "JPEG", quality=88)
    return encoded.getvalue()


def typed(file: Path, frames: Sequence[Frame]) -> str:
    """Those lines of a text, as the file has them."""
    pages = pdf.text_in(file.read_bytes()).split("\f")
    lines = {
        number: re.split(r"\r\n?|\n", "".join(pages[number - 1 : number]))
        for number in {frame.page for frame in frames}
    }
    return "\n\n".join("\n".join(lines[f.page][f.first - 1 : f.last]) for f in frames)


def with_maps(record: AdventureRecord, name: str, maps: Sequence[Cutting]) -> AdventureRecord:
    """Each is a picture, and the map of the section that it is likeliest to show."""
    pages = {cutting.page for cutting in maps}
    labels = {number: pdf.labels_on(source(name).read_bytes(), number) for number in pages}
    for number, cutting in enumerate(maps, start=1):
        _cut(source(name), cutting.page, cutting.box).save(cut := BytesIO(), "BMP")
        title, webp = f"Map {number}, from page {cutting.page}", images.encode(cut.getvalue())
        at = _section_for(cutting, record.sections)
        if at is None:
            record = replace(record, pictures=[*record.pictures, PictureRecord(title, webp)])
            continue
        keys = proposals.keys_on(labels[cutting.page], cutting.box)
        pins = proposals.pins_for(record.sections[at].rooms, keys)
        plan = proposals.plan_for(webp, list(pins.values()))
        record = record.with_map(at, PictureRecord(title, webp, plan), pins)
    return record


def _section_for(cutting: Cutting, sections: Sequence[SectionRecord]) -> int | None:
    """The first that has no map yet: of those on its page, or of all if none is."""
    keyed = [at for at, section in enumerate(sections) if section.rooms]
    beside = [
        at
        for at in keyed
        if any(frame.page == cutting.page for room in sections[at].rooms for frame in room.frames)
    ]
    return next((at for at in beside or keyed if sections[at].map is None), None)
