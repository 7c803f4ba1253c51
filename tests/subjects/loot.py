"""Packs, the pile and the stash."""

from itertools import repeat

from rules import effects
from tests.factories import ItemFactory
from tests.searchers.access.expected import ACTION, FORM, GM, PAGE, SHEET, TABLE
from tests.searchers.storage.direct_play import Writer
from tests.searchers.storage.outside import at, value

RULES = [
    (TABLE, PAGE, "loot"),
    (TABLE, ACTION, "take split-coins"),
    (SHEET, PAGE, "item"),
    (SHEET, FORM, "add-item change-item"),
    (SHEET, ACTION, "give drop"),
    ({GM}, FORM, "add-loot"),
    ({GM}, ACTION, "strip random-loot leave-pile identify"),
]
WRITES = "strip leave-pile add-loot take give drop change-item split-coins random-loot add-item"
WRITES += " identify"
BEADS = 1_000_000


def url_parameters(world):
    scroll = ItemFactory(character=world.humphrey, kind="scroll", spell=effects.Spell("Light"))
    return {"item_id": scroll.pk}


def play(evening):
    humphrey, mara, odo = (evening.recruit(name) for name in ("Humphrey", "Mara", "Odo"))
    evening.do("status", odo, status="dead")
    evening.once("strip", odo)
    evening.once("leave-pile")
    evening.once("add-loot", kind="tiny", name="gold", count=100, value=1)
    evening.once("take", evening.newest("characters_item"), to=humphrey, count=10)
    purse = evening.newest("characters_item")
    evening.once("give", purse, to=mara, count=1)
    evening.once("drop", purse, count=1)
    evening.once("change-item", purse, name="silver", count=5)
    evening.once("split-coins")
    evening.once("random-loot")
    evening.once("add-item", humphrey, kind="potion")
    evening.do("add-loot", finds="sword +1")
    evening.once("identify", evening.newest("characters_item"))


def spending(server, gm):
    def stored():
        left = value(server, f"SELECT count FROM characters_item WHERE id = {beads}")
        told = value(
            server, "SELECT count(*) FROM campaigns_logentry WHERE events LIKE '%dropped%'"
        )
        assert told == BEADS - left
        return told

    gm.do(at("add-loot"), kind="tiny", name="beads", count=BEADS)
    beads = value(server, "SELECT max(id) FROM characters_item")
    return Writer(gm, at("drop", beads), repeat({"count": 1}), stored)


WRITERS = [spending]
