"""What happens to characters between fights."""

from typing import ClassVar, assert_never

from rules.events.base import Happening


class PartyHappening(Happening, frozen=True):
    family: ClassVar[str] = "party"


class Recruited(PartyHappening, frozen=True, tag="recruited"):
    name: str
    hp: int


class SheetCorrected(PartyHappening, frozen=True, tag="sheetcorrected"):
    name: str
    level: int
    hp: int
    max_hp: int


class Levelled(PartyHappening, frozen=True, tag="levelled"):
    name: str
    level: int
    old_max_hp: int = 0
    max_hp: int = 0


class Died(PartyHappening, frozen=True, tag="died"):
    """Outside the end of a fight."""

    name: str


class StandingChanged(PartyHappening, frozen=True, tag="standingchanged"):
    """Retired, taken prisoner, away, or back. Both are a character's statuses, or "away"."""

    name: str
    status: str
    was: str


class Awarded(PartyHappening, frozen=True, tag="awarded"):
    """XP that no fight gave. A reversal has negative shares."""

    reason: str
    shares: tuple[tuple[str, int], ...]


class ClassChanged(PartyHappening, frozen=True, tag="classchanged"):
    name: str
    class_name: str


class SpellLearned(PartyHappening, frozen=True, tag="spelllearned"):
    name: str
    spell: str
    # What was used up for it.
    source: str = ""


class SpellForgotten(PartyHappening, frozen=True, tag="spellforgotten"):
    name: str
    spell: str


class KitChanged(PartyHappening, frozen=True, tag="kitchanged"):
    kit: str
    # Those whose sheets it changed.
    names: tuple[str, ...] = ()


PartyEvent = (
    Recruited
    | SheetCorrected
    | Levelled
    | Died
    | StandingChanged
    | Awarded
    | ClassChanged
    | SpellLearned
    | SpellForgotten
    | KitChanged
)


def for_players(event: PartyEvent) -> PartyEvent:
    match event:
        case Recruited() | SheetCorrected() | Levelled() | Died() | StandingChanged() | Awarded():
            return event
        case ClassChanged() | SpellLearned() | SpellForgotten() | KitChanged():
            return event
        case _:
            assert_never(event)
