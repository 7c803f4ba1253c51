"""A fight as stored: JSON with a format version, and nothing that ties it to one database."""

from msgspec import MsgspecError, Struct, json

from rules.errors import Malformed
from rules.fight.state import Fight

VERSION = 1


class Snapshot(Struct):
    version: int
    fight: Fight


DECODER = json.Decoder(Snapshot)


def dump(fight: Fight) -> str:
    return json.encode(Snapshot(VERSION, fight)).decode()


def load(text: str) -> Fight:
    try:
        snapshot = DECODER.decode(text)
    except MsgspecError as error:
        raise Malformed(f"This fight's record is damaged: {error}.") from error
    if snapshot.version > VERSION:
        raise Malformed("This fight was saved by a newer Searchers. Upgrade to open it.")
    return snapshot.fight
