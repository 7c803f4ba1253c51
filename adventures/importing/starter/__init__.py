"""The dungeon that comes with Searchers. It is read by the same reader as any other."""

from functools import cache
from importlib.resources import files

from adventures.importing.starter.plan import PINS, floor_plan, map_picture
from readers.modules import Adventure, read_adventure

__all__ = ["PINS", "adventure", "floor_plan", "map_picture", "text"]


def text() -> str:
    return files(__name__).joinpath("barrow.md").read_text("utf-8")


@cache
def adventure() -> Adventure:
    """It has the stats of all its monsters, so it needs no roster."""
    return read_adventure(text())
