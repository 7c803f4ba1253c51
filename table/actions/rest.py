"""Letting time pass from the dashboard."""

from django.db import transaction

from adventures.play import exploring, whereabouts
from campaigns import log
from campaigns.models import Campaign
from encounters import timekeeping
from rules import clock
from table.actions import action_undo


@transaction.atomic
def pass_time(campaign: Campaign, span: clock.Span) -> str:
    if whereabouts.of(campaign).inside:
        return " ".join(log.sentences(exploring.pass_time(campaign, span).events))
    with action_undo.recording(campaign, span.name):
        passed = timekeeping.pass_time(campaign, span)
    return " ".join(log.sentences(passed.events))
