"""One adventure, unplayed, as a file that loads in any campaign."""

import codecs

import msgspec

from adventures.importing import rows, validation
from adventures.importing.records import AdventureRecord, Record
from adventures.models import Adventure
from rules import limits
from web import versioned

NAME = "searchers-adventure"
VERSION = 1
_FORMAT = versioned.Format(
    NAME,
    VERSION,
    "adventure file",
    "That is not an adventure file. Download one from an adventure's page.",
    {"searchers-campaign": "That is a whole campaign. Load it from your list of campaigns."},
)


class AdventureFile(Record):
    format: str
    version: int
    adventure: AdventureRecord


def dump(adventure: Adventure) -> bytes:
    return msgspec.json.encode(AdventureFile(NAME, VERSION, rows.write(adventure)))


def is_json(data: bytes) -> bool:
    start = data[:200].removeprefix(codecs.BOM_UTF8).lstrip()
    return start[:1] == b"{" and start[1:].lstrip()[:1] == b'"'


def parse(data: bytes) -> AdventureRecord:
    versioned.check_values(data, limits.CAMPAIGN_FILE_VALUES)
    return _FORMAT.parse(data, _decode)


def _decode(data: bytes, version: int) -> AdventureRecord:
    record = msgspec.json.decode(data, type=AdventureFile).adventure
    validation.check(record)
    return record
