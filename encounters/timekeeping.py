"""Letting time pass for the whole party, hirelings included."""

from collections.abc import Sequence

from django.db import transaction

from campaigns import log
from campaigns.models import Campaign
from campaigns.undoing import Held, Watch
from characters import rest
from characters.rest import Passed
from encounters import hirelings
from rules import clock
from rules.alarms import Alarm
from rules.events import Event, course


def watches(campaign: Campaign) -> list[Watch | Held]:
    """All that time or an effect changes outside a fight, for `undoing.recording`."""
    vitals = ("hp", "conditions")
    of_characters = (*vitals, "fell_at", "how_fell", "spell_levels_used")
    return [
        Held(campaign, ("clock", "spells")),
        Watch(campaign.characters.all(), of_characters, steady=("status", "fighting")),
        Watch(campaign.hirelings.all(), vitals, steady=("fighting",)),
    ]


@transaction.atomic
def pass_time(
    campaign: Campaign,
    span: str | clock.Span,
    alarms: Sequence[Alarm] = (),
    *,
    turns: int | None = None,
    opening: Sequence[Event] = (),
) -> Passed:
    """Move the clock by the span, or by so many turns, and log it after the `opening` events."""
    span = clock.SPANS[span] if isinstance(span, str) else span
    before = campaign.clock
    until = span.ends(before) if turns is None else before + turns
    rest.check_clock_runs(campaign, until)
    hired = rest.Lingering(campaign.hirelings.filter(hp__gt=0).exclude(conditions=[]))
    happened, cut_short = rest.advance(campaign, span, until, [hired, *alarms])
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
