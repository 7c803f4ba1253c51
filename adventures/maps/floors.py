"""A map's floor plan, as it is stored."""

from hashlib import blake2b

import msgspec

from adventures.models import FloorPlan, Picture
from adventures.room import Pin
from rules.maps import plans
from rules.maps.plans import Plan, Shape


def digest(plan: Plan) -> str:
    return blake2b(msgspec.json.encode(plan), digest_size=16).hexdigest()


def of(picture: Picture) -> Plan:
    stored = FloorPlan.objects.filter(picture=picture).values_list("plan", flat=True)
    return stored.first() or Plan()


def store(picture: Picture, plan: Plan) -> None:
    plans.check(plan)
    columns = {"plan": plan, "digest": digest(plan)}
    if not FloorPlan.objects.filter(picture=picture).update(**columns):
        FloorPlan.objects.create(picture=picture, **columns)


def shape_of(plan: Plan, pin: Pin | None, width: int, height: int) -> Shape | None:
    return plan.shape_at(pin[0] * width, pin[1] * height) if pin else None
