"""Letting time pass for the whole party."""

from django.db import transaction

from campaigns import log
from campaigns.models import Campaign
from characters import rest
from encounters import hirelings
from rules import clock


@transaction.atomic
def pass_time(campaign: Campaign, span: clock.Span) -> str:
    told = [span.happened, *rest.pass_time(campaign, span)]
    if span.restores:
        told += hirelings.rest(campaign)
    told.append(f"It is now {clock.text(campaign.clock)}.")
    return log.write(campaign, " ".join(told)).text
