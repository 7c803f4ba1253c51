"""The table log, and putting events into words."""

from collections.abc import Sequence
from functools import lru_cache
from html import unescape
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.html import strip_tags
from django.utils.safestring import SafeString, mark_safe

from campaigns.history import recorder
from campaigns.models import Campaign, LogEntry
from rules import events
from rules.fight.players_view import players_events
from web import paging, speed
from web.speed import built_once, show


class Line(NamedTuple):
    pk: int
    text: str
    events: SafeString
    secret: bool
    clock: int
    # The events as they are stored, which `events.load` reads.
    stored: str = ""


def write(
    campaign: Campaign,
    text: str = "",
    happened: Sequence[events.Event] = (),
    *,
    secret: bool = False,
) -> LogEntry:
    entry = speed.create(
        LogEntry,
        campaign=campaign,
        text=text,
        events=events.dump(list(happened)) if happened else "",
        secret=secret,
        clock=campaign.clock,
    )
    if now := recorder.current():
        now.lines.append(entry)
    return entry


def tell(campaign: Campaign, *happened: events.Event, secret: bool = False) -> str:
    """Log the events, and return them in plain words for whoever caused them."""
    return in_words(write(campaign, "", happened, secret=secret), for_gm=secret)


def in_words(entry: LogEntry, *, for_gm: bool) -> str:
    return " ".join(filter(None, [entry.text, *map(_plain, worded_each(entry.events, for_gm))]))


def sentences(happened: Sequence[events.Event]) -> list[str]:
    return [_plain(html) for html in worded_each(events.dump(list(happened)), True)]


def _plain(html: str) -> str:
    return " ".join(unescape(strip_tags(html)).split())


@lru_cache
def _newest(count: int, for_gm: bool) -> built_once[Any]:
    def query(campaign_id: int, before: int) -> QuerySet[LogEntry, Any]:
        entries = LogEntry.objects.filter(campaign=campaign_id, pk__lt=before)
        shown = entries if for_gm else entries.filter(secret=False)
        return shown.values_list("pk", "text", "events", "secret", "clock")[:count]

    return built_once(query)


def latest(
    campaign: Campaign, count: int, *, for_gm: bool, before: int = paging.NEWEST
) -> list[Line]:
    rows = _newest(count, for_gm)(campaign.pk, before)
    return [
        Line(pk, text, worded(stored, for_gm), secret, clock, stored)
        for pk, text, stored, secret, clock in rows
    ]


@lru_cache(maxsize=2048)
def worded_each(
    stored: str, for_gm: bool, unseen: frozenset[str] = frozenset()
) -> tuple[SafeString, ...]:
    happened = events.load(stored) if stored else []
    if not for_gm:
        happened = players_events(happened, unseen)
    return tuple(show(event, template_of(event)) for event in happened)


def template_of(event: events.Event) -> str:
    return f"events/{event.family}.html#{event.kind}"


def worded(stored: str, for_gm: bool) -> SafeString:
    return mark_safe("".join(worded_each(stored, for_gm)))
