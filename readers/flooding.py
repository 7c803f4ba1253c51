"""A guess at a room's outline on a printed map, by flooding its floor from a point.

Masks are pictures in which 255 is floor. Shrinking the floor closes its doorways, the flood takes
what is left around the point, and growing that again gives the room.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from rules.maps import tracing
from rules.maps.plans import Outline, Point, Shape, rectangle

Spot = tuple[float, float]

# As shares of the map's longer side: how far a square of its grid and a room may reach from the
# pin, half of the box that stands in for a failure, and half of a printed key.
_SQUARE, _ROOM, _BOX, _KEY = 0.06, 0.25, 0.015, 0.004
# Of 255. Paler lines are no obstacle.
_CONTRAST = 80
# Pillow's flood is slow, so it gets a window of about this many pixels each way.
_WINDOW = 160
# How many squares of a grid the window reaches from the pin.
_SQUARES = 7
_FLOODED = 128


class _Window(NamedTuple):
    """The map around a pin, which is at its middle."""

    light: Image.Image
    left: int
    top: int
    # Pixels of the map to each of its own.
    scale: int

    @property
    def middle(self) -> Point:
        return self.light.width // 2, self.light.height // 2


def outline_at(grey: Image.Image, pin: Spot, others: Sequence[Spot] = ()) -> Outline:
    """In pixels. It holds the pin and none of the `others`, if need be by being a small box."""
    side = max(grey.size)
    near = _window(grey, pin, side * _SQUARE)
    patch = _patch(near, side * _KEY)
    # A wide key may cut its square in two.
    square = near.scale * (_size_if_square(patch) or _size_if_square(_unkeyed(near, side * _KEY)))
    window = _window(grey, pin, square * _SQUARES if square else side * _ROOM)
    patch = _patch(window, side * _KEY)
    floor = _squared_floor(window, patch, square) if square else _without_furniture(patch)
    for room in _rooms(floor, square / window.scale):
        room = ImageChops.lighter(room, _grown(patch, 1)) if square else room
        if not _reaches_the_edge(room):
            shape = Shape(1, _traced(room, window, grey.size))
            fits = shape.holds(*pin) and not any(shape.holds(*other) for other in others)
            if fits and shape.area > (2 * side * _KEY) ** 2:
                return shape.outline
    return _box(grey.size, pin, others, square * 0.6 or side * _BOX)


def _window(grey: Image.Image, pin: Spot, reach: float) -> _Window:
    """Light is whatever has the commonest tone around the pin. Off the map it is light too."""
    x, y = map(int, pin)
    around = max(3, int(max(grey.size) * _KEY * 3))
    tones = grey.crop((x - around, y - around, x + around, y + around)).histogram()
    tone = max(range(0, 256, 16), key=lambda low: sum(tones[low : low + 16])) + 8
    scale = max(1, round(2 * reach / _WINDOW))
    half = max(8, int(reach / scale)) * scale
    box = x - half, y - half, x + half, y + half
    dark = grey.point(lambda value: 255 * (abs(value - tone) > _CONTRAST)).crop(box)
    # A hairline must still hold the flood back.
    light = dark.reduce(scale).point(lambda share: 255 * (share * scale < 200))
    return _Window(light, box[0], box[1], scale)


def _flood(mask: Image.Image, start: Point) -> Image.Image:
    flooded = mask.copy()
    ImageDraw.floodfill(flooded, start, _FLOODED)
    return flooded.point(lambda value: 255 * (value == _FLOODED))


def _patch(window: _Window, key: float) -> Image.Image:
    """The light around the pin, and not the inside of a printed 8."""
    (x, y), step = window.middle, max(1, round(key / window.scale))
    best = Image.new("L", window.light.size)
    for across, down in ((0, 0), (1, 1), (-1, -1), (1, -1), (-1, 1), (0, 2), (2, 0), (0, -2)):
        start = x + across * step, y + down * step
        if window.light.getpixel(start) and not best.getpixel(start):
            best = max(best, _flood(window.light, start), key=_area)
            if _area(best) > 8 * step**2:
                break
    return best


def _unkeyed(window: _Window, key: float) -> Image.Image:
    """The light around the pin, once a key there is rubbed out."""
    light = window.light.copy()
    ImageDraw.Draw(light).circle(window.middle, key / window.scale, 255)
    return _flood(light, window.middle)


def _area(mask: Image.Image) -> int:
    return mask.histogram()[255]


def _reaches_the_edge(mask: Image.Image) -> bool:
    left, top, right, bottom = mask.getbbox() or (0, 0, 0, 0)
    return not (left and top and right < mask.width and bottom < mask.height)


def _size_if_square(patch: Image.Image) -> int:
    """From line to line, if it may be one square of a grid that is as dark as the walls."""
    left, top, right, bottom = patch.getbbox() or (0, 0, 0, 0)
    short, long = sorted((right - left, bottom - top))
    return 0 if _reaches_the_edge(patch) or long > 1.5 * short else (short + long) // 2 + 2


def _grown(mask: Image.Image, by: int) -> Image.Image:
    for radius in ((by, 0), (0, by)):
        mask = mask.filter(ImageFilter.BoxBlur(radius)).point(lambda value: 255 * (value > 0))
    return mask


def _shrunk(mask: Image.Image, by: int) -> Image.Image:
    return ImageChops.invert(_grown(ImageChops.invert(mask), by))


def _from_the_edge(mask: Image.Image) -> Image.Image:
    framed = Image.new("L", (mask.width + 2, mask.height + 2), 255)
    framed.paste(mask, (1, 1))
    return _flood(framed, (0, 0)).crop((1, 1, mask.width + 1, mask.height + 1))


def _squared_floor(window: _Window, patch: Image.Image, square: float) -> Image.Image:
    """The squares, run together over their lines. Open paper around them is rock."""
    squares = ImageChops.subtract(window.light, _from_the_edge(window.light))
    line = max(1, round(square / window.scale / 5))
    return _without_furniture(_shrunk(_grown(ImageChops.lighter(squares, patch), line), line))


def _without_furniture(floor: Image.Image) -> Image.Image:
    """Small islands become floor."""
    rest = ImageChops.invert(floor)
    islands = ImageChops.subtract(rest, _from_the_edge(rest))
    broad = _grown(_shrunk(islands, floor.width // 20), floor.width // 20)
    return ImageChops.lighter(floor, ImageChops.subtract(islands, broad))


def _rooms(floor: Image.Image, square: float) -> Iterator[Image.Image]:
    """First with what is much narrower than the floor at the pin cut off, then with more."""
    widest = 0
    while widest < floor.width // 4 and _nearest(_shrunk(floor, widest + 1), widest + 1 + square):
        widest += 1
    least = round(square * 0.7) if widest < 2 * square else max(1, round(widest * 0.6))
    for by in sorted({least, max(least, widest - 1)}):
        core = _shrunk(floor, by)
        if start := _nearest(core, by + max(2, square)):
            yield _grown(_flood(core, start), by)


def _nearest(mask: Image.Image, reach: float) -> Point | None:
    """The floor that is nearest to the middle, within reach."""
    middle, steps = mask.width // 2, min(int(reach), mask.width // 2 - 1)
    close = mask.crop((middle - steps, middle - steps, middle + steps + 1, middle + steps + 1))
    spots = (divmod(at, close.width) for at, value in enumerate(close.tobytes()) if value)
    found = min(spots, key=lambda at: (at[0] - steps) ** 2 + (at[1] - steps) ** 2, default=None)
    return (middle - steps + found[1], middle - steps + found[0]) if found else None


def _traced(room: Image.Image, window: _Window, size: Point) -> Outline:
    room = _flood(room, _nearest(room, room.width) or (0, 0))
    pixels = {divmod(at, room.width)[::-1] for at, value in enumerate(room.tobytes()) if value}
    return tuple(
        (
            min(max(0, window.left + x * window.scale), size[0]),
            min(max(0, window.top + y * window.scale), size[1]),
        )
        for x, y in tracing.simplified(tracing.corners(pixels, min(pixels)), 1.5)
    )


def _box(size: Point, pin: Spot, others: Sequence[Spot], half: float) -> Outline:
    x, y = pin
    apart = (max(abs(x - across), abs(y - down)) / 2 for across, down in others)
    half = max(5, min((half, *apart)))
    right, bottom = min(size[0], round(x + half)), min(size[1], round(y + half))
    return rectangle(max(0, round(x - half)), max(0, round(y - half)), right, bottom)
