"""A map's floor plan and what the party knows of it, as they are stored."""

from functools import lru_cache
from hashlib import blake2b
from typing import Any, NamedTuple

import msgspec
from django.db.models import QuerySet

from adventures.models import FloorPlan, Picture, PlayersMap
from adventures.room import Pin
from rules.maps import plans
from rules.maps.plans import Plan, Shape
from web.speed import built_once


def digest(value: object) -> str:
    return blake2b(msgspec.json.encode(value), digest_size=8).hexdigest()


class Map(NamedTuple):
    picture_id: int
    width: int
    height: int
    # Empty if it has no plan.
    digest: str
    plan: Plan
    # The row of what the party knows, once there is one.
    known_id: int | None
    on: bool
    seen: tuple[int, ...]

    def pixel(self, pin: Pin) -> tuple[float, float]:
        return pin[0] * self.width, pin[1] * self.height

    def shape_of(self, pin: Pin | None) -> Shape | None:
        return self.plan.shape_at(*self.pixel(pin)) if pin else None


@built_once
def _maps(picture_id: int) -> QuerySet[Picture, Any]:
    return Picture.objects.filter(pk=picture_id).values_list(
        *("width", "height", "floor_plan__digest"),
        *("players_map__pk", "players_map__on", "players_map__seen"),
    )


class _Redrawn(Exception):
    """The plan has changed since its digest was read."""


@lru_cache(maxsize=64)
def _plan(wanted: str, picture_id: int) -> Plan:
    """Read once, so that a move costs the same on any map."""
    stored = FloorPlan.objects.filter(picture=picture_id, digest=wanted)
    for plan in stored.values_list("plan", flat=True):
        return plan
    raise _Redrawn


def read(picture_id: int) -> Map:
    for width, height, drawn, known_id, on, seen in _maps(picture_id):
        try:
            plan = _plan(drawn, picture_id) if drawn else Plan()
        except _Redrawn:
            return read(picture_id)
        return Map(picture_id, width, height, drawn or "", plan, known_id, bool(on), seen or ())
    raise Picture.DoesNotExist


def of(picture: Picture) -> Plan:
    return read(picture.pk).plan


def store(picture: Picture, plan: Plan) -> None:
    plans.check(plan)
    columns = {"plan": plan, "digest": digest(plan)}
    if not FloorPlan.objects.filter(picture=picture).update(**columns):
        FloorPlan.objects.create(picture=picture, **columns)


def change_known(chart: Map, **columns: Any) -> None:
    if chart.known_id:
        PlayersMap.objects.filter(pk=chart.known_id).update(**columns)
    else:
        PlayersMap.objects.create(picture_id=chart.picture_id, **columns)
