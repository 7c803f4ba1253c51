"""The party in an adventure: entering rooms, letting time pass, and coming out."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from django.db import transaction
from django.db.models import Max

from adventures import lookups, places, tables
from adventures.maps import revealing
from adventures.models import Expedition, KeyedRoom, RollTable
from adventures.play import lighting, playing_alone, provisions, whereabouts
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
def pass_time(campaign: Campaign, span: clock.Span | None = None) -> TimeSpent:
    """With no span, as long as Space passes in this kind of place."""
    where = whereabouts.of(campaign)
    check_no_meeting(where)
    if span is None:
        return _timed(campaign, where, clock.SPANS["turn"], *where.step)
    return _timed(campaign, where, span, span.name)


def after_fight(campaign: Campaign, where: Whereabouts) -> None:
    turns = where.pace.after_fight
    _timed(campaign, where, clock.SPANS["turn"], "The time after the fight", turns)


def _timed(
    campaign: Campaign, where: Whereabouts, span: clock.Span, label: str, turns: int | None = None
) -> TimeSpent:
    company = Company.of(campaign)
    steps.label(label)
    happened, where = _advance(campaign, where, span, turns, company)
    return TimeSpent(happened, where, None if span.restores else company)


class Watch:
    """The adventure's alarms for a stretch of time: lights, meals and wandering monsters."""

    def __init__(
        self, campaign: Campaign, where: Whereabouts, span: clock.Span, until: int, company: Company
    ) -> None:
        now = campaign.clock
        self.where, self.burning = where, Burning(where.lights)
        self.alarms: list[Alarm] = [self.burning]
        self.larder: provisions.Larder | None = None
        self.wandering: Wandering | None = None
        if clock.day(now) != clock.day(until) and out_of_town(campaign, where):
            self.larder = provisions.Larder(campaign, company)
            self.alarms.append(self.larder.meals)
        if where.inside and where.chance and not where.meeting:
            resting = span.restores and where.kind == "dungeon"
            rest = meetings.checks_in_rest(now, until) if resting else None
            roller = dice.fair()
            meet = partial(_meet, campaign, where, company, self.burning, roller)
            self.wandering = Wandering(where.chance, where.checks_from, rest, roller, meet)
            self.alarms.append(self.wandering)

    @property
    def meeting(self) -> meetings.Meeting | None:
        return self.wandering.meeting if self.wandering else self.where.meeting

    def save(self) -> Whereabouts:
        """Stores what the alarms did, and returns where that leaves the party."""
        if self.larder:
            self.larder.save()
        after = self.where._replace(lights=self.burning.lights, meeting=self.meeting)
        if after != self.where:
            row = Expedition(pk=after.pk, lights=after.lights, meeting=after.meeting)
            row.save(update_fields=_BY_THE_CLOCK)
        return after


def out_of_town(campaign: Campaign, where: Whereabouts) -> bool:
    if where.inside:
        return not where.in_town
    return where.room_id is not None and not shop.in_town(campaign)


def _advance(
    campaign: Campaign,
    where: Whereabouts,
    span: clock.Span,
    turns: int | None,
    company: Company,
    opening: Sequence[Event] = (),
) -> tuple[list[Event], Whereabouts]:
    until = span.ends(campaign.clock) if turns is None else campaign.clock + turns
    watch = Watch(campaign, where, span, until, company)
    passed = timekeeping.pass_time(
        campaign, span, watch.alarms, turns=turns, opening=opening, company=company
    )
    return passed.events, watch.save()


def _meet(
    campaign: Campaign,
    where: Whereabouts,
    company: Company,
    burning: Burning,
    roller: dice.Roller,
    face: int,
    now: int,
) -> meetings.Meeting | None:
    row, rolls = tables.roll(RollTable.objects.get(pk=where.table_id or 0), roller)
    if row is None:
        return None
    rolled = [("check", face), *(("table", table.roll.total) for table in rolls)]
    lit = lighting.is_lit(campaign, burning.lights, now, company.characters)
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
    campaign.has_recap = False
    campaign.save(update_fields=["has_recap"])
    if left:
        prepared.leave_pile(left.encounter)
    prepared.take_up_pile(room.encounter)
    _mark_entered(room)
    revealing.enter(room, left)
    if where.here:
        whereabouts.change(campaign, room_id=room.pk, came_from_id=where.here, shown=None)
    else:
        _go_in(campaign, room)
    was, where = where.kind, settle(campaign)
    if where.kind != was:
        whereabouts.change(campaign, began=campaign.clock)
        where = where._replace(began=campaign.clock)
    if not where.in_town:
        shop.close(campaign)
    entered, company = Entered(where.room, where.known_as), Company.of(campaign)
    _advance(campaign, where, clock.SPANS["turn"], where.pace.entering, company, [entered])


def arrive(room: KeyedRoom, journey: Sequence[Event]) -> Whereabouts:
    """At the end of a journey, which has taken its time already and is logged here."""
    campaign = room.section.adventure.campaign
    if campaign.has_recap:
        campaign.has_recap = False
        campaign.save(update_fields=["has_recap"])
    prepared.take_up_pile(room.encounter)
    _mark_entered(room)
    revealing.enter(room, None)
    _go_in(campaign, room)
    # One comes to a town, not to its first house.
    reached = places.of(room).name if places.kind_of(room) == "town" else str(room)
    log.write(campaign, "", [*journey, Entered(reached, places.known_as(room))])
    return settle(campaign)


def settle(campaign: Campaign) -> Whereabouts:
    """Makes the lights and the shop fit the kind of place that the party is in."""
    where = whereabouts.of(campaign)
    if where.lights and not where.needs_light:
        whereabouts.change(campaign, lights=[])
        where = where._replace(lights=())
    if where.in_town:
        shop.open_in_town(campaign)
    elif where.inside and shop.in_town(campaign):
        shop.close(campaign)
    return where


def far_from_home(campaign: Campaign, **_: object) -> bool:
    """Answers `inventory.stash_wanted`."""
    where = whereabouts.of(campaign)
    return where.inside and not where.in_town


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
        journey=None,
    )


def step_outside(campaign: Campaign, where: Whereabouts) -> None:
    """Nothing wanders there, and no light is counted. The last room is remembered."""
    whereabouts.change(
        campaign,
        room_id=where.last_room_id,
        came_from_id=None,
        began=None,
        lights=[],
        meeting=None,
        shown=None,
        journey=None,
    )


@transaction.atomic
def leave(campaign: Campaign) -> None:
    """Out into the open, with no journey."""
    where = whereabouts.of(campaign)
    if not where.inside or campaign.fighting:
        raise Illegal(
            "The party is fighting. End the fight first."
            if where.inside
            else "The party is outside already."
        )
    steps.label("Leaving the place")
    if where.here:
        prepared.leave_pile(lookups.room_in(campaign, where.here).encounter)
    step_outside(campaign, where)
    log.write(campaign, "", [Left()])


@transaction.atomic
def find_treasure(room: KeyedRoom, cache: str = "") -> str:
    """The party has to be there, since the pile belongs to the room where it lies."""
    campaign = room.section.adventure.campaign
    if whereabouts.of(campaign).here != room.pk:
        raise Illegal(f"The party is not in {playing_alone.name_of(room)}. Enter it first.")
    steps.label("Finding the treasure")
    return prepared.drop_treasure(room.encounter, cache)
