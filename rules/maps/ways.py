"""What the party sees of a plan by going from one room to another."""

from collections import deque
from collections.abc import Callable, Collection, Iterator
from itertools import pairwise

from rules.maps.plans import Door, Plan, Shape

_Test = Callable[[int], bool]


class _Network:
    """The shapes as they are joined by the doors that may be used."""

    def __init__(self, plan: Plan, found: Collection[int] | None) -> None:
        """`found` holds the secret doors that may be used. With None, all may."""
        self.plan, self.found = plan, found

    def exits(self, shape: int) -> Iterator[tuple[Door, int]]:
        for door in self.plan.doors_of(shape):
            if door.kind != "secret" or self.found is None or door.id in self.found:
                yield from ((door, side) for side in door.joins if side != shape)

    def way(self, start: int, is_end: _Test, may_pass: _Test) -> list[int]:
        """The shortest, with both its ends. Empty if there is none."""
        came_from, waiting = {start: start}, deque([start])
        while waiting:
            at = waiting.popleft()
            for _, beyond in self.exits(at):
                if beyond in came_from:
                    continue
                came_from[beyond] = at
                if is_end(beyond):
                    way = [beyond]
                    while way[-1] != start:
                        way.append(came_from[way[-1]])
                    return way[::-1]
                if may_pass(beyond):
                    waiting.append(beyond)
        return []

    def is_only(self, way: list[int], is_end: _Test, may_pass: _Test) -> bool:
        """Whether no side turning rejoins the way or reaches an end."""
        on_it = set(way)
        searched = set(way)
        for fork in way[:-1]:
            waiting = [fork]
            while waiting:
                at = waiting.pop()
                for _, beyond in self.exits(at):
                    if beyond in on_it and (at == fork or beyond == fork):
                        continue
                    if beyond in on_it or is_end(beyond):
                        return False
                    if beyond not in searched and may_pass(beyond):
                        searched.add(beyond)
                        waiting.append(beyond)
        return True


def is_corridor(plan: Plan, part: int) -> bool:
    shape = plan.parts[part]
    return isinstance(shape, Shape) and shape.corridor


def seen_on_move(plan: Plan, seen: Collection[int], start: int | None, goal: int) -> list[int]:
    """The shapes and secret doors that are newly seen, in order. A guess shows only the goal."""
    between = [] if start in (None, goal) else _between(plan, seen, start or 0, goal)
    return [part for part in (*between, goal) if part not in seen]


def _between(plan: Plan, seen: Collection[int], start: int, goal: int) -> list[int]:
    def corridor(part: int) -> bool:
        return is_corridor(plan, part)

    # Searched backwards, since the party may set out from anywhere that it knows.
    open_ways, at_start = _Network(plan, seen), start.__eq__
    if way := open_ways.way(goal, at_start, corridor):
        return way[-2:0:-1] if open_ways.is_only(way, at_start, corridor) else []
    if open_ways.way(goal, at_start, lambda part: part in seen or corridor(part)):
        way = [] if goal in seen else open_ways.way(goal, seen.__contains__, corridor)
        return way[-2:0:-1] if open_ways.is_only(way, seen.__contains__, corridor) else []
    # The GM may have skipped rooms, so a secret way counts only if the plan has no other at all.
    all_ways = _Network(plan, None)
    way = all_ways.way(goal, at_start, corridor)
    if not all_ways.is_only(way, at_start, plan.parts.__contains__):
        return []
    passed: list[int] = []
    for at, onward in pairwise(reversed(way)):
        if all(beyond != onward for _, beyond in open_ways.exits(at)):
            doors = [door.id for door, beyond in all_ways.exits(at) if beyond == onward]
            if len(doors) > 1:
                return []
            passed += doors
        passed.append(onward)
    return passed[:-1]


def seen_by_hand(plan: Plan, seen: Collection[int], part: int) -> list[int]:
    """A passage that only secret doors join to rooms, all of them seen, gives its doors away."""
    doors = plan.doors_of(part) if is_corridor(plan, part) else []
    between = len(doors) > 1 and all(
        door.kind == "secret" and any(side in seen for side in door.joins) for door in doors
    )
    return [part, *(door.id for door in doors if between and door.id not in seen)]


def ways_on(plan: Plan, seen: Collection[int]) -> dict[int, Door]:
    """The unseen rooms that open ways lead to, each with the exit that the party would take."""
    network = _Network(plan, seen)
    waiting = deque(way for part in seen for way in network.exits(part))
    reached: dict[int, Door] = {}
    while waiting:
        door, at = waiting.popleft()
        if at not in seen and at not in reached:
            reached[at] = door
            if is_corridor(plan, at):
                waiting += ((door, beyond) for _, beyond in network.exits(at))
    return reached
