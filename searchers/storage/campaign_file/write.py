"""From a campaign's rows to its file."""

import msgspec

from campaigns.models import Campaign
from searchers.storage.campaign_file import format
from searchers.storage.campaign_file.records import Positions, record
from web.snapshot import one_moment

_LISTS = "characters hirelings pile stash ledger monsters encounters log fights".split()


def dump(campaign_id: int) -> bytes:
    with one_moment():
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
