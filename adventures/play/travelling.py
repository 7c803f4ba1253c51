"""A journey from place to place: one action, which stops at a meeting and can go on after it."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from adventures import lookups, places
from adventures.models import Adventure
from adventures.places import Place
from adventures.play import exploring, whereabouts
from adventures.play.whereabouts import Whereabouts
from campaigns import log
from campaigns.history import steps
from campaigns.models import Campaign
from characters.items import shop
from characters.sheets import rest
from encounters import hirelings
from encounters.prepared import prepared
from encounters.timekeeping import Company
from rules import clock
from rules.errors import Illegal
from rules.events import Event, course
from rules.events.expedition import Ate, SetOut, Travelled, WanderingChecked
from rules.exploring.places import Journey, Route, length_between, with_route
from web.speed import built_once


@built_once
def _routes(campaign_id: int) -> QuerySet[Adventure, Any]:
    return Adventure.objects.filter(campaign=campaign_id).values_list("pk", "routes")


class Map:
    """The places that a party can set out for, and how far they are."""

    def __init__(self, campaign: Campaign, where: Whereabouts) -> None:
        every = places.in_campaign(campaign.pk)
        away = exploring.out_of_town(campaign, where)
        # A party that has fled outside sets out from the place that it fled.
        at = where.room_id if where.inside or away else None
        self.start = next((place for place in every if at in place.rooms), None)
        self.places = [place for place in every if where.here not in place.rooms]
        self.routes = dict(_routes(campaign.pk))
        self.on_the_road = where.journey is not None
        # A town that is off the map is somewhere to go only from somewhere on it.
        self.leads_home = where.inside or away

    @property
    def home(self) -> Place | None:
        """The town nearest by a known way, else this adventure's. None is the one off the map."""
        towns = [place for place in self.places if place.kind == "town"]
        if known := [town for town in (*towns, None) if self.length(town)]:
            return min(known, key=lambda town: self.length(town) or 0)
        own = self.start.adventure_id if self.start else None
        return next((town for town in towns if town.adventure_id == own), None)

    def length(self, to: Place | None) -> int | None:
        """In turns, as the GM last said."""
        keeper = self._keeper(to)
        return length_between(self.routes[keeper], *self._ends(to)) if keeper else None

    def remember(self, to: Place | None, turns: int) -> None:
        if (keeper := self._keeper(to)) and self.length(to) != turns:
            routes = with_route(self.routes[keeper], Route(self._ends(to), turns))
            Adventure.objects.filter(pk=keeper).update(routes=routes)

    def _ends(self, to: Place | None) -> tuple[str, str]:
        """Outside a place and bound for it, the party is taken to come from town."""
        start = self.start if self.start is not to else None
        return start.name if start else "", to.name if to else ""

    def _keeper(self, to: Place | None) -> int | None:
        """The adventure that keeps the way's length: the same from either end."""
        ends = [place.adventure_id for place in (self.start, to) if place]
        return None if self.on_the_road else min(ends, default=None)


def check_free(campaign: Campaign, where: Whereabouts) -> None:
    if campaign.fighting:
        raise Illegal("The party is fighting. End the fight first.")
    exploring.check_no_meeting(where)


@transaction.atomic(savepoint=False)
def set_out(campaign: Campaign, where: Whereabouts, to: Place | None, turns: int) -> Whereabouts:
    """With no place, for a town that is off the map."""
    journey = Journey(to.name if to else "", turns)
    steps.label(f"The {_name_of(journey, where)}")
    shop.close(campaign)
    if where.here:
        prepared.leave_pile(lookups.room_in(campaign, where.here).encounter)
    whereabouts.change(
        campaign,
        room_id=to.rooms[0] if to else where.room_id,
        came_from_id=where.last_room_id,
        began=campaign.clock,
        journey=journey,
        lights=[],
        shown=None,
        meeting=None,
    )
    opening = SetOut("" if where.alone else journey.to)
    return _walk(campaign, whereabouts.of(campaign), journey, [opening])


@transaction.atomic(savepoint=False)
def go_on(campaign: Campaign, where: Whereabouts) -> Whereabouts:
    check_free(campaign, where)
    if where.journey is None:
        raise Illegal("The party is not on a journey. Pick Travel to begin one.")
    steps.label(f"The rest of the {_name_of(where.journey, where)}")
    return _walk(campaign, where, where.journey, [])


def _name_of(journey: Journey, where: Whereabouts) -> str:
    """Someone who plays alone may not know yet what its end is called."""
    return "journey" if where.alone else f"journey to {journey.to or 'town'}"


def _walk(
    campaign: Campaign, where: Whereabouts, journey: Journey, opening: list[Event]
) -> Whereabouts:
    start, until = campaign.clock, campaign.clock + journey.left
    rest.check_clock_runs(campaign, until)
    company = Company.of(campaign)
    watch = exploring.Watch(campaign, where, clock.SPANS["turn"], until, company)
    happened, _ = rest.advance(campaign, clock.SPANS["turn"], until, watch.alarms, *company)
    watch.save()
    if clock.next_morning(start) <= campaign.clock:
        if any(body.hp < body.max_hp or body.spell_levels_used for body in company.characters):
            happened += rest.restore(campaign, clock.SPANS["night"])
        if company.hirelings:
            happened += hirelings.restore(campaign)
    # A week's quiet checks, full meals or hungry nights would bury the rest.
    quiet = [event for event in happened if isinstance(event, WanderingChecked) and not event.met]
    meals = [event for event in happened if isinstance(event, Ate) and not event.hungry]
    told = [event for event in happened if event not in quiet and event not in meals]
    if meals:
        told.insert(0, Ate(sum(meal.rations for meal in meals)))
    for fast in [event for event in told if isinstance(event, Ate) and not event.rations][1:]:
        told.remove(fast)
    gone = Travelled(campaign.clock - start, len(quiet))
    told = [*opening, gone, *told, course.ClockRead(campaign.clock)]
    if journey.to and not watch.meeting:
        return exploring.arrive(lookups.room_in(campaign, where.room_id or 0), told)
    log.write(campaign, "", told)
    if watch.meeting:
        whereabouts.change(campaign, journey=Journey(journey.to, until - campaign.clock))
    else:
        exploring.step_outside(campaign, where)
        shop.open_in_town(campaign)
    return whereabouts.of(campaign)
