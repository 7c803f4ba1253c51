"""The GM's map of a grid, with its keys and secret doors."""

from io import BytesIO

from msgspec import Struct
from PIL import Image, ImageDraw, ImageFont

from readers.generators import surveying
from readers.generators.grid import STEPS, Doorway, Grid, Square
from readers.generators.surveying import Paper
from rules.maps import drafting
from rules.maps.plans import Plan, Point, Shape

_ROCK, _FLOOR, _LINES, _INK, _WATER = "#3f74a8", "#ffffff", "#c5d8ea", "#1d3f61", "#d5ecf7"
_SIGNS = {"secret": "S", "locked": "L", "trapped": "T"}


class DrawnMap(Struct, frozen=True):
    webp: bytes
    plan: Plan
    # By key: across and down, as shares of the picture.
    pins: dict[str, tuple[float, float]]


def drawn(grid: Grid) -> DrawnMap:
    paper = surveying.paper_for(grid)
    plan = surveying.plan_of(grid, paper)
    picture = _floors(grid, plan, paper)
    pen = ImageDraw.Draw(picture)
    font = ImageFont.load_default(max(8, paper.square * 0.7))
    for square, step in grid.stairs.items():
        _stairs(pen, paper, square, step)
    for (x, y), doorway in grid.doorways.items():
        _doorway(pen, paper, (x, y), doorway)
        if sign := _SIGNS.get(doorway.look):
            pen.text(paper.at(x + 0.5, y + 0.5), sign, _FLOOR, font, "mm")
    for column in grid.columns:
        pen.circle(paper.at(*column), paper.square / 6, _INK)
    for (x, y), letter in grid.letters.items():
        pen.text(paper.at(x + 0.5, y + 0.5), letter, _INK, font, "mm")
    pins = {}
    for chamber, shape in zip(grid.chambers, plan.shapes, strict=False):
        if chamber.key:
            middle = _middle(shape)
            pen.text(middle, chamber.key, _INK, font, "mm")
            pins[chamber.key] = middle[0] / picture.width, middle[1] / picture.height
    picture.save(encoded := BytesIO(), "WEBP", lossless=True, quality=20, method=1)
    return DrawnMap(encoded.getvalue(), plan, pins)


def _middle(shape: Shape) -> tuple[float, float]:
    left, top, right, bottom = shape.bounds
    middle = (left + right) / 2, (top + bottom) / 2
    return middle if shape.holds(*middle) else drafting.inside(shape)


def _floors(grid: Grid, plan: Plan, paper: Paper) -> Image.Image:
    """Squared paper that shows through the rock."""
    squared = Image.new("RGB", paper.size, _FLOOR)
    pen = ImageDraw.Draw(squared)
    for x, y in grid.water:
        pen.rectangle((paper.at(x, y), paper.at(x + 1, y + 1)), _WATER)
    for at in range(0, max(paper.size), paper.square):
        pen.line((at, 0, at, paper.size[1]), _LINES)
        pen.line((0, at, paper.size[0], at), _LINES)
    dug = Image.new("1", paper.size)
    pen = ImageDraw.Draw(dug)
    for shape in plan.shapes:
        pen.polygon(shape.outline, 1)
    for x, y in grid.doorways:
        pen.rectangle((paper.at(x, y), paper.at(x + 1, y + 1)), 1)
    for chamber in grid.chambers:
        if chamber.corners:
            entries = [
                (x, y)
                for x, y in chamber.squares
                if any((x + across, y + down) in grid.doorways for across, down in STEPS)
            ]
            for left, top, right, bottom in surveying.necks(chamber, entries):
                pen.rectangle((paper.at(left, top), paper.at(right, bottom)), 1)
    return Image.composite(squared, Image.new("RGB", paper.size, _ROCK), dug)


def _box(
    paper: Paper,
    square: Square,
    step: Square,
    along: tuple[float, float],
    side: tuple[float, float],
) -> tuple[Point, Point]:
    """A part of a square: from and to along the step, and from and to across it."""
    (left, right), (top, bottom) = (along, side) if step[0] else (side, along)
    x, y = square
    return paper.at(x + left, y + top), paper.at(x + right, y + bottom)


def _stairs(pen: ImageDraw.ImageDraw, paper: Paper, square: Square, step: Square) -> None:
    """The treads narrow in the direction of the step."""
    for tread in range(1, 5):
        along = tread / 5 if sum(step) > 0 else 1 - tread / 5
        pen.line(_box(paper, square, step, (along, along), (tread / 12, 1 - tread / 12)), _INK, 2)


def _doorway(pen: ImageDraw.ImageDraw, paper: Paper, square: Square, doorway: Doorway) -> None:
    step, look = doorway
    if look == "stairs":
        _stairs(pen, paper, square, step)
    elif look in _SIGNS:
        pen.rectangle(
            _box(paper, square, step, (0.15, 0.85), (0, 1)), _ROCK if look == "secret" else _INK
        )
    elif look != "open":
        for post in ((0, 0.15), (0.85, 1)):
            pen.rectangle(_box(paper, square, step, (0.35, 0.65), post), _INK)
    if look == "door":
        pen.rectangle(_box(paper, square, step, (0.3, 0.7), (0.15, 0.85)), _FLOOR, _INK, 2)
    elif look == "bars":
        for bar in (0.25, 0.45, 0.65):
            pen.ellipse(_box(paper, square, step, (0.44, 0.56), (bar, bar + 0.12)), _INK)
