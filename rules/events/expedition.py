"""What happens while the party explores an adventure."""

from typing import ClassVar, assert_never

from rules.events.base import Happening


class ExpeditionHappening(Happening, frozen=True):
    family: ClassVar[str] = "expedition"


class Entered(ExpeditionHappening, frozen=True, tag="entered"):
    room: str


ExpeditionEvent = Entered


def for_players(event: ExpeditionEvent) -> ExpeditionEvent:
    match event:
        case Entered():
            return event
        case _:
            assert_never(event)
