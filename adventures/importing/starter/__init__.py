"""The dungeon that comes with Searchers. It is read by the same reader as any other."""

from functools import cache
from importlib.resources import files

from adventures.importing.starter.plan import PINS, floor_plan, map_picture
from readers.modules import Adventure, read_adventure
from rules import clock
from rules.exploring.places import Route

__all__ = ["PINS", "ROUTES", "adventure", "floor_plan", "map_picture", "text"]

ROUTES = (
    Route(("Combe Ashby Village", "The Barrow"), 6 * clock.HOUR),
    Route(("Combe Ashby Village", "The Drove Road"), 3 * clock.HOUR),
    Route(("The Drove Road", "The Barrow"), 3 * clock.HOUR),
)


def text() -> str:
    return files(__name__).joinpath("barrow.md").read_text("utf-8")


@cache
def adventure() -> Adventure:
    """It has the stats of all its monsters, so it needs no roster."""
    return read_adventure(text())
