"""Pinning rooms on a map, and drawing its shapes and doors."""

import math

from adventures.maps import floors
from adventures.models import KeyedRoom, Picture
from adventures.room import Pin
from campaigns.history import steps
from rules.errors import Illegal
from rules.maps import drafting
from rules.maps.plans import Door, DoorKind, Outline, Plan, Point, Shape


def pin(room: KeyedRoom, place: Pin | None) -> None:
    steps.label(f"Pinning {room}" if place else f"Taking the pin off {room}")
    room.pin = place
    room.save(update_fields=["pin"])


def _pinned(picture: Picture) -> list[KeyedRoom]:
    rooms = KeyedRoom.objects.filter(section__map=picture, pin__isnull=False)
    return list(rooms.only("key", "title", "pin", "visited"))


def add_room(picture: Picture, outline: Outline, otherwise: KeyedRoom | None = None) -> None:
    """The shape of the room whose pin it holds, in place of any that it had.

    If it holds no pin it is for the room `otherwise`, which is pinned in it.
    """
    chart, drawn = floors.read(picture.pk), Shape(1, outline)
    rooms = {room: chart.pixel(room.pin) for room in _pinned(picture) if room.pin}
    held = [room for room, at in rooms.items() if drawn.holds(*at)]
    x, y = drafting.inside(drawn)
    room = min(held, key=lambda room: math.dist(rooms[room], (x, y)), default=otherwise)
    if room is None or (not held and chart.shape_of(room.pin)):
        raise Illegal("Drag round a room's pin, or first open a room that has no shape.")
    steps.label(f"Drawing {room}")
    old = chart.shape_of(room.pin)
    others = (chart.shape_of(other.pin) for other in rooms if other not in held)
    shared = old and (old.corridor or old in others)
    plan = drafting.with_shape(chart.plan, outline, instead_of=None if shared else old)
    if not held:
        pin(room, (x / chart.width, y / chart.height))
    _store(picture, chart, plan, (plan.shapes[-1].id,) if room.visited else ())


def add_proposed(picture: Picture, room: KeyedRoom, outline: Outline) -> None:
    """As a part of pinning the room."""
    chart = floors.read(picture.pk)
    plan = drafting.with_shape(chart.plan, outline)
    _store(picture, chart, plan, (plan.shapes[-1].id,) if room.visited else ())


def add_corridor(picture: Picture, outline: Outline, joined_by: DoorKind) -> None:
    chart = floors.read(picture.pk)
    steps.label("Drawing a corridor")
    plan = drafting.with_shape(chart.plan, outline, corridor=True, joined_by=joined_by)
    _store(picture, chart, plan)


def add_door(picture: Picture, sill: tuple[Point, Point], kind: DoorKind) -> None:
    chart = floors.read(picture.pk)
    steps.label("Drawing a door")
    _store(picture, chart, drafting.with_door(chart.plan, sill, kind))


def erase(picture: Picture, chart: floors.Map, part: int) -> None:
    steps.label(f"Erasing a {'door' if isinstance(chart.plan.parts[part], Door) else 'shape'}")
    _store(picture, chart, drafting.without(chart.plan, part))


def _store(picture: Picture, chart: floors.Map, plan: Plan, shown: tuple[int, ...] = ()) -> None:
    floors.store(picture, plan)
    # An id that is used again must not count as seen.
    kept = (part for part in chart.seen if part in plan.parts and part in chart.plan.parts)
    if (seen := tuple(dict.fromkeys((*kept, *shown)))) != chart.seen:
        floors.change_known(chart, seen=seen)
