"""A map's floor plan: the shapes of its rooms and corridors, and the doors that join them.

Points are pixels of the map's picture. A room's shape is the one that holds its pin, so nothing
here names a room.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules import limits
from rules.fight.validation import require

Pixel = Annotated[int, Meta(ge=0, le=100_000)]
Point = tuple[Pixel, Pixel]
# The shapes and doors of a plan are numbered together, from 1.
Id = Annotated[int, Meta(ge=1, le=2**31)]
Outline = Annotated[tuple[Point, ...], Meta(min_length=3, max_length=limits.SHAPE_CORNERS)]
DoorKind = Literal["open", "door", "secret"]


def rectangle(left: int, top: int, right: int, bottom: int) -> Outline:
    return (left, top), (right, top), (right, bottom), (left, bottom)


class Shape(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A room, or a stretch of corridor that is seen all at once."""

    id: Id
    outline: Outline
    corridor: bool = False

    @property
    def sides(self) -> Iterator[tuple[Point, Point]]:
        return zip(self.outline, self.outline[1:] + self.outline[:1], strict=True)

    @property
    def bounds(self) -> tuple[int, int, int, int]:
        """Left, top, right and bottom."""
        across, down = zip(*self.outline, strict=True)
        return min(across), min(down), max(across), max(down)

    @property
    def area(self) -> float:
        return abs(sum(ax * by - bx * ay for (ax, ay), (bx, by) in self.sides)) / 2

    def holds(self, x: float, y: float) -> bool:
        crossed = sum(
            (ay > y) != (by > y) and x < ax + (bx - ax) * (y - ay) / (by - ay)
            for (ax, ay), (bx, by) in self.sides
        )
        return crossed % 2 == 1


class Door(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A way out of a shape. An "open" one is only a gap in the wall."""

    id: Id
    # From one doorpost to the other.
    sill: tuple[Point, Point]
    # The shapes on its two sides, or the only one if it leads off the plan.
    joins: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=2)]
    kind: DoorKind = "open"


class Plan(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, dict=True):
    shapes: Annotated[tuple[Shape, ...], Meta(max_length=limits.MAP_SHAPES)] = ()
    doors: Annotated[tuple[Door, ...], Meta(max_length=limits.MAP_DOORS)] = ()

    @cached_property
    def parts(self) -> dict[int, Shape | Door]:
        both: Iterable[Shape | Door] = (*self.shapes, *self.doors)
        return {part.id: part for part in both}

    @property
    def next_id(self) -> int:
        return max(self.parts, default=0) + 1

    @cached_property
    def _doors(self) -> dict[int, list[Door]]:
        found = defaultdict(list)
        for door in self.doors:
            for side in door.joins:
                found[side].append(door)
        return dict(found)

    def doors_of(self, shape_id: int) -> list[Door]:
        return self._doors.get(shape_id, [])

    @cached_property
    def _smallest_first(self) -> list[tuple[int, int, int, int, Shape]]:
        return [(*shape.bounds, shape) for shape in sorted(self.shapes, key=lambda s: s.area)]

    def shape_at(self, x: float, y: float) -> Shape | None:
        """The smallest that holds the point, since a vault may stand inside a hall."""
        for left, top, right, bottom, shape in self._smallest_first:
            if left <= x <= right and top <= y <= bottom and shape.holds(x, y):
                return shape
        return None


def check(plan: Plan) -> None:
    """What the types cannot say, and the limits of a plan that was not decoded."""
    require(
        len(plan.shapes) <= limits.MAP_SHAPES and len(plan.doors) <= limits.MAP_DOORS,
        f"A map has at most {limits.MAP_SHAPES:,} shapes and {limits.MAP_DOORS:,} doors.",
    )
    require(
        all(3 <= len(shape.outline) <= limits.SHAPE_CORNERS for shape in plan.shapes),
        f"A shape has from 3 to {limits.SHAPE_CORNERS} corners.",
    )
    require(
        len(plan.parts) == len(plan.shapes) + len(plan.doors),
        "Each shape and door of a map needs an id of its own.",
    )
    for door in plan.doors:
        require(
            all(isinstance(plan.parts.get(side), Shape) for side in door.joins)
            and len(set(door.joins)) == len(door.joins),
            "A door leads to a shape that is missing.",
        )
        require(door.sill[0] != door.sill[1], "A door has no width.")
