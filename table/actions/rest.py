"""Letting time pass from the dashboard."""

from django.db import transaction

from adventures.play import exploring, whereabouts
from campaigns import log
from campaigns.history import steps
from campaigns.models import Campaign
from encounters import timekeeping
from rules import clock


@transaction.atomic
def pass_time(campaign: Campaign, span: clock.Span) -> str:
    if whereabouts.of(campaign).room_id:
        return " ".join(log.sentences(exploring.pass_time(campaign, span).events))
    steps.label(span.name)
    passed = timekeeping.pass_time(campaign, span)
    return " ".join(log.sentences(passed.events))
