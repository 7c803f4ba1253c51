"""The party's odds against each room and the meeting, played in the background."""

from typing import Any

from django.db.models import QuerySet

from adventures.models import Adventure, KeyedRoom
from adventures.play.whereabouts import Whereabouts
from encounters.forecasts import odds
from rules.monsters.stats import fighting
from web.speed import built_once

MEETING = "meeting"


@built_once
def _stocked(adventure_id: int) -> QuerySet[KeyedRoom, Any]:
    rooms = KeyedRoom.of(adventure_id).exclude(encounter__monsters=[])
    return rooms.values_list("pk", "encounter__monsters", "visited")


def of(adventure: Adventure, where: Whereabouts, first: int) -> dict[str, float | None]:
    """By room id. None is not known yet; the meeting and the room `first` are played first."""
    rooms = [(pk, some) for pk, some, seen in _stocked(adventure.pk) if seen or not where.alone]
    stocked = sorted(rooms, key=lambda room: room[0] != first)
    lineups = {MEETING: where.meeting.groups} if where.meeting else {}
    lineups |= {str(pk): groups for pk, groups in stocked}
    lineups = {key: fighting(some) for key, some in lineups.items()}
    hostile = {
        key: some for key, some in lineups.items() if any(not combatant.ally for combatant in some)
    }
    return odds.in_background(adventure.campaign, hostile)
