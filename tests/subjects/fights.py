"""A fight from its start to its end, and hirelings."""

from itertools import count, cycle

from rules.fight import order, snapshot
from tests.searchers.access.expected import ACTION, FORM, GM, PAGE, SHEET, TABLE
from tests.searchers.storage.direct_play import Writer
from tests.searchers.storage.evening import DRAKE
from tests.searchers.storage.outside import at, rows

RULES = [
    (TABLE, PAGE, "past-fights past-fight"),
    (SHEET, ACTION, "own-turn"),
    ({GM}, FORM, "join-fight initiative unleash aim-spell end-fight hire"),
    ({GM}, PAGE, "fight-notes"),
    ({GM}, ACTION, "turn rule end-preview reopen dismiss"),
]
WRITES = """hire dismiss start-fight initiative own-turn unleash turn rule join-fight end-fight
reopen aim-spell"""
PREVIEWS = "end-preview"


def url_parameters(world):
    world.gm.do("hire", paste="War dog: AC 7, HD 2, hp 6, #AT 1, D 1-6")
    return {"hireling_id": world.campaign.hirelings.last().pk, "number": 0, "routine": 0}


def play(evening):
    def revision():
        return evening.value(f"SELECT revision FROM encounters_fight WHERE id = {fight}")

    def skip_to(name):
        latest = "SELECT present FROM encounters_fight ORDER BY id DESC"
        while order.current(snapshot.load(evening.value(latest))).actor.name != name:
            evening.do("turn", fight, revision=revision(), do="skip")

    humphrey = evening.recruit("Humphrey")
    evening.once("hire", paste="Porter: AC 9, HD 1")
    evening.once("dismiss", evening.newest("encounters_hireling"))
    evening.once("start-fight", paste=DRAKE, who=f"c{humphrey}")
    fight = evening.newest("encounters_fight")
    evening.once("initiative", fight, revision=revision(), reroll="on")
    skip_to("Humphrey")
    evening.once("own-turn", humphrey, fight, revision=revision())
    skip_to("Drake")
    evening.once("unleash", fight, 1, revision=revision(), targets="Humphrey")
    for do in ("attack", "skip", "round", "undo", "redo"):
        evening.once("turn", fight, revision=revision(), do=do)
        # As from several devices, whose pages have no key in common.
        evening.once("turn", fight, revision=revision(), do="undo" if do == "redo" else do, key="")
    evening.once("rule", fight, do="hurt", name="Drake", amount=1)
    evening.once("join-fight", fight, paste="Witch: AC 9, HD 2; Spells: magic missile")
    skip_to("Witch")
    evening.once("aim-spell", fight, revision=revision(), spell="Magic Missile", targets="Humphrey")
    evening.once("end-fight", fight, **evening.shown("end-fight", fight) | {"xp0": 10})
    evening.once("reopen", fight)
    evening.once("end-fight", fight, **evening.shown("end-fight", fight))


def fighting(server, gm):
    def stored():
        [(revision, head)] = rows(server, position)
        assert head == first_head + (revision - first_revision) % 2
        return revision - first_revision

    position = "SELECT revision, head FROM encounters_fight WHERE id = 1"
    [(first_revision, first_head)] = rows(server, position)
    moves = zip(cycle(["round", "undo", "redo", "undo"]), count(first_revision))
    return Writer(gm, at("turn", 1), ({"do": do, "revision": n} for do, n in moves), stored)


WRITERS = [fighting]
