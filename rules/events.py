"""What happened, as data. `templates/events/` has the words for each kind, under its tag."""

from typing import Literal

from msgspec import Struct, json

from rules.checks import Attempt
from rules.dice import Roll

Status = Literal[
    "standing", "down", "put out", "withdrew", "surrendered", "defeated", "left", "removed"
]


class Happening(Struct, frozen=True, kw_only=True, omit_defaults=True, tag=str.lower, gc=False):
    # For the GM's eyes: a note, or anything about a hidden monster.
    secret: bool = False

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class Joined(Happening, frozen=True):
    names: tuple[str, ...]
    party: bool = False


class RoundBegan(Happening, frozen=True):
    number: int


class Attacked(Happening, frozen=True):
    attacker: str
    target: str
    weapon: str
    attempt: Attempt
    roll: Roll | None = None
    damage: int = 0
    rider: str = ""
    # The ruleset's word for what the blow made of the target: "dead", "wounded".
    fell: str = ""
    earns_cleave: bool = False
    is_cleave: bool = False
    modifier: int = 0


class Struck(Happening, frozen=True):
    """A danger, spell, potion or the GM's hand reached someone."""

    cause: str
    victim: str
    save: Attempt | None = None
    roll: Roll | None = None
    damage: int = 0
    healing: int = 0
    put_out: bool = False
    rider: str = ""
    fell: str = ""


class Nerve(Struct, frozen=True, array_like=True, gc=False):
    name: str
    face: int
    holds: bool
    # None for the players.
    level: int | None


class MoraleChecked(Happening, frozen=True):
    trigger: str
    nerves: tuple[Nerve, ...]

    @property
    def broken(self) -> list[Nerve]:
        return [nerve for nerve in self.nerves if not nerve.holds]

    @property
    def steady(self) -> list[Nerve]:
        return [nerve for nerve in self.nerves if nerve.holds]


class StatusChanged(Happening, frozen=True):
    name: str
    status: Status


class Noted(Happening, frozen=True):
    name: str
    note: str


class Used(Happening, frozen=True):
    """Someone read a scroll, drank a potion or let loose a breath."""

    name: str
    verb: Literal["reads", "drinks", "uses"]
    what: str


class Skipped(Happening, frozen=True):
    name: str


class Revealed(Happening, frozen=True):
    name: str


class Reordered(Happening, frozen=True):
    typed: tuple[tuple[str, int], ...] = ()


class Fled(Happening, frozen=True):
    pass


class Tried(Happening, frozen=True):
    """A stunt or a save."""

    name: str
    what: str
    attempt: Attempt
    modifier: int = 0
    of_monster: bool = False


class Rolled(Happening, frozen=True):
    name: str
    roll: Roll


Event = (
    Joined
    | RoundBegan
    | Attacked
    | Struck
    | MoraleChecked
    | StatusChanged
    | Noted
    | Used
    | Skipped
    | Revealed
    | Reordered
    | Fled
    | Tried
    | Rolled
)

DECODER = json.Decoder(list[Event])


def dump(events: list[Event]) -> str:
    return json.encode(events).decode()


def load(text: str) -> list[Event]:
    return DECODER.decode(text)
