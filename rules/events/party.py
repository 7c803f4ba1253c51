"""What happens to characters between fights."""

from typing import ClassVar, assert_never

from rules.events.base import Happening


class PartyHappening(Happening, frozen=True):
    family: ClassVar[str] = "party"


class Recruited(PartyHappening, frozen=True, tag="recruited"):
    name: str
    hp: int


PartyEvent = Recruited


def for_players(event: PartyEvent) -> PartyEvent:
    match event:
        case Recruited():
            return event
        case _:
            assert_never(event)
