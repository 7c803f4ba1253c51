"""One adventure, unplayed, as a file that loads in any campaign."""

import codecs

import msgspec
from msgspec import Struct

from adventures.keeping import checks, rows
from adventures.keeping.records import AdventureRecord, Record
from adventures.models import Adventure
from rules.errors import Malformed, Refusal

NAME = "searchers-adventure"
VERSION = 1
_UNREADABLE = (msgspec.MsgspecError, UnicodeDecodeError, RecursionError)
# A cause can quote the file.
_LONGEST_CAUSE = 300


class _Header(Struct):
    format: str = ""
    version: int = 0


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
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        header = msgspec.json.decode(data, type=_Header)
    except _UNREADABLE as error:
        raise _damaged(error) from error
    if header.format == "searchers-campaign":
        raise Malformed("That is a whole campaign. Load it from your list of campaigns.")
    if header.format != NAME or header.version < 1:
        raise Malformed("That is not an adventure file. Download one from an adventure's page.")
    if header.version > VERSION:
        raise Malformed("That file was made by a newer Searchers. Upgrade this server to load it.")
    try:
        record = msgspec.json.decode(data, type=AdventureFile).adventure
        # PostgreSQL cannot store one. An escaped backslash before "u0000" is only text.
        if rb"\u0000" in data.replace(rb"\\", b""):
            raise Malformed("It holds a NUL character.")
        checks.check(record)
    except (Refusal, *_UNREADABLE) as error:
        raise _damaged(error) from error
    return record


def _damaged(error: Exception) -> Malformed:
    cause = "It is nested too deeply" if isinstance(error, RecursionError) else str(error)
    cause = cause[:_LONGEST_CAUSE].rstrip(".")
    return Malformed(f"That adventure file is damaged, so nothing was loaded. {cause}.")
