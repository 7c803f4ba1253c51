"""What happens while the party explores an adventure."""

from typing import Annotated, ClassVar, assert_never

from msgspec import Meta

from rules import clock
from rules.dice import Roll
from rules.events.base import Happening

# A picture's address for players.
Token = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{0,40}\Z")]


class ExpeditionHappening(Happening, frozen=True):
    family: ClassVar[str] = "expedition"


class _ForTheGm(ExpeditionHappening, frozen=True, kw_only=True):
    secret: bool = True


class Entered(ExpeditionHappening, frozen=True, tag="entered"):
    room: str
    # What players call it. Older lines lack this, and go by `room`.
    known_as: str = ""


class TitleShown(ExpeditionHappening, frozen=True, tag="titleshown"):
    known_as: str
    title: str


class Left(ExpeditionHappening, frozen=True, tag="left"):
    pass


class SetOut(ExpeditionHappening, frozen=True, tag="setout"):
    # Empty for a town that is off the map. Players are not told it.
    to: str = ""


class Travelled(ExpeditionHappening, frozen=True, tag="travelled"):
    turns: int
    # The wandering checks that brought nothing. Players are not told them.
    quiet: int = 0

    @property
    def length(self) -> str:
        return clock.length(self.turns)


class Ate(ExpeditionHappening, frozen=True, tag="ate"):
    rations: int
    hungry: int = 0


class LightLit(ExpeditionHappening, frozen=True, tag="lightlit"):
    name: str
    light: str


class LightOut(ExpeditionHappening, frozen=True, tag="lightout"):
    name: str
    light: str
    burnt: bool = True


class WanderingChecked(_ForTheGm, frozen=True, tag="wanderingchecked"):
    face: int
    # Empty if nothing came.
    met: str = ""


class MeetingPassed(_ForTheGm, frozen=True, tag="meetingpassed"):
    who: str


class Reacted(_ForTheGm, frozen=True, tag="reacted"):
    who: str
    roll: Roll
    reaction: str


class TalkedPast(ExpeditionHappening, frozen=True, tag="talkedpast"):
    who: str
    xp_each: int


class MonstersMoved(_ForTheGm, frozen=True, tag="monstersmoved"):
    who: str
    room: str


class TableRolled(_ForTheGm, frozen=True, tag="tablerolled"):
    table: str
    roll: Roll
    text: str


class TextRolled(_ForTheGm, frozen=True, tag="textrolled"):
    """Dice in a module's text. A chance comes off on `within` or less."""

    roll: Roll
    within: int = 0


class Shown(ExpeditionHappening, frozen=True, tag="shown"):
    """A passage, or a picture by its token."""

    text: str = ""
    picture: Token = ""


ExpeditionEvent = (
    Entered
    | TitleShown
    | Left
    | SetOut
    | Travelled
    | Ate
    | LightLit
    | LightOut
    | WanderingChecked
    | MeetingPassed
    | Reacted
    | TalkedPast
    | MonstersMoved
    | TableRolled
    | TextRolled
    | Shown
)


def for_players(event: ExpeditionEvent) -> ExpeditionEvent:
    match event:
        case Entered():
            return Entered(event.known_as or event.room)
        case SetOut():
            return SetOut()
        case Travelled():
            return Travelled(event.turns)
        case Ate() | TitleShown() | Left() | LightLit() | LightOut() | TalkedPast() | Shown():
            return event
        # These are secret by their kind, and so have been left out already.
        case (
            WanderingChecked()
            | MeetingPassed()
            | Reacted()
            | MonstersMoved()
            | TableRolled()
            | TextRolled()
        ):
            return event
        case _:
            assert_never(event)
