"""What happens to treasure and gear."""

from typing import ClassVar, assert_never

from rules.events.base import Happening


class LootHappening(Happening, frozen=True):
    family: ClassVar[str] = "loot"


class Found(LootHappening, frozen=True, tag="found"):
    things: tuple[str, ...]


LootEvent = Found


def for_players(event: LootEvent) -> LootEvent:
    match event:
        case Found():
            return event
        case _:
            assert_never(event)
