"""Letting time pass for the whole party, hirelings included."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import QuerySet

from campaigns import log
from campaigns.models import Campaign
from characters.models import Character
from characters.sheets import rest
from characters.sheets.rest import Passed
from encounters import hirelings
from encounters.models import Hireling
from rules import clock
from rules.alarms import Alarm
from rules.events import Event, course
from web.speed import built_once


@built_once
def _characters(campaign_id: int) -> QuerySet[Character]:
    return Character.objects.filter(campaign=campaign_id)


@built_once
def _hirelings(campaign_id: int) -> QuerySet[Hireling]:
    return Hireling.objects.filter(campaign=campaign_id, hp__gt=0)


class Company(NamedTuple):
    """Read once, for a turn's clock and the page that follows."""

    characters: list[Character]
    hirelings: list[Hireling]

    @classmethod
    def of(cls, campaign: Campaign) -> "Company":
        characters = _characters(campaign.pk)
        for character in characters:
            character.campaign = campaign
        return cls(characters, _hirelings(campaign.pk))


def pass_time(
    campaign: Campaign,
    span: str | clock.Span,
    alarms: Sequence[Alarm] = (),
    *,
    turns: int | None = None,
    opening: Sequence[Event] = (),
    company: Company | None = None,
) -> Passed:
    """Move the clock by the span, or by so many turns, and log it after the `opening` events."""
    span = clock.SPANS[span] if isinstance(span, str) else span
    before = campaign.clock
    until = span.ends(before) if turns is None else before + turns
    rest.check_clock_runs(campaign, until)
    characters, hired = company or Company.of(campaign)
    happened, cut_short = rest.advance(campaign, span, until, alarms, characters, hired)
    if span.restores and not cut_short:
        happened += hirelings.restore(campaign)
    if (now := campaign.clock) > before:
        # A secret must not show even in how the time is told.
        eventful = any(not event.secret for event in happened)
        passed = course.TimePassed(span.key, now, cut_short, now - before, eventful)
        happened = [passed, *happened, *([course.ClockRead(now)] if eventful else [])]
    if happened := [*opening, *happened]:
        log.write(campaign, "", happened)
    return Passed(happened, cut_short)
