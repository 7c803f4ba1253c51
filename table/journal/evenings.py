"""Evenings: which lines of the log each has, and ending one."""

from django.db import transaction
from django.db.models import QuerySet

from campaigns import log
from campaigns.models import Campaign, Evening, LogEntry
from characters.items import loot
from rules.errors import Illegal
from rules.events.table import EveningEnded
from web import paging
from web.speed import built_once


@built_once
def _titles(campaign_id: int) -> QuerySet[Evening, tuple[int, str]]:
    return Evening.objects.filter(campaign=campaign_id).values_list("number", "title")


def titles(campaign: Campaign) -> tuple[tuple[int, str], ...]:
    """The number and title of each that has ended, the latest first."""
    return tuple(_titles(campaign.pk))


@built_once
def _last(campaign_id: int, until: int) -> QuerySet[Evening]:
    return Evening.objects.filter(campaign=campaign_id, number__lte=until)[:1]


def last(campaign: Campaign, until: int = paging.NEWEST) -> Evening | None:
    return next(iter(_last(campaign.pk, until)), None)


def present_number(campaign: Campaign) -> int:
    return ended.number + 1 if (ended := last(campaign)) else 1


@built_once
def _ends(campaign_id: int, first: int, last: int) -> QuerySet[Evening, tuple[int, int]]:
    around = Evening.objects.filter(campaign=campaign_id, number__range=(first, last))
    return around.values_list("number", "last_line_id")


def lines(campaign: Campaign, number: int) -> QuerySet[LogEntry]:
    """Newest first."""
    ends = dict(_ends(campaign.pk, number - 1, number))
    found = campaign.log.filter(pk__gt=ends.get(number - 1, 0))
    return found.filter(pk__lte=ends[number]) if number in ends else found


def fresh(campaign: Campaign) -> Evening | None:
    """The last evening, for as long as its recap opens the next."""
    return last(campaign) if campaign.has_recap else None


@transaction.atomic
def end(campaign: Campaign, number: int, title: str, recap: str) -> Evening:
    if number != present_number(campaign):
        raise Illegal(f"Evening {number} has been ended already. Its recap can be edited.")
    last_line = log.write(campaign, "", [EveningEnded(number, loot.left_lying(campaign))])
    _show_recap(campaign, bool(recap))
    return campaign.evenings.create(number=number, last_line=last_line, title=title, recap=recap)


@transaction.atomic
def reopen(evening: Evening) -> None:
    if evening.number + 1 != present_number(evening.campaign):
        raise Illegal("Only the last evening can be reopened.")
    evening.last_line.delete()
    _show_recap(evening.campaign, False)


def _show_recap(campaign: Campaign, shown: bool) -> None:
    campaign.has_recap = shown
    campaign.save(update_fields=["has_recap"])
