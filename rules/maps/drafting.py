"""Changing a plan: drawing shapes and doors, and joining what touches."""

import math
from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from rules.errors import Illegal
from rules.maps.plans import Door, DoorKind, Outline, Plan, Point, Shape

# Shapes this many pixels apart still touch, since a hand is not exact.
_REACH = 4
# How many points of a corridor's outline are tried against its neighbours.
_SAMPLES = 600


def with_shape(
    plan: Plan,
    outline: Outline,
    *,
    corridor: bool = False,
    joined_by: DoorKind = "open",
    instead_of: Shape | None = None,
) -> Plan:
    """Joined to what it touches, but two rooms only share a wall. A secret door stays secret."""
    shape = Shape(instead_of.id if instead_of else plan.next_id, outline, corridor)
    if shape.area < _REACH**2:
        raise Illegal("That is too small for a shape. Drag from one corner to the other.")
    others = [other for other in plan.shapes if other.id != shape.id]
    left_behind = [
        door
        for door in plan.doors_of(shape.id)
        if _distance(shape, *middle(door)) > math.dist(*door.sill)
    ]
    doors = [door for door in plan.doors if door not in left_behind]
    joined = {side for door in doors if shape.id in door.joins for side in door.joins}
    kinds = {side: door.kind for door in left_behind for side in door.joins}
    next_id = max(plan.next_id, shape.id + 1)
    for other in others:
        if other.id not in joined and (corridor or other.corridor):
            for sill in _openings(shape, other) if corridor else _openings(other, shape):
                kind = kinds.get(other.id, joined_by)
                doors.append(Door(next_id, sill, (shape.id, other.id), kind))
                next_id += 1
    return Plan((*others, shape), tuple(doors))


def with_door(plan: Plan, sill: tuple[Point, Point], kind: DoorKind) -> Plan:
    """A door that is there already changes its kind."""
    (ax, ay), (bx, by) = sill
    x, y, width = (ax + bx) / 2, (ay + by) / 2, math.dist(*sill)
    near = min(plan.doors, key=lambda door: math.dist(middle(door), (x, y)), default=None)
    if near and math.dist(middle(near), (x, y)) <= math.dist(*near.sill) / 2:
        changed = replace(near, kind=kind)
        return replace(plan, doors=tuple(changed if door is near else door for door in plan.doors))
    sides = []
    for sign in (1, -1):
        steps = (sign * share for share in (0.25, 0.5, 1))
        beside = (plan.shape_at(x + step * (ay - by), y + step * (bx - ax)) for step in steps)
        sides += [shape.id for shape in beside if shape][:1]
    if width < _REACH or not sides:
        raise Illegal("Drag a door along a shape's wall, from one doorpost to the other.")
    door = Door(plan.next_id, sill, tuple(dict.fromkeys(sides)), kind)
    return replace(plan, doors=(*plan.doors, door))


def without(plan: Plan, part: int) -> Plan:
    """A shape takes its doors with it."""
    return Plan(
        tuple(shape for shape in plan.shapes if shape.id != part),
        tuple(door for door in plan.doors if part not in (door.id, *door.joins)),
    )


def middle(door: Door) -> tuple[float, float]:
    (ax, ay), (bx, by) = door.sill
    return (ax + bx) / 2, (ay + by) / 2


def inside(shape: Shape) -> tuple[float, float]:
    """A point well within it, even if it is bent."""
    left, top, right, bottom = shape.bounds
    shares = [0.5, *(step / 10 for step in range(1, 10))]
    tried = [(left + (right - left) * a, top + (bottom - top) * b) for a in shares for b in shares]
    return max(tried, key=lambda at: (shape.holds(*at), round(_distance(shape, *at))))


def _distance(shape: Shape, x: float, y: float) -> float:
    """To its outline."""

    def to_side(a: Point, b: Point) -> float:
        across, down = b[0] - a[0], b[1] - a[1]
        along = ((x - a[0]) * across + (y - a[1]) * down) / (across**2 + down**2 or 1)
        along = min(1, max(0, along))
        return math.dist((x, y), (a[0] + along * across, a[1] + along * down))

    return min(to_side(a, b) for a, b in shape.sides)


def _openings(corridor: Shape, other: Shape) -> Iterator[tuple[Point, Point]]:
    """Where each run of the corridor's outline that touches the other shape begins and ends."""
    left, top, right, bottom = other.bounds
    left, top, right, bottom = left - _REACH, top - _REACH, right + _REACH, bottom + _REACH
    own = corridor.bounds
    if own[0] > right or own[1] > bottom or own[2] < left or own[3] < top:
        return

    def touches(x: int, y: int) -> bool:
        near = left <= x <= right and top <= y <= bottom
        return near and (other.holds(x, y) or _distance(other, x, y) <= _REACH)

    length = sum(math.dist(a, b) for a, b in corridor.sides)
    walk = [(at, touches(*at)) for at in _along(corridor, max(1, length / _SAMPLES))]
    # Beginning at a point that does not touch, no run is cut in two.
    first = next((place for place, (_, touching) in enumerate(walk) if not touching), 0)
    # One that is wider than this is only a corridor running beside a wall.
    widest = 8 * corridor.area / length
    for touching, run in groupby(walk[first:] + walk[:first], lambda step: step[1]):
        points = [at for at, _ in run]
        if touching and 3 * _REACH < math.dist(points[0], points[-1]) <= widest:
            yield points[0], points[-1]


def _along(shape: Shape, step: float) -> Iterator[Point]:
    for (ax, ay), (bx, by) in shape.sides:
        count = math.ceil(math.dist((ax, ay), (bx, by)) / step)
        for at in range(count):
            yield round(ax + (bx - ax) * at / count), round(ay + (by - ay) * at / count)
