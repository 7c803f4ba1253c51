"""From a checked file to the rows of a new campaign, a table at a time."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from campaigns import staging
from campaigns.models import Campaign, User
from campaigns.seats import seats
from rules import kits
from searchers.storage.campaign_file import format
from searchers.storage.campaign_file.records import Ids
from web import progress


@contextmanager
def drafted(file: format.CampaignFile) -> Iterator[Campaign]:
    """Uses the file up, in short pieces that nobody sees. Swept unless the block publishes it."""
    progress.stage("Saving the campaign", file.count_records())
    with staging.draft(
        name=file.name,
        created=file.created,
        ruleset_key=file.ruleset,
        switches=file.switches,
        kit=kits.to_stored(file.kit) if file.kit else None,
        phone_turns=file.phone_turns,
        typed_dice=file.typed_dice,
        clock=file.clock,
        spells=file.spells,
        has_adventure=bool(file.more.adventures),
        has_recap=file.has_recap,
    ) as campaign:
        ids = Ids()
        for subject in format.SUBJECTS:
            subject.load(file, campaign, ids)
        yield campaign


@transaction.atomic
def publish(campaign: Campaign, importer: User) -> None:
    staging.publish(campaign)
    seats.found_campaign(campaign, importer)


def create(file: format.CampaignFile, importer: User) -> Campaign:
    with drafted(file) as campaign:
        publish(campaign, importer)
    return campaign
