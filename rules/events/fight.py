"""What happens in a fight, and the blows of dangers and spells outside one."""

from typing import Literal

from msgspec import Struct

from rules.characters.checks import Attempt, Check
from rules.conditions import Condition
from rules.dice import Roll
from rules.events.base import Happening

Status = Literal[
    "standing", "down", "put out", "withdrew", "surrendered", "defeated", "left", "removed"
]


class Joined(Happening, frozen=True, tag="joined"):
    names: tuple[str, ...]
    party: bool = False


class RoundBegan(Happening, frozen=True, tag="roundbegan"):
    number: int


class Attacked(Happening, frozen=True, tag="attacked"):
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
    # It hit, but with a weapon that cannot harm the target.
    harmless: bool = False


class Struck(Happening, frozen=True, tag="struck"):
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
    condition: Condition | None = None
    immune: bool = False
    # Where a danger struck. For the GM alone.
    room: str = ""


class Nerve(Struct, frozen=True, array_like=True, gc=False):
    name: str
    face: int
    holds: bool
    # None for the players.
    level: int | None


class MoraleChecked(Happening, frozen=True, tag="moralechecked"):
    trigger: str
    nerves: tuple[Nerve, ...]

    @property
    def broken(self) -> list[Nerve]:
        return [nerve for nerve in self.nerves if not nerve.holds]

    @property
    def steady(self) -> list[Nerve]:
        return [nerve for nerve in self.nerves if nerve.holds]


class StatusChanged(Happening, frozen=True, tag="statuschanged"):
    name: str
    status: Status


class Noted(Happening, frozen=True, tag="noted"):
    name: str
    note: str


class Used(Happening, frozen=True, tag="used"):
    """Someone read a scroll, cast a spell, drank a potion or let loose a breath."""

    name: str
    verb: Literal["reads", "drinks", "uses", "casts", "turns"]
    what: str
    # A spell that changes no number here, and so is the GM's to play.
    unplayed: bool = False


class Skipped(Happening, frozen=True, tag="skipped"):
    name: str


class Revealed(Happening, frozen=True, tag="revealed"):
    name: str


class Reordered(Happening, frozen=True, tag="reordered"):
    typed: tuple[tuple[str, int], ...] = ()


class Fled(Happening, frozen=True, tag="fled"):
    pass


class Tried(Happening, frozen=True, tag="tried"):
    """A stunt or a save."""

    name: str
    what: str
    attempt: Attempt
    modifier: int = 0
    of_monster: bool = False
    # What the player's sheet says is needed, where a secret condition makes that differ.
    believed: Check | None = None


class Rolled(Happening, frozen=True, tag="rolled"):
    name: str
    roll: Roll


class Lifted(Happening, frozen=True, tag="lifted"):
    """A condition ended, by itself or at the GM's word."""

    name: str
    condition: str


class Regenerated(Happening, frozen=True, tag="regenerated"):
    name: str
    amount: int


class Waived(Happening, frozen=True, tag="waived"):
    """The GM let a victim off a save."""

    name: str
    cause: str


class Placed(Happening, frozen=True, tag="placed"):
    name: str
    behind: bool


FightEvent = (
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
    | Lifted
    | Regenerated
    | Waived
    | Placed
)
