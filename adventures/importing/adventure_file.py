"""One adventure, unplayed, as a file that loads in any campaign."""

import codecs
import re
from copy import deepcopy
from importlib import import_module

import msgspec

from adventures.importing import rows, validation
from adventures.importing.records import AdventureRecord, Record
from adventures.models import Adventure
from rules import limits
from rules.errors import Malformed
from web import versioned

NAME = "searchers-adventure"
VERSION = 2
_OUR_FORMAT = re.compile(rb'"format"\s*:\s*"searchers-(?:adventure|campaign)')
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


def is_ours(data: bytes) -> bool:
    """Whether it is one of Searchers' own JSON files, of whatever kind."""
    start = data[:200].removeprefix(codecs.BOM_UTF8).lstrip()
    return start[:1] == b"{" and bool(_OUR_FORMAT.search(data))


def parse(data: bytes) -> AdventureRecord:
    versioned.check_values(data, limits.CAMPAIGN_FILE_VALUES)
    return _FORMAT.parse(data, _decode)


def _decode(data: bytes, version: int) -> AdventureRecord:
    data = _to_version_2(data) if version == 1 else data
    record = msgspec.json.decode(data, type=AdventureFile).adventure
    validation.check(record)
    return record


def _to_version_2(data: bytes) -> bytes:
    """Rooms are tied to their readings, just as in the database."""
    change = import_module("adventures.migrations.0004_one_room")
    file = msgspec.json.decode(data)
    try:
        file["adventure"].pop("open_titles", None)
        sections = file["adventure"]["sections"]
        for number, room in enumerate(r for section in sections for r in section.get("rooms", [])):
            contents = room.get("contents", {})
            if room.get("read_as") is None:
                room["read_as"] = deepcopy(contents)
            change.upgrade_room(
                number, room, contents.get("monsters", []), contents.get("treasure", [])
            )
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise Malformed("It does not have the shape of version 1.") from error
    return msgspec.json.encode(file)
