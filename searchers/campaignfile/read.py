"""From bytes to a campaign file that is safe to store, or a refusal."""

import codecs

import msgspec

from rules import limits
from rules.errors import Malformed
from searchers.campaignfile import format, meaning, upgrades

TOO_LARGE = f"A campaign file is at most {limits.CAMPAIGN_FILE_BYTES // 10**6} MB."
NOT_OURS = "That is not a campaign file. A GM downloads one from a campaign's settings."
UNREADABLE = (msgspec.MsgspecError, UnicodeDecodeError, RecursionError)
# A cause can quote the file.
LONGEST_CAUSE = 300


def parse(data: bytes) -> format.CampaignFile:
    if len(data) > limits.CAMPAIGN_FILE_BYTES:
        raise Malformed(TOO_LARGE)
    data = data.removeprefix(codecs.BOM_UTF8)
    version = check_header(data)
    try:
        data = upgrades.reshape(data, version)
        file = msgspec.json.decode(data, type=format.CampaignFile)
        # PostgreSQL cannot store one. An escaped backslash before "u0000" is only text.
        if rb"\u0000" in data.replace(rb"\\", b""):
            raise Malformed("It holds a NUL character.")
        meaning.check(file)
        upgrades.fill_in(file)
    except (Malformed, *UNREADABLE) as error:
        raise damaged(error) from error
    return file


def check_header(data: bytes) -> int:
    try:
        header = msgspec.json.decode(data, type=format.Header)
    except UNREADABLE as error:
        ours = format.NAME.encode() in data[:200]
        raise (damaged(error) if ours else Malformed(NOT_OURS)) from error
    if header.format != format.NAME or header.version < 1:
        raise Malformed(NOT_OURS)
    if header.version > format.VERSION:
        raise Malformed("That file was made by a newer Searchers. Upgrade this server to load it.")
    return header.version


def damaged(error: Exception) -> Malformed:
    cause = "It is nested too deeply" if isinstance(error, RecursionError) else str(error)
    cause = cause[:LONGEST_CAUSE].rstrip(".")
    return Malformed(f"That campaign file is damaged, so nothing was loaded. {cause}.")
