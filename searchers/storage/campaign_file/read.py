"""From bytes to a campaign file that is safe to store, or a refusal."""

from math import inf
from typing import TypeVar

import msgspec

from rules.errors import Malformed
from rules.kits import validation
from searchers.storage.campaign_file import format, upgrades
from searchers.storage.campaign_file.records import check_moment, within
from searchers.storage.campaign_file.subjects.fights import Fight
from searchers.storage.campaign_file.subjects.log import LogEntry
from web import progress, versioned
from web.pacing import Paced, give_way

T = TypeVar("T")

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
    give_way()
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
        give_way()
        subject.check(file)


def _decode(data: bytes, version: int) -> format.CampaignFile:
    give_way()
    data = upgrades.reshape(data, version)
    try:
        return _decode_in_pieces(data)
    except (msgspec.ValidationError, KeyError):
        # Only the whole can say where in the file the fault is.
        return msgspec.json.decode(data, type=format.CampaignFile)


def _decode_in_pieces(data: bytes) -> format.CampaignFile:
    """No other thread runs during one call to the decoder, and years of fights take it long."""
    parts = msgspec.json.decode(data, type=dict[str, msgspec.Raw])
    give_way()
    rest = msgspec.json.encode(parts | {"log": [], "fights": []})
    file = msgspec.json.decode(rest, type=format.CampaignFile)
    file.log, file.fights = _each(parts["log"], LogEntry), _each(parts["fights"], Fight)
    return file


def _each(records: msgspec.Raw, kind: type[T]) -> list[T]:
    pieces = Paced(msgspec.json.decode(records, type=list[msgspec.Raw]))
    return [msgspec.json.decode(piece, type=kind) for piece in pieces]
