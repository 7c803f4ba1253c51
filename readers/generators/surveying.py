"""A grid as a floor plan. A doorway's square is in no shape, so no wall betrays a secret door."""

import math
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from PIL import Image, ImageDraw

from readers.generators.grid import STEPS, Chamber, Grid, Look, Spot, Square, bounds, check_size
from rules import limits
from rules.errors import Malformed
from rules.limits import PICTURE_SIDE
from rules.maps import tracing
from rules.maps.plans import Door, DoorKind, Outline, Plan, Point, Shape

# In squares: the rock around the dungeon, the longest stretch of corridor, and a patch of cave.
_MARGIN, _STRETCH, _PATCH = 2, 60, 6
# In pixels of a square: at most, and where a round room is traced.
_LARGEST, _TRACED = 40, 12
_KINDS: dict[Look, DoorKind] = {
    "open": "open",
    "arch": "open",
    "stairs": "open",
    "secret": "secret",
}


class Paper(NamedTuple):
    """Where the squares fall on the picture."""

    left: int
    top: int
    square: int
    size: tuple[int, int]

    def at(self, x: float, y: float) -> Point:
        return round((x - self.left) * self.square), round((y - self.top) * self.square)


def paper_for(grid: Grid) -> Paper:
    floors = grid.passages.union(grid.doorways, *(chamber.squares for chamber in grid.chambers))
    left, top, right, bottom = bounds(floors)
    check_size(right - left, bottom - top)
    across, down = right - left + 2 * _MARGIN, bottom - top + 2 * _MARGIN
    square = min(_LARGEST, PICTURE_SIDE // max(across, down))
    return Paper(left - _MARGIN, top - _MARGIN, square, (across * square, down * square))


def plan_of(grid: Grid, paper: Paper) -> Plan:
    """Its first shapes are the chambers, in their order."""
    _check_count(len(grid.chambers), len(grid.doorways))
    stretches = islice(_stretches(grid), limits.MAP_SHAPES + 1)
    areas = [*grid.chambers, *(Chamber("", squares) for squares in stretches)]
    _check_count(len(areas), 0)
    owners = {square: number for number, area in enumerate(areas, 1) for square in area.squares}
    ways = [*_doorways(grid, owners), *_seams(grid, owners)]
    _check_count(len(areas), len(ways))
    shapes = tuple(
        Shape(number, _outline(area, grid, paper), corridor=not area.key)
        for number, area in enumerate(areas, 1)
    )
    doors = []
    for number, ((x, y), (across, down), joins, kind) in enumerate(ways, len(shapes) + 1):
        sill = paper.at(x - down / 2, y - across / 2), paper.at(x + down / 2, y + across / 2)
        doors.append(Door(number, sill, joins, kind))
    return Plan(shapes, tuple(doors))


def _check_count(shapes: int, doors: int) -> None:
    if shapes > limits.MAP_SHAPES or doors > limits.MAP_DOORS:
        raise Malformed(
            f"A map has at most {limits.MAP_SHAPES:,} shapes and {limits.MAP_DOORS:,} doors. "
            "Generate a smaller dungeon."
        )


def _beside(square: Square) -> Iterator[Square]:
    return ((square[0] + across, square[1] + down) for across, down in STEPS)


def _stretches(grid: Grid) -> Iterator[frozenset[Square]]:
    """Cut at junctions. A secret door makes none, or the cut would give it away."""
    ways = grid.passages | {at for at, way in grid.doorways.items() if way.look != "secret"}
    patches = {
        (x, y): (x // _PATCH, y // _PATCH)
        for x, y in grid.passages
        if sum(near in ways for near in _beside((x, y))) > 2
    }
    left = set(grid.passages)
    for first in sorted(grid.passages):
        stretch: set[Square] = set()
        waiting = deque([first])
        while waiting and len(stretch) < _STRETCH:
            if (at := waiting.popleft()) in left and patches.get(at) == patches.get(first):
                left.remove(at)
                stretch.add(at)
                waiting += _beside(at)
        if stretch:
            yield frozenset(stretch)


# Its middle, the step through it, the shapes that it joins, and its kind.
_Way = tuple[Spot, Square, tuple[int, ...], DoorKind]


def _doorways(grid: Grid, owners: dict[Square, int]) -> Iterator[_Way]:
    """Several in a row are one way, as hard to find as the hardest."""
    passed: set[Square] = set()
    for (x, y), (step, _) in sorted(grid.doorways.items()):
        across, down = abs(step[0]), abs(step[1])
        row, beyond = [], (x, y)
        while beyond in grid.doorways and beyond not in passed:
            passed.add(beyond)
            row.append(_KINDS.get(grid.doorways[beyond].look, "door"))
            beyond = beyond[0] + across, beyond[1] + down
        sides = (owners[at] for at in ((x - across, y - down), beyond) if at in owners)
        if row and (joins := tuple(dict.fromkeys(sides))):
            kind = max(row, key=("open", "door", "secret").index)
            yield (x + 0.5, y + 0.5), (across, down), joins, kind


def _seams(grid: Grid, owners: dict[Square, int]) -> Iterator[_Way]:
    """Where a stretch of corridor runs into another, or into a chamber with no doorway."""
    joined = set()
    for x, y in sorted(grid.passages):
        for across, down in STEPS:
            pair = owners[x, y], owners.get((x + across, y + down), owners[x, y])
            if pair[0] != pair[1] and frozenset(pair) not in joined:
                joined.add(frozenset(pair))
                yield (x + (1 + across) / 2, y + (1 + down) / 2), (across, down), pair, "open"


def _outline(area: Chamber, grid: Grid, paper: Paper) -> Outline:
    if not area.corners:
        around = tracing.corners(area.squares, min(area.squares))
        return tuple(paper.at(*corner) for corner in tracing.simplified(around, 0))
    entries = [
        square
        for square in area.squares
        for near in _beside(square)
        if near in grid.doorways and grid.doorways[near].look != "secret"
    ]
    bare = Shape(1, tuple(paper.at(*corner) for corner in area.corners))
    if all(bare.holds(*paper.at(x + a, y + b)) for x, y in entries for a, b in _NEAR_CORNERS):
        return bare.outline
    return tuple(paper.at(*corner) for corner in _with_necks(area, entries))


_NEAR_CORNERS = (0.15, 0.15), (0.85, 0.15), (0.15, 0.85), (0.85, 0.85)


def necks(area: Chamber, entries: list[Square]) -> Iterator[tuple[float, float, float, float]]:
    """The strips that lead from squares at the edge of a round room to its middle."""
    left, top, right, bottom = bounds(area.squares)
    middle = (left + right - 1) / 2, (top + bottom - 1) / 2
    for x, y in entries:
        bend = (x, middle[1]) if abs(y - middle[1]) > abs(x - middle[0]) else (middle[0], y)
        for (ax, ay), (bx, by) in (((x, y), bend), (bend, middle)):
            yield min(ax, bx), min(ay, by), max(ax, bx) + 1, max(ay, by) + 1


def _with_necks(area: Chamber, entries: list[Square]) -> list[Spot]:
    """A round room, with a passage to each doorway that its wall falls short of."""
    left, top, right, bottom = bounds(area.squares)
    fine = max(1, min(_TRACED, 200 // max(right - left, bottom - top)))
    mask = Image.new("L", ((right - left) * fine, (bottom - top) * fine))
    pen = ImageDraw.Draw(mask)
    pen.polygon([((x - left) * fine - 0.5, (y - top) * fine - 0.5) for x, y in area.corners], 1)
    for west, north, east, south in necks(area, entries):
        corner = math.floor((west - left) * fine), math.floor((north - top) * fine)
        mask.paste(1, (*corner, round((east - left) * fine), round((south - top) * fine)))
    floor = {divmod(at, mask.width)[::-1] for at, on in enumerate(mask.tobytes()) if on}
    around = tracing.simplified(tracing.corners(floor, min(floor)), 1)
    return [(left + x / fine, top + y / fine) for x, y in around]
