"""The GM's map, as `static/gm-map.js` draws it. Someone playing alone gets the players'."""

import math
from collections import Counter
from typing import Any, NamedTuple

from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet

from adventures.maps.floors import Map
from adventures.models import KeyedRoom
from rules.maps import drafting, players_view, ways
from web.speed import built_once

# A map with only a few rooms pinned so far must not be shown whole.
_FEWEST_PINS = 10
# Pins this near count as neighbours, in the distance that evenly spread pins would have.
_NEXT_DOOR = 1.4


class Marker(NamedTuple):
    pk: int
    key: str
    x: int
    y: int
    # "", "visited" or "cleared".
    state: str


@built_once
def _pinned(picture_id: int) -> QuerySet[KeyedRoom, Any]:
    cleared = Q(encounter__monsters=[], encounter__stocked__isnull=False)
    rooms = KeyedRoom.objects.filter(section__map=picture_id, pin__isnull=False).order_by()
    return rooms.values_list(
        "pk", "key", "pin", "visited", ExpressionWrapper(cleared, BooleanField())
    )


def _markers(chart: Map) -> list[Marker]:
    return [
        Marker(
            pk,
            key,
            round(x * chart.width),
            round(y * chart.height),
            "" if not visited else "cleared" if cleared else "visited",
        )
        for pk, key, (x, y), visited, cleared in _pinned(chart.picture_id)
    ]


def whole(chart: Map, has_plan: str) -> dict[str, Any]:
    """The plan is left out if the page has the one with that digest."""
    sent: dict[str, Any] = {
        "size": (chart.width, chart.height),
        "windows": [(0, 0, chart.width, chart.height)],
        "pins": _markers(chart),
        "seen": chart.seen,
        "on": chart.on,
        "digest": chart.digest,
    }
    if has_plan != chart.digest:
        shapes = sorted(chart.plan.shapes, key=lambda shape: -shape.area)
        sent["plan"] = {"shapes": shapes, "doors": chart.plan.doors}
    return sent


def explored(chart: Map) -> dict[str, Any]:
    markers = [marker if marker.state else marker._replace(key="?") for marker in _markers(chart)]
    shown = _by_plan(chart, markers) if chart.plan.shapes else _as_printed(chart, markers)
    return {"size": (chart.width, chart.height), "windows": [], "digest": ""} | shown


def _by_plan(chart: Map, markers: list[Marker]) -> dict[str, Any]:
    """A room that an exit leads to has its pin at that exit, so that it can be entered."""
    exits, pins, crowd = ways.ways_on(chart.plan, set(chart.seen)), [], Counter[int]()
    for marker in markers:
        shape = chart.plan.shape_at(marker.x, marker.y)
        if marker.state or (shape and shape.id in chart.seen):
            pins.append(marker)
        elif shape and (door := exits.get(shape.id)):
            x, y = drafting.middle(door)
            aside = crowd[door.id] * math.dist(*door.sill)
            crowd[door.id] += 1
            pins.append(marker._replace(x=round(x + aside), y=round(y)))
    return {"pins": pins, "pieces": players_view.pieces(chart.plan, chart.seen, (0, 0))}


def _as_printed(chart: Map, markers: list[Marker]) -> dict[str, Any]:
    """With no shapes: the surroundings of the entered rooms, and the pins next to them."""
    side = round(math.sqrt(chart.width * chart.height / max(len(markers), _FEWEST_PINS)))
    entered = [(marker.x, marker.y) for marker in markers if marker.state]
    return {
        "pins": [
            marker
            for marker in markers
            if any(math.dist((marker.x, marker.y), at) <= side * _NEXT_DOOR for at in entered)
        ],
        "windows": [(x - side // 2, y - side // 2, side, side) for x, y in entered],
    }
