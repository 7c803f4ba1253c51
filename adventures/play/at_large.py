"""Monsters that were routed and are in no room. Their section lists them until they turn up."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from adventures import lookups
from adventures.models import KeyedRoom, Section
from adventures.play import playing_alone, whereabouts
from adventures.play.panels import Band, bands
from campaigns import log
from campaigns.history import steps
from campaigns.models import Campaign
from encounters.fights import fighters, fights
from encounters.prepared import prepared
from rules.errors import Illegal
from rules.events.expedition import MonstersMoved
from rules.exploring import meetings
from rules.monsters.stats import Group
from web import speed


class Roaming(NamedTuple):
    section_id: int
    band: Band


@speed.built_once
def _roamed(adventure_id: int) -> QuerySet[Section]:
    return Section.objects.filter(adventure=adventure_id).exclude(at_large=[]).only("at_large")


def listed(campaign: Campaign, adventure_id: int) -> list[Roaming]:
    return [
        Roaming(section.pk, band)
        for section in _roamed(adventure_id)
        for band in bands(campaign, section.at_large)
    ]


def keep(section: Section, groups: Sequence[Group]) -> None:
    section.at_large = tuple(groups)
    speed.save(section, "at_large")


def _take(section: Section, which: str) -> Group:
    group, rest = meetings.pick_out(section.at_large, which)
    keep(section, rest)
    return group


@transaction.atomic
def send(section: Section, which: str, to: KeyedRoom) -> str:
    campaign, name = section.adventure.campaign, playing_alone.name_of(to)
    running = fights.running(campaign)
    if running and running.encounter_id == to.encounter_id:
        raise Illegal("The party is fighting there. Let them join in instead.")
    steps.label(f"Moving monsters to {name}")
    group = _take(section, which)
    prepared.add(to.encounter, [group])
    return log.tell(campaign, MonstersMoved(meetings.roll_call([group]), name), secret=True)


@transaction.atomic
def dismiss(section: Section, which: str) -> str:
    steps.label("Letting them go")
    return f"Gone for good: {meetings.roll_call([_take(section, which)])}."


@transaction.atomic
def fight(section: Section, which: str) -> None:
    """They come to the party, or into its running fight."""
    campaign = section.adventure.campaign
    if running := fights.running(campaign):
        steps.part_of_move()
        fights.join(running, fighters.Newcomers(groups=[_take(section, which)]))
    elif whereabouts.of(campaign).inside:
        fights.start(campaign, fighters.available(campaign, [_take(section, which)]))
    else:
        raise Illegal("The party is outside. Enter a room first.")


def near_the_party(campaign: Campaign) -> tuple[KeyedRoom | None, list[Roaming]]:
    """The party's room, and those at large in its adventure."""
    where = whereabouts.of(campaign)
    room = lookups.room_in(campaign, where.here) if where.here else None
    return room, listed(campaign, where.adventure_id) if where.inside else []
