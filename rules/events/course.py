"""The course of play: fights begun and ended, time passing, hirelings coming and going."""

from typing import ClassVar, Literal, assert_never

from rules.events.base import Happening

Outcome = Literal["won", "lost", "fled", "called off"]


class CourseHappening(Happening, frozen=True):
    family: ClassVar[str] = "course"


class FightBegan(CourseHappening, frozen=True, tag="fightbegan"):
    pass


class FightEnded(CourseHappening, frozen=True, tag="fightended"):
    outcome: Outcome
    dead: tuple[str, ...] = ()
    prisoners: tuple[str, ...] = ()
    # As the players know them, by kind: "Goblin ×6, Ogre".
    defeated: str = ""
    xp: int = 0


class FightReopened(CourseHappening, frozen=True, tag="fightreopened"):
    pass


class LevelsLost(CourseHappening, frozen=True, tag="levelslost"):
    name: str
    level: int
    max_hp: int


class TimePassed(CourseHappening, frozen=True, tag="timepassed"):
    # A key of `clock.SPANS`.
    span: str
    now: int
    cut_short: bool = False
    turns: int = 1
    # Other events follow, and after them the time.
    eventful: bool = False


class ClockRead(CourseHappening, frozen=True, tag="clockread"):
    now: int


class Rested(CourseHappening, frozen=True, tag="rested"):
    name: str
    hp: int


class Recovered(CourseHappening, frozen=True, tag="recovered"):
    name: str


class SpellsRegained(CourseHappening, frozen=True, tag="spellsregained"):
    name: str


class ReadyAgain(CourseHappening, frozen=True, tag="readyagain"):
    book: str


class SpellEnded(CourseHappening, frozen=True, tag="spellended"):
    spell: str


class Hired(CourseHappening, frozen=True, tag="hired"):
    names: tuple[str, ...]


class Dismissed(CourseHappening, frozen=True, tag="dismissed"):
    name: str


class TakenBack(CourseHappening, frozen=True, tag="takenback"):
    what: str


CourseEvent = (
    FightBegan
    | FightEnded
    | FightReopened
    | LevelsLost
    | TimePassed
    | ClockRead
    | Rested
    | Recovered
    | SpellsRegained
    | ReadyAgain
    | SpellEnded
    | Hired
    | Dismissed
    | TakenBack
)


def for_players(event: CourseEvent) -> CourseEvent:
    match event:
        case (
            FightBegan()
            | FightEnded()
            | FightReopened()
            | LevelsLost()
            | TimePassed()
            | ClockRead()
            | Rested()
            | Recovered()
            | SpellsRegained()
            | ReadyAgain()
            | SpellEnded()
            | Hired()
            | Dismissed()
            | TakenBack()
        ):
            return event
        case _:
            assert_never(event)
