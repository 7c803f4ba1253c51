"""The starter dungeon's map, drawn from its plan. A square is five feet."""

from functools import cache
from io import BytesIO
from itertools import combinations

from PIL import Image, ImageDraw, ImageFont

from rules.maps.plans import Door, DoorKind, Plan, Shape, rectangle

_ACROSS, _DOWN, _SQUARE = 34, 34, 40
_ROCK, _FLOOR, _GRID, _INK = "#3f74a8", "#ffffff", "#c5d8ea", "#1d3f61"

# Left, top, width and height, in squares.
_ROOMS = {
    "1": (15, 29, 4, 3),
    "2": (13, 23, 8, 4),
    "3": (16, 18, 2, 5),
    "4": (3, 22, 7, 6),
    "5": (24, 22, 7, 5),
    "6": (14, 13, 6, 5),
    "7": (4, 13, 7, 5),
    "8": (13, 2, 9, 8),
    "9": (2, 8, 9, 3),
    "10": (3, 2, 7, 4),
    "11": (24, 13, 7, 5),
    "12": (25, 4, 5, 7),
}
_PASSAGES = (
    (16, 32, 2, 2),
    (16, 27, 2, 2),
    (10, 24, 3, 2),
    (21, 24, 3, 2),
    (11, 15, 3, 1),
    (20, 15, 4, 1),
    (16, 10, 2, 3),
    (5, 18, 1, 4),
    (29, 18, 1, 4),
    (7, 11, 1, 2),
    (6, 6, 1, 2),
    (27, 11, 1, 2),
)
_DOORS = ((7, 12), (6, 7), (27, 12))
_SECRET_DOORS = ((29, 18), (29, 21))
# Round things: the cheese, jars, the pillar and the cauldron.
_ROUND = ((8, 26), (26, 26), (27, 26), (28, 26), (30, 23), (30, 24), (18, 14), (9, 14))
# The party table, the workbench, the guards' bench and the trough.
_OBLONG = ((8, 9, 2.5, 1), (8.5, 2.5, 1, 3), (28.3, 13.3, 2.4, 0.6), (27, 4.5, 1, 2))

# Where each room's pin goes, by key: across and down, as shares of the picture.
PINS = {
    key: ((left + width / 2) / _ACROSS, (top + height / 2) / _DOWN)
    for key, (left, top, width, height) in _ROOMS.items()
}


@cache
def floor_plan() -> Plan:
    """A passage opens into each room that it meets. A printed door is at its southern end."""
    boxes = (*_ROOMS.values(), *_PASSAGES)
    shapes = [
        Shape(number, rectangle(*map(round, _box(*box))), corridor=box in _PASSAGES)
        for number, box in enumerate(boxes, 1)
    ]
    doors: list[Door] = []
    for first, second in combinations(shapes, 2):
        left, top = map(max, first.bounds[:2], second.bounds[:2])
        right, bottom = map(min, first.bounds[2:], second.bounds[2:])
        if left <= right and top <= bottom:
            x, y = left // _SQUARE, top // _SQUARE
            kind: DoorKind = "door" if (x, y - 1) in _DOORS else "open"
            kind = "secret" if {(x, y), (x, y - 1)} & set(_SECRET_DOORS) else kind
            sill = (left, top), (right, bottom)
            doors.append(Door(len(shapes) + len(doors) + 1, sill, (first.id, second.id), kind))
    return Plan(tuple(shapes), tuple(doors))


@cache
def map_picture() -> bytes:
    """A PNG."""
    picture = Image.new("RGB", (_ACROSS * _SQUARE, _DOWN * _SQUARE), _ROCK)
    pen = ImageDraw.Draw(picture)
    font = ImageFont.load_default(_SQUARE * 0.7)
    floors = (*_ROOMS.values(), *_PASSAGES)
    for left, top, width, height in floors:
        pen.rectangle(_box(left - 0.12, top - 0.12, width + 0.24, height + 0.24), _INK)
    for left, top, width, height in floors:
        for x in range(left, left + width):
            for y in range(top, top + height):
                pen.rectangle(_box(x, y, 1, 1), _FLOOR, _GRID)
    left, top, width, height = _ROOMS["3"]
    for step in range(3, height * 3):
        pen.line(_box(left, top + step / 3, width, 0), _ROCK, 2)
    for x, y in _DOORS:
        pen.rectangle(_box(x + 0.1, y + 0.35, 0.8, 0.3), _FLOOR, _INK, 3)
    for x, y in _SECRET_DOORS:
        pen.text(_box(x + 0.5, y + 0.5, 0, 0)[:2], "S", _INK, font, "mm")
    for x, y in _ROUND:
        pen.ellipse(_box(x + 0.15, y + 0.15, 0.7, 0.7), _GRID, _INK, 2)
    for oblong in _OBLONG:
        pen.rectangle(_box(*oblong), _GRID, _INK, 2)
    for cell in (15.5, 17.5, 19.5):
        pen.regular_polygon((cell * _SQUARE, 3 * _SQUARE, _SQUARE * 0.7), 6, 0, _GRID, _INK, 2)
    for key, (left, top, _, _) in _ROOMS.items():
        pen.text(_box(left + 0.2, top + 0.1, 0, 0)[:2], key, _INK, font)
    pen.text(_box(1, 32, 0, 0)[:2], "North is up. One square is 5 feet.", _FLOOR, font)
    file = BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def _box(left: float, top: float, width: float, height: float) -> tuple[float, float, float, float]:
    return left * _SQUARE, top * _SQUARE, (left + width) * _SQUARE, (top + height) * _SQUARE
