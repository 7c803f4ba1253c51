"""A fight as stored: JSON with a format version, and nothing that ties it to one database."""

from msgspec import MsgspecError, Struct, json
from msgspec.structs import replace

from rules import limits
from rules.errors import Malformed
from rules.fight import choices, magic
from rules.fight.state import Fight
from rules.monsters.powers import Power

VERSION = 2


class Versioned(Struct):
    version: int


class Snapshot(Versioned):
    fight: Fight

    def __post_init__(self) -> None:
        if self.version == 1:
            _upgrade(self.fight)
            self.version = VERSION


def _upgrade(fight: Fight) -> None:
    """Version 1 told a breath by its name, and any weapon reached. It gains no other power."""
    for at, monster in enumerate(fight.kinds):
        dangers = [routine[0] for routine in monster.routines if magic.is_danger(routine)]
        breaths = tuple(Power("breath", choices.name_of(blow)[: limits.NAME]) for blow in dangers)
        fight.kinds[at] = replace(monster, powers=breaths)
    for combatant in fight.combatants:
        if combatant.is_pc:
            combatant.routines = tuple(
                tuple(
                    replace(blow, enchanted=blow.bonus != 0, from_behind=True) for blow in routine
                )
                for routine in combatant.routines
            )


DECODER = json.Decoder(Snapshot)


def dump(fight: Fight) -> str:
    return json.encode(Snapshot(VERSION, fight)).decode()


def is_current(text: str) -> bool:
    """Whether `dump` wrote it in this version."""
    return text.startswith(f'{{"version":{VERSION},')


def load(text: str) -> Fight:
    try:
        # The version is read first, since a newer format need not have this one's shape.
        if json.decode(text, type=Versioned).version > VERSION:
            raise Malformed("This fight was saved by a newer Searchers. Upgrade to open it.")
        return DECODER.decode(text).fight
    except MsgspecError as error:
        raise Malformed(f"This fight's record is damaged: {error}.") from error
