"""What players see of a plan. Whatever is sent to a phone or the display passes through here.

It has no ids, and is measured from the first shape seen, so it tells nothing of the map's size.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from rules.maps.plans import Door, Plan, Point, Shape

# A kind, then the steps from point to point. The first is from where the piece before began.
Piece = tuple[str | int, ...]


def origin(plan: Plan, seen: Sequence[int]) -> Point:
    shapes = (part for part in map(plan.parts.get, seen) if isinstance(part, Shape))
    return next((shape.outline[0] for shape in shapes), (0, 0))


def pieces(plan: Plan, seen: Sequence[int], start: Point) -> tuple[Piece, ...]:
    """In the order seen, so that what is seen next is added at the end."""
    made = []
    for part in _visible(plan, seen):
        if isinstance(part, Door):
            made.append(_piece(part.kind, part.sill, start))
            start = part.sill[0]
        else:
            made.append(_piece("corridor" if part.corridor else "room", part.outline, start))
            start = part.outline[0]
    return tuple(made)


def columns(sent: Sequence[Piece]) -> dict[str, list[list[str | int]]]:
    """For each kind, the pieces' first numbers, their second and so on, which compress well."""
    made: dict[str, list[list[str | int]]] = {}
    for kind, *numbers in sent:
        own = made.setdefault(str(kind), [])
        own += [[] for _ in numbers[len(own) :]]
        for column, number in zip(own, numbers, strict=False):
            column.append(number)
    return made


def _visible(plan: Plan, seen: Sequence[int]) -> Iterator[Shape | Door]:
    known, drawn = set(seen), set[int]()
    for part in map(plan.parts.get, seen):
        if isinstance(part, Shape):
            yield part
            for door in sorted(plan.doors_of(part.id), key=lambda door: door.sill):
                if door.kind != "secret" and door.id not in drawn:
                    drawn.add(door.id)
                    yield door
        elif part and part.kind == "secret" and known.intersection(part.joins):
            yield part


def _piece(kind: str, points: Sequence[Point], start: Point) -> Piece:
    steps = pairwise((start, *points))
    return kind, *(step for (ax, ay), (bx, by) in steps for step in (bx - ax, by - ay))
