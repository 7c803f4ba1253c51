"""From bytes to a campaign file that is safe to store, or a refusal."""

from math import inf

import msgspec

from rules.errors import Malformed
from rules.kits import validation
from searchers.storage.campaign_file import format, upgrades
from searchers.storage.campaign_file.records import check_moment, within
from web import progress, versioned

FORMAT = versioned.Format(
    format.NAME,
    format.VERSION,
    "campaign file",
    "That is not a campaign file. A GM downloads one from a campaign's settings.",
)
BY_COMMAND = "The server's owner can load it with the command “searchers import_campaign”."


def parse(data: bytes, most_records: float = inf) -> format.CampaignFile:
    """Only an upload has limits: the commands take a campaign of any size."""
    progress.stage("Checking the file")
    file = FORMAT.parse(data, _decode)
    if file.count_records() > most_records:
        raise Malformed(f"That file holds more than {most_records:,} records. {BY_COMMAND}")
    with FORMAT.refusals_as_damage():
        _check(file)
        upgrades.fill_in(file)
    return file


def _check(file: format.CampaignFile) -> None:
    if file.kit:
        with within("The kit"):
            validation.check(file.kit)
    check_moment(file.created)
    for subject in format.SUBJECTS:
        subject.check(file)


def _decode(data: bytes, version: int) -> format.CampaignFile:
    return msgspec.json.decode(upgrades.reshape(data, version), type=format.CampaignFile)
