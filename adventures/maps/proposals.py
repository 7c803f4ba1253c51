"""Pins and shapes that are proposed for a printed map, to save the GM drawing them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from io import BytesIO

from PIL import Image

from adventures.limits import SHAPES_PROPOSED
from adventures.maps import drawing, floors
from adventures.models import KeyedRoom, Picture, Section
from adventures.room import Pin, Room
from readers import flooding
from readers.modules.printed import Box, Label
from rules.maps.plans import Plan, Shape
from web.pacing import give_way

WHOLE_PAGE = Box(0, 0, 1, 1)


def keys_on(labels: Iterable[Label], cut: Box = WHOLE_PAGE) -> dict[str, Pin]:
    """Where each key is on that part of its page. One that stands there twice is left out."""
    found: list[tuple[str, Pin]] = []
    for label in labels:
        box, words = label.box, label.text.split()
        for at, word in enumerate(words):
            x = box.left + (box.right - box.left) * (at + 0.5) / len(words)
            y = (box.top + box.bottom) / 2
            if cut.left < x < cut.right and cut.top < y < cut.bottom:
                across, down = cut.right - cut.left, cut.bottom - cut.top
                found.append((_bare(word), ((x - cut.left) / across, (y - cut.top) / down)))
    times = Counter(key for key, _ in found)
    return {key: pin for key, pin in found if times[key] == 1}


def _bare(key: str) -> str:
    return key.strip("().").casefold()


def pins_for(rooms: Iterable[Room | KeyedRoom], keys: Mapping[str, Pin]) -> dict[str, Pin]:
    """By the rooms' own keys. Room B3 may be a plain 3 on its map."""
    pins = {}
    for room in rooms:
        names = [_bare(key) for key in (room.key, *room.also) if key]
        names += [name[1:] for name in names if name[:1].isalpha() and name[1:2].isdecimal()]
        if pin := next((keys[name] for name in names if name in keys), None):
            pins[room.key] = pin
    times = Counter(pins.values())
    return {key: pin for key, pin in pins.items() if times[pin] == 1}


def _grey(webp: bytes | memoryview) -> Image.Image:
    with Image.open(BytesIO(webp), formats=["WEBP"]) as picture:
        return picture.convert("L")


def plan_for(webp: bytes, pins: Sequence[Pin]) -> Plan:
    """A shape for each pin. Nothing joins them."""
    if not pins:
        return Plan()
    grey = _grey(webp)
    spots = [(x * grey.width, y * grey.height) for x, y in pins]
    shapes: list[Shape] = []
    for spot in spots[:SHAPES_PROPOSED]:
        give_way()
        others = [other for other in spots if other != spot]
        shapes.append(Shape(len(shapes) + 1, flooding.outline_at(grey, spot, others)))
    return Plan(tuple(shapes))


def apply(section: Section, picture: Picture, pins: Mapping[str, Pin], plan: Plan) -> None:
    """To a picture that has just become the section's map."""
    for room in section.rooms.filter(key__in=pins):
        room.pin = pins[room.key]
        room.save(update_fields=["pin"])
    if plan.shapes:
        floors.store(picture, plan)


def pin(room: KeyedRoom, place: Pin | None) -> str:
    """A pin outside every shape gets one. Returns what the GM should be told, if anything."""
    drawing.pin(room, place)
    picture = room.section.map
    if not (place and picture):
        return ""
    chart = floors.read(picture.pk)
    if chart.shape_of(place):
        return ""
    pinned = KeyedRoom.objects.filter(section__map=picture, pin__isnull=False).exclude(pk=room.pk)
    others = [chart.pixel(other) for other in pinned.values_list("pin", flat=True) if other]
    drawing.add_proposed(
        picture, room, flooding.outline_at(_grey(picture.data), chart.pixel(place), others)
    )
    if not chart.on:
        return ""
    floors.change_known(floors.read(picture.pk), on=False)
    return f"The players' map is off until you have seen the shape of {room} in its preview."
