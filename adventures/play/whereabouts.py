"""Where the party is, read in one query: every turn and every sheet asks."""

from typing import Any, NamedTuple

from django.db.models import QuerySet

from adventures.models import Expedition, OnShow, players_name, room_name
from adventures.room import Pin
from campaigns.models import Campaign
from rules.exploring.lights import Light
from rules.exploring.meetings import Meeting
from rules.exploring.pace import Chance, Pace
from web.speed import built_once


@built_once
def _stored(campaign_id: int) -> QuerySet[Expedition, Any]:
    return Expedition.objects.filter(campaign=campaign_id).values_list(
        *("pk", "began", "lights", "meeting", "shown", "alone", "room_id"),
        *("room__key", "room__title", "room__number", "room__shown_title"),
        *("room__section__adventure__title", "room__section__adventure__numbers"),
        *("room__section__wandering_id", "room__section__wandering__printed_chance"),
        *("room__section__map_id", "room__pin"),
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

    @property
    def inside(self) -> bool:
        return self.began is not None

    @property
    def here(self) -> int | None:
        return self.room_id if self.inside else None


def of(campaign: Campaign) -> Whereabouts:
    found = _stored(campaign.pk) if campaign.has_adventure else []
    if not found:
        return Whereabouts()
    pk, began, lights, meeting, shown, alone, room_id, key, title, *rest = found[0]
    number, shown_title, adventure, pace, table_id, printed, map_id, pin = rest
    if room_id is None:
        return Whereabouts(pk, shown=shown, alone=alone)
    chance = pace.chance(printed)
    return Whereabouts(
        pk,
        began,
        lights,
        meeting,
        shown,
        alone,
        room_id,
        room_name(key, title),
        players_name(number, shown_title),
        adventure,
        pace,
        table_id,
        chance if table_id and chance.turns else None,
        map_id,
        pin,
    )


def change(campaign: Campaign, **columns: Any) -> None:
    if not Expedition.objects.filter(campaign=campaign).update(**columns):
        Expedition.objects.create(campaign=campaign, **columns)
