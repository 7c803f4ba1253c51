"""A map for an adventure of any size: its rooms on a grid, joined one after the other."""

import math
from io import BytesIO

from PIL import Image

from adventures.importing.records import AdventureRecord, PictureRecord
from adventures.maps import floors
from adventures.models import Adventure
from rules.maps import drafting
from rules.maps.plans import Plan, rectangle

_CELL = 160


def with_map(record: AdventureRecord) -> AdventureRecord:
    across = math.ceil(math.sqrt(len(record.rooms)))
    side, plan, middles = across * _CELL, Plan(), list[tuple[int, int]]()
    for at in range(len(record.rooms)):
        row, column = divmod(at, across)
        column = across - 1 - column if row % 2 else column
        x, y = column * _CELL + _CELL // 2, row * _CELL + _CELL // 2
        wide, deep = 30 + at * 7 % 31, 30 + at * 11 % 29
        plan = drafting.with_shape(plan, rectangle(x - wide, y - deep, x + wide, y + deep))
        for ax, ay in middles[-1:]:
            box = min(ax, x) - 10, min(ay, y) - 10, max(ax, x) + 10, max(ay, y) + 10
            dx, dy = (35, 0) if ay == y else (0, 35)
            outline = rectangle(box[0] + dx, box[1] + dy, box[2] - dx, box[3] - dy)
            plan = drafting.with_shape(plan, outline, corridor=True)
        middles.append((x, y))
    Image.new("RGB", (side, side), "white").save(file := BytesIO(), "WEBP")
    pins = {r.key: (x / side, y / side) for r, (x, y) in zip(record.rooms, middles, strict=True)}
    picture = PictureRecord("Map", file.getvalue(), plan)
    for at in range(len(record.sections)):
        record = record.with_map(at, picture, pins)
    return record


def explore_all_but(adventure: Adventure, room: int) -> None:
    """Turns the players' map on. Only that room and its corridors are unseen."""
    chart = floors.read(adventure.pictures.get().pk)
    shape = chart.shape_of(adventure.rooms[room].pin)
    assert shape
    unseen = {side for door in chart.plan.doors_of(shape.id) for side in door.joins}
    seen = tuple(known.id for known in chart.plan.shapes if known.id not in unseen)
    floors.change_known(chart, on=True, seen=seen)
