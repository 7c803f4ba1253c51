"""Evenings: which lines of the log each has, and ending one."""

from django.db import transaction
from django.db.models import QuerySet

from campaigns import log
from campaigns.models import Campaign, Evening, LogEntry
from characters.items import loot
from rules.errors import Illegal
from rules.events.table import EveningEnded


def present_number(campaign: Campaign) -> int:
    return (campaign.evenings.values_list("number", flat=True).first() or 0) + 1


def lines(campaign: Campaign, number: int) -> QuerySet[LogEntry]:
    """Newest first."""
    around = campaign.evenings.filter(number__in=(number - 1, number))
    ends = dict(around.values_list("number", "last_line_id"))
    found = campaign.log.filter(pk__gt=ends.get(number - 1, 0))
    return found.filter(pk__lte=ends[number]) if number in ends else found


def fresh(campaign: Campaign) -> Evening | None:
    """The last evening, for as long as its recap opens the next."""
    return campaign.evenings.first() if campaign.has_recap else None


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
