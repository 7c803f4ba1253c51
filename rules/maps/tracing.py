"""The outline of a patch of squares or pixels."""

import math
from collections.abc import Container, Sequence

from rules import limits
from rules.maps.plans import Point


def corners(patch: Container[Point], first: Point) -> list[Point]:
    """Clockwise round the outside, so holes are ignored. `first` is the patch's least point."""
    found, (x, y), (across, down) = [first], first, (1, 0)
    while True:
        x, y = x + across, y + down
        if (x, y) == first:
            return found
        left = x + (across + down - 1) // 2, y + (down - across - 1) // 2
        right = x + (across - down - 1) // 2, y + (down + across - 1) // 2
        if right not in patch:
            across, down = -down, across
        elif left in patch:
            across, down = down, -across
        else:
            continue
        found.append((x, y))


def simplified(outline: Sequence[Point], slack: float) -> list[Point]:
    """Without corners that stand out by less than `slack`, and with no more than a shape has."""
    far = max(range(len(outline)), key=lambda at: math.dist(outline[0], outline[at]))
    ring, kept = [*outline, outline[0]], {0, far}
    waiting = [(0, far), (far, len(outline))]
    while waiting:
        start, end = waiting.pop()
        (ax, ay), (bx, by) = ring[start], ring[end]
        offsets = (
            (abs((bx - ax) * (y - ay) - (by - ay) * (x - ax)), at)
            for at, (x, y) in enumerate(ring[start + 1 : end], start + 1)
        )
        offset, at = max(offsets, default=(0, 0))
        if offset > slack * math.dist(ring[start], ring[end]):
            kept.add(at)
            waiting += (start, at), (at, end)
    if len(kept) > limits.SHAPE_CORNERS:
        return simplified(outline, 2 * slack + 1)
    return [ring[at] for at in sorted(kept)] if len(kept) > 2 else list(outline[:4])
