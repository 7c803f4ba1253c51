"""The JSON that dungeon generators export: Watabou's One Page Dungeon, and donjon's."""

import re
from collections.abc import Iterable
from typing import Any

import msgspec

from readers.generators import donjon, watabou
from readers.generators.drawing import DrawnMap, drawn
from readers.modules import Adventure
from rules.errors import Malformed
from rules.monsters.stats import Monster

__all__ = ["DrawnMap", "is_json", "read"]

_OPENING = re.compile(r'\s*(?:\[\s*)*\{\s*["}]|\s*\[[\d\s,.\[\]-]*+(?:".*\]\s*)?\Z', re.S)
_TAKEN = "The JSON that can be read is Watabou's One Page Dungeon and donjon's dungeon."
_OURS = {
    "searchers-adventure": "That is an adventure file. Add it on a campaign's Adventure page.",
    "searchers-campaign": "That is a whole campaign. Load it from your list of campaigns.",
}
# Each is known by a field of its own.
_OTHERS = {
    "monsters": "That is a roster of monsters. The server's owner can import it in the admin.",
    "features": f"That is a map of a town or a region, with no rooms. {_TAKEN}",
    "floors": f"That is the plan of a house, with no key. {_TAKEN}",
    "line_of_sight": f"That is a map for a virtual tabletop, with no key. {_TAKEN}",
}
_STATISTICS = {"hd", "ac", "hit_dice", "hitdice", "armor_class", "armour_class", "ac_descending"}
# A cause can quote the file.
_LONGEST_CAUSE = 200


def is_json(text: str) -> bool:
    return bool(_OPENING.match(text))


def read(text: str, roster: Iterable[Monster], title: str) -> tuple[Adventure, DrawnMap | None]:
    """`title` is for a dungeon that has none. A file with no floor in it gives no map."""
    try:
        file = msgspec.json.decode(text)
        if isinstance(file, dict) and "rects" in file:
            adventure, grid = watabou.read(file, tuple(roster))
        elif isinstance(file, dict) and "rooms" in file and file.keys() & {"settings", "cells"}:
            adventure, grid = donjon.read(file, tuple(roster))
        else:
            raise Malformed(_what_it_is(file))
    except RecursionError as error:
        raise Malformed(f"That JSON is nested too deeply. {_TAKEN}") from error
    except msgspec.MsgspecError as error:
        cause = str(error)[:_LONGEST_CAUSE].rstrip(".")
        raise Malformed(f"That JSON is damaged: {cause}. Export it again.") from error
    adventure = msgspec.structs.replace(adventure, title=adventure.title or title)
    return adventure, drawn(grid) if grid.chambers or grid.passages else None


def _what_it_is(file: Any) -> str:
    first = file[0] if isinstance(file, list) and file else file
    fields = (
        {name.lower(): value for name, value in first.items()} if isinstance(first, dict) else {}
    )
    if ours := _OURS.get(str(fields.get("format"))):
        return ours
    if fields.keys() & _STATISTICS:
        return _OTHERS["monsters"]
    known = (message for name, message in _OTHERS.items() if name in fields)
    return next(known, f"That is JSON, but no dungeon that Searchers knows. {_TAKEN}")
