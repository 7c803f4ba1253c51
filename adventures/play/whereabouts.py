"""Where the party is, read in one query: every turn and every sheet asks."""

from typing import Any, NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery

from adventures.models import Expedition, KeyedRoom, OnShow, players_name, room_name
from adventures.places import nearest_table
from adventures.room import Pin
from campaigns.models import Campaign
from rules.exploring import places
from rules.exploring.lights import Light
from rules.exploring.meetings import Meeting
from rules.exploring.pace import Chance, Pace
from web.speed import built_once


@built_once
def _stored(campaign_id: int) -> QuerySet[Expedition, Any]:
    starts = KeyedRoom.objects.filter(
        section=OuterRef("room__section"),
        position__lte=OuterRef("room__position"),
        place__isnull=False,
    ).order_by("-position")
    return Expedition.objects.filter(campaign=campaign_id).values_list(
        *("pk", "began", "lights", "meeting", "shown", "alone", "room_id"),
        *("room__key", "room__title", "room__number", "room__shown_title"),
        *("room__section__adventure__title", "room__section__adventure__numbers"),
        *("room__section__wandering_id", "room__section__wandering__printed_chance"),
        *("room__section__map_id", "room__pin"),
        *("journey", "room__section__title", "room__section__kind", "room__section__position"),
        *("room__section__adventure_id", "room__section__wandering__section__position"),
        "came_from_id",
        Subquery(starts.values("place")[:1]),
    )


class Whereabouts(NamedTuple):
    pk: int | None = None
    # The clock time at which the party went in, or None while it is outside.
    began: int | None = None
    lights: tuple[Light, ...] = ()
    meeting: Meeting | None = None
    shown: OnShow | None = None
    alone: bool = False
    # The last room entered, with its name for the GM and for players.
    room_id: int | None = None
    room: str = ""
    known_as: str = ""
    adventure: str = ""
    pace: Pace = Pace()
    table_id: int | None = None
    # None where nothing wanders.
    chance: Chance | None = None
    map_id: int | None = None
    pin: Pin | None = None
    kind: places.Kind = "dungeon"
    adventure_id: int = 0
    # On the road the party is inside the adventure, and in none of its rooms.
    journey: places.Journey | None = None
    came_from_id: int | None = None

    @property
    def last_room_id(self) -> int | None:
        """The last that was really entered, since on the road `room_id` is where it is bound."""
        return self.came_from_id if self.journey else self.room_id

    @property
    def inside(self) -> bool:
        return self.began is not None

    @property
    def here(self) -> int | None:
        return self.room_id if self.inside and not self.journey else None

    @property
    def in_town(self) -> bool:
        return self.inside and self.kind == "town"

    @property
    def needs_light(self) -> bool:
        return self.inside and self.kind == "dungeon"

    @property
    def step(self) -> tuple[str, int]:
        """What Space passes: its name, and its length in turns."""
        return places.STEPS[self.kind if self.inside else "dungeon"]

    @property
    def checks_from(self) -> int:
        return places.NOON if self.kind == "wilds" else self.began or 0


def of(campaign: Campaign) -> Whereabouts:
    found = _stored(campaign.pk) if campaign.has_adventure else []
    if not found:
        return Whereabouts()
    pk, began, lights, meeting, shown, alone, room_id, key, title, *rest = found[0]
    number, shown_title, adventure, pace, table_id, printed, map_id, pin = rest[:8]
    journey, heading, chosen, position, adventure_id, table_at, came_from, start = rest[8:]
    if room_id is None:
        return Whereabouts(pk, shown=shown, alone=alone)
    of_section = places.kind_of(heading, chosen)
    kind = "wilds" if journey else start.kind if start else of_section
    if kind == "town":
        # Nothing wanders there, unless its own table prints a chance.
        table_id = table_id if printed and (of_section, table_at) == (kind, position) else None
    elif kind != of_section or (kind == "wilds" and not table_id):
        table_id, printed = nearest_table(adventure_id, position, kind)
    chance = pace.chance(printed, wilds=kind == "wilds")
    return Whereabouts(
        pk,
        began,
        lights,
        meeting,
        shown,
        alone,
        room_id,
        "the wilds" if journey else room_name(key, title),
        "the wilds" if journey else players_name(number, shown_title, kind),
        adventure,
        pace,
        table_id,
        chance if table_id and chance.turns else None,
        None if journey else map_id,
        pin,
        kind,
        adventure_id,
        journey,
        came_from,
    )


def change(campaign: Campaign, **columns: Any) -> None:
    if not Expedition.objects.filter(campaign=campaign).update(**columns):
        Expedition.objects.create(campaign=campaign, **columns)
