"""What the people at the table do, as against their characters."""

from decimal import Decimal
from typing import ClassVar, assert_never

from rules.dice import Roll
from rules.events.base import Happening
from rules.exploring.oracle import Answer, Odds


class TableHappening(Happening, frozen=True):
    family: ClassVar[str] = "table"


class Seated(TableHappening, frozen=True, tag="seated"):
    name: str


class Unseated(TableHappening, frozen=True, tag="unseated"):
    name: str


class SeatRenamed(TableHappening, frozen=True, tag="seatrenamed"):
    old: str
    name: str


class Wrote(TableHappening, frozen=True, tag="wrote"):
    """Someone's own line in the journal."""

    name: str
    text: str


class RolledFor(TableHappening, frozen=True, tag="rolledfor"):
    """A roll from the dice box that says what it is for."""

    name: str
    roll: Roll
    label: str


class OracleAnswered(TableHappening, frozen=True, tag="oracleanswered"):
    name: str
    question: str
    odds: Odds
    face: int
    answer: Answer


class EveningEnded(TableHappening, frozen=True, tag="eveningended"):
    number: int
    # What the treasure that lay unclaimed was worth, for the next evening's recap. It is not shown.
    # Older lines lack it.
    lying: Decimal | None = None


TableEvent = Seated | Unseated | SeatRenamed | Wrote | RolledFor | OracleAnswered | EveningEnded


def for_players(event: TableEvent) -> TableEvent:
    match event:
        case (
            Seated()
            | Unseated()
            | SeatRenamed()
            | Wrote()
            | RolledFor()
            | OracleAnswered()
            | EveningEnded()
        ):
            return event
        case _:
            assert_never(event)
