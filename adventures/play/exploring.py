"""The party in an adventure: entering rooms, letting time pass, and coming out."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from django.db import transaction
from django.db.models import Max

from adventures import lookups, tables
from adventures.maps import revealing
from adventures.models import Expedition, KeyedRoom, RollTable
from adventures.play import lighting, playing_alone, whereabouts
from adventures.play.whereabouts import Whereabouts
from campaigns import log
from campaigns.history import steps
from campaigns.models import Campaign
from characters.items import shop
from encounters import timekeeping
from encounters.prepared import prepared
from encounters.timekeeping import Company
from rules import clock, dice
from rules.alarms import Alarm
from rules.errors import Illegal
from rules.events import Event
from rules.events.expedition import Entered, Left
from rules.exploring import meetings
from rules.exploring.alarms import Burning, Wandering

_BY_THE_CLOCK = ("lights", "meeting")


class TimeSpent(NamedTuple):
    events: list[Event]
    where: Whereabouts
    # As it is afterwards. None after a rest.
    company: Company | None


def check_no_meeting(where: Whereabouts) -> None:
    if where.meeting:
        raise Illegal("Something has wandered in. Fight it or let it pass, on the Adventure page.")


@transaction.atomic(savepoint=False)
def pass_time(campaign: Campaign, span: clock.Span) -> TimeSpent:
    where = whereabouts.of(campaign)
    check_no_meeting(where)
    return _timed(campaign, where, span, span.name)


def after_fight(campaign: Campaign, where: Whereabouts) -> None:
    turns = where.pace.after_fight
    _timed(campaign, where, clock.SPANS["turn"], "The time after the fight", turns)


def _timed(
    campaign: Campaign, where: Whereabouts, span: clock.Span, label: str, turns: int | None = None
) -> TimeSpent:
    row = _row(where)
    company = None if span.restores else Company.of(campaign)
    steps.label(label)
    happened, where = _advance(campaign, where, row, span, turns, company=company)
    return TimeSpent(happened, where, company)


def _row(where: Whereabouts) -> Expedition:
    """The columns that the clock changes, without reading them again."""
    return Expedition(pk=where.pk, lights=where.lights, meeting=where.meeting)


def _advance(
    campaign: Campaign,
    where: Whereabouts,
    row: Expedition,
    span: clock.Span,
    turns: int | None,
    opening: Sequence[Event] = (),
    company: Company | None = None,
) -> tuple[list[Event], Whereabouts]:
    burning, wandering = Burning(where.lights), None
    alarms: list[Alarm] = [burning]
    if where.inside and where.chance and not where.meeting:
        now = campaign.clock
        rest = meetings.checks_in_rest(now, span.ends(now)) if span.restores else None
        roller = dice.fair()
        meet = partial(_meet, campaign, where, burning, roller)
        alarms.append(wandering := Wandering(where.chance, where.began or 0, rest, roller, meet))
    passed = timekeeping.pass_time(
        campaign, span, alarms, turns=turns, opening=opening, company=company
    )
    after = where._replace(
        lights=burning.lights, meeting=wandering.meeting if wandering else where.meeting
    )
    if after != where:
        row.lights, row.meeting = after.lights, after.meeting
        row.save(update_fields=_BY_THE_CLOCK)
    return passed.events, after


def _meet(
    campaign: Campaign,
    where: Whereabouts,
    burning: Burning,
    roller: dice.Roller,
    face: int,
    now: int,
) -> meetings.Meeting | None:
    row, rolls = tables.roll(RollTable.objects.get(pk=where.table_id or 0), roller)
    if row is None:
        return None
    rolled = [("check", face), *(("table", table.roll.total) for table in rolls)]
    lit = lighting.is_lit(campaign, burning.lights, now)
    return meetings.meet(row, where.pace, roller, lit=lit, dice=rolled)


@transaction.atomic
def enter(room: KeyedRoom, *, fleeing: bool = False) -> None:
    """The pile stays in the room that is left, and what was left in this one is the pile."""
    campaign = room.section.adventure.campaign
    if campaign.fighting:
        raise Illegal("The party is fighting. End the fight first.")
    Expedition.objects.get_or_create(campaign=campaign)
    where = whereabouts.of(campaign)
    if not fleeing:
        check_no_meeting(where)
    if where.here == room.pk:
        raise Illegal(f"The party is in {room} already.")
    left = lookups.room_in(campaign, where.here) if where.here else None
    steps.label(f"{'Fleeing to' if fleeing else 'Entering'} {room}")
    shop.close(campaign)
    campaign.has_recap = False
    campaign.save(update_fields=["has_recap"])
    if left:
        prepared.leave_pile(left.encounter)
    prepared.take_up_pile(room.encounter)
    _mark_entered(room)
    revealing.enter(room, left)
    if where.inside:
        whereabouts.change(campaign, room_id=room.pk, came_from_id=where.here, shown=None)
    else:
        _go_in(campaign, room)
    where = whereabouts.of(campaign)
    entered = Entered(where.room, where.known_as)
    _advance(campaign, where, _row(where), clock.SPANS["turn"], where.pace.entering, [entered])


def _mark_entered(room: KeyedRoom) -> None:
    if not (room.visited and room.number):
        entered = room.section.adventure.rooms.filter(visited=True)
        room.visited, room.number = True, entered.aggregate(n=Max("number", default=0))["n"] + 1
        room.save(update_fields=["visited", "number"])


def _go_in(campaign: Campaign, room: KeyedRoom) -> None:
    # A room that was deleted under the party may have left lights and a meeting behind.
    whereabouts.change(
        campaign,
        room_id=room.pk,
        came_from_id=None,
        began=campaign.clock,
        shown=None,
        lights=[],
        meeting=None,
    )


def come_out(campaign: Campaign) -> None:
    """Nothing wanders in town, and no light is counted. The last room is remembered."""
    where = whereabouts.of(campaign)
    if where.here:
        prepared.leave_pile(lookups.room_in(campaign, where.here).encounter)
        whereabouts.change(campaign, began=None, lights=[], meeting=None, shown=None)
        log.write(campaign, "", [Left()])


@transaction.atomic
def leave(campaign: Campaign) -> None:
    """Out into the open, without all that Back to town does."""
    here = whereabouts.of(campaign).here
    if not here or campaign.fighting:
        raise Illegal("The party is fighting." if here else "The party is outside already.")
    steps.label("Coming out")
    come_out(campaign)


@transaction.atomic
def find_treasure(room: KeyedRoom, cache: str = "") -> str:
    """The party has to be there, since the pile belongs to the room where it lies."""
    campaign = room.section.adventure.campaign
    if whereabouts.of(campaign).here != room.pk:
        raise Illegal(f"The party is not in {playing_alone.name_of(room)}. Enter it first.")
    steps.label("Finding the treasure")
    return prepared.drop_treasure(room.encounter, cache)
