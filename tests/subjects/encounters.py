"""Prepared encounters, and starting a fight."""

from tests.battle import GOBLINS
from tests.searchers.access.expected import ACTION, FORM, GM, PAGE
from tests.searchers.storage.evening import DRAKE

RULES = [
    ({GM}, PAGE, "encounters encounter"),
    ({GM}, FORM, "new-encounter edit-encounter add-treasure"),
    (
        {GM},
        ACTION,
        """start-fight lineup lineup-forecast start-encounter arrange-encounter delete-encounter
        remove-treasure drop-treasure""",
    ),
]
WRITES = """new-encounter edit-encounter add-treasure remove-treasure drop-treasure
arrange-encounter delete-encounter start-encounter"""
PREVIEWS = "lineup lineup-forecast"


def url_parameters(world):
    world.gm.do("new-encounter", paste=GOBLINS)
    return {"encounter_id": world.campaign.encounters.latest("pk").pk}


def play(evening):
    humphrey = evening.recruit("Humphrey")
    evening.once("new-encounter", name="Lair", paste=DRAKE)
    lair = evening.newest("encounters_encounter")
    evening.once("edit-encounter", lair, name="Den", paste=DRAKE)
    evening.once("add-treasure", lair, kind="gear", name="Crown")
    evening.once("add-treasure", lair, kind="gear", name="Sceptre")
    evening.once("remove-treasure", lair, thing="0 Crown")
    evening.once("drop-treasure", lair)
    evening.once("arrange-encounter", lair, do="duplicate")
    evening.once("delete-encounter", evening.newest("encounters_encounter"))
    evening.once("start-encounter", lair, picked="", who=f"c{humphrey}")
