"""From a campaign's rows to its file."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from django.db import connection

from campaigns.models import Campaign
from searchers.storage.campaign_file import format
from searchers.storage.campaign_file.records import Positions, record

_LISTS = "characters hirelings pile stash ledger monsters encounters log fights".split()


def dump(campaign_id: int) -> bytes:
    with _one_moment():
        return msgspec.json.encode(_file_of(Campaign.objects.get(pk=campaign_id)))


def _file_of(campaign: Campaign) -> format.CampaignFile:
    file = record(
        format.CampaignFile,
        campaign,
        format=format.NAME,
        version=format.VERSION,
        ruleset=campaign.ruleset_key,
        # The subjects fill in the rest.
        gm_notes="",
        shared_notes="",
        more=format.More(),
        **{name: [] for name in _LISTS},
    )
    positions = Positions()
    for subject in format.SUBJECTS:
        subject.write(file, campaign, positions)
    return file


@contextmanager
def _one_moment() -> Iterator[None]:
    """Not `atomic`, which on SQLite takes the write lock."""
    if connection.in_atomic_block:
        yield
        return
    isolated = " ISOLATION LEVEL REPEATABLE READ" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN{isolated}")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
