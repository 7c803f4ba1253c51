"""Letting time pass from the dashboard."""

from django.db import transaction

from campaigns import log
from campaigns.models import Campaign
from encounters import timekeeping
from rules import clock
from searchers.table import slips


@transaction.atomic
def pass_time(campaign: Campaign, span: clock.Span) -> str:
    with slips.recording(campaign, span.name):
        passed = timekeeping.pass_time(campaign, span)
    return " ".join(log.sentences(passed.events))
