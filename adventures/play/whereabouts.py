"""Where the party is, read in one query: every turn and every sheet asks."""

from typing import Any, NamedTuple

import msgspec

from adventures.models import Expedition, OnShow, players_name, room_name
from campaigns import sql
from campaigns.models import Campaign
from rules.exploring.lights import Light
from rules.exploring.meetings import Meeting
from rules.exploring.pace import Chance, Pace

_QUERY = """
    SELECT e.id, e.began, e.lights, e.meeting, e.shown, e.alone, e.room_id, r.key, r.title,
        r.number, r.shown_title, a.title, a.numbers, s.wandering_id, t.printed_chance
    FROM adventures_expedition e
    LEFT JOIN adventures_keyedroom r ON r.id = e.room_id
    LEFT JOIN adventures_section s ON s.id = r.section_id
    LEFT JOIN adventures_adventure a ON a.id = s.adventure_id
    LEFT JOIN adventures_rolltable t ON t.id = s.wandering_id
    WHERE e.campaign_id = %s
"""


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

    @property
    def inside(self) -> bool:
        return self.began is not None

    @property
    def here(self) -> int | None:
        return self.room_id if self.inside else None


def of(campaign: Campaign) -> Whereabouts:
    found = sql.rows(_QUERY, campaign.pk) if campaign.has_adventure else []
    if not found:
        return Whereabouts()
    pk, began, lights, meeting, shown, alone, room_id, key, title, *rest = found[0]
    number, shown_title, adventure, numbers, table_id, printed = rest
    on_show = _decoded(shown, OnShow)
    if room_id is None:
        return Whereabouts(pk, shown=on_show, alone=bool(alone))
    pace = _decoded(numbers, Pace)
    chance = pace.chance(_decoded(printed, Chance))
    return Whereabouts(
        pk,
        began,
        _decoded(lights, tuple[Light, ...]),
        _decoded(meeting, Meeting),
        on_show,
        bool(alone),
        room_id,
        room_name(key, title),
        players_name(number, shown_title),
        adventure,
        pace,
        table_id,
        chance if table_id and chance.turns else None,
    )


def _decoded(stored: str | None, kind: Any) -> Any:
    return None if stored is None else msgspec.json.decode(stored, type=kind)


def change(campaign: Campaign, **columns: Any) -> None:
    if not Expedition.objects.filter(campaign=campaign).update(**columns):
        Expedition.objects.create(campaign=campaign, **columns)
