"""What the people at the table do, as against their characters."""

from typing import ClassVar, assert_never

from rules.events.base import Happening


class TableHappening(Happening, frozen=True):
    family: ClassVar[str] = "table"


class Seated(TableHappening, frozen=True, tag="seated"):
    name: str


TableEvent = Seated


def for_players(event: TableEvent) -> TableEvent:
    match event:
        case Seated():
            return event
        case _:
            assert_never(event)
