"""Remembers each campaign's latest reading, so that its screens share one for each change."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from threading import Lock

from django.db import connection

from campaigns.models import Campaign
from table.screens import reading
from table.screens.reading import Reading

CAMPAIGNS = 256


@dataclass
class _Place:
    latest: Reading | None = None
    # A table's phones all ask at once. One reads, and the rest wait for it.
    lock: Lock = field(default_factory=Lock)


@lru_cache(maxsize=CAMPAIGNS)
def _place(campaign_id: int, created: datetime) -> _Place:
    """By `created` too, since a restored database may give the id to another campaign."""
    return _Place()


def recall(campaign: Campaign) -> Reading:
    """The campaign at the revision that this request found, or later."""
    # Inside a write the revision is not final, and a rollback would use it again.
    if connection.in_atomic_block:
        return reading.read(campaign.pk)
    place = _place(campaign.pk, campaign.created)
    with place.lock:
        # A restore moves the revision too, and not always forwards.
        if place.latest is None or place.latest.revision != campaign.revision:
            place.latest = reading.read(campaign.pk, earlier=place.latest)
        return place.latest


forget = _place.cache_clear
