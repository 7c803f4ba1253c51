"""A fight as stored: JSON with a format version, and nothing that ties it to one database."""

from msgspec import MsgspecError, Struct, json

from rules.errors import Malformed
from rules.fight.state import Fight

VERSION = 1


class Versioned(Struct):
    version: int


class Snapshot(Versioned):
    fight: Fight


DECODER = json.Decoder(Snapshot)


def dump(fight: Fight) -> str:
    return json.encode(Snapshot(VERSION, fight)).decode()


def load(text: str) -> Fight:
    try:
        # The version is read first, since a newer format need not have this one's shape.
        if json.decode(text, type=Versioned).version > VERSION:
            raise Malformed("This fight was saved by a newer Searchers. Upgrade to open it.")
        return DECODER.decode(text).fight
    except MsgspecError as error:
        raise Malformed(f"This fight's record is damaged: {error}.") from error
