"""The monsters that a new server begins with, as stat lines.

A migration adds each file once, so nothing an editor changes or deletes comes back. To ship more,
put them in a new file with a migration of its own.
"""

from importlib.resources import files

from msgspec.structs import replace

from readers import statlines
from rules.monsters.stats import Monster

# Powers that their notes only hint at.
_HINTED = {
    "Gargoyle": "only magic",
    "Vampire": "only magic; regenerates 3",
    "Wererat": "only silver",
    "Werewolf": "only silver",
}


def monsters(filename: str = "classics.txt") -> list[Monster]:
    readings = statlines.read(files(__name__).joinpath(filename).read_text("utf-8"))
    return [
        replace(
            monster,
            source="",
            powers=(*monster.powers, *statlines.read_powers(_HINTED.get(monster.name, ""))),
        )
        for monster in (reading.monster for reading in readings)
    ]
