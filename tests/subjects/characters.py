"""Sheets, spells and the ledger."""

from itertools import repeat

from characters.models import Spell
from tests.searchers.access.expected import (
    ACTION,
    DJANGOS,
    FORM,
    GM,
    NOBODY,
    PAGE,
    SHEET,
    TABLE,
    standard_admin,
)
from tests.searchers.storage.direct_play import Writer
from tests.searchers.storage.evening import GEAR
from tests.searchers.storage.outside import at, value

RULES = [
    (TABLE, PAGE, "print rules ledger ledger-csv character-ledger"),
    (TABLE, FORM, "new-character"),
    (TABLE, ACTION, "random-character claim"),
    ({GM}, ACTION, "random-party"),
    (SHEET, FORM, "details character-notes gear level-up"),
    ({GM}, FORM, "stat-line-character correct status assign award"),
    ({GM}, ACTION, "award-preview reverse-award"),
    (NOBODY, DJANGOS, standard_admin("characters", "spell")),
]
WRITES = """new-character random-character random-party stat-line-character claim assign details
character-notes gear award level-up reverse-award correct status"""
PREVIEWS = "award-preview"


def url_parameters(world):
    awards = world.campaign.awards
    return {
        "award_id": awards.create(number=awards.count() + 1, reason="Idol", clock=0).pk,
        "admin/characters/": {"object_id": Spell.objects.first().pk},
    }


def play(evening):
    evening.once("new-character", name="Odo", hp=900, **GEAR)
    odo = evening.newest("characters_character")
    evening.once("random-character")
    evening.once("random-party")
    stranger = evening.newest("characters_character")
    evening.once("stat-line-character", line="Mara (AC 7 MV 9 HD 1 hp 6 #AT 1 D 1d8 sword)")
    evening.once("claim", odo)
    evening.once("assign", stranger, player="gm")
    evening.once("details", odo, name="Odo", description="Bald.")
    evening.once("character-notes", odo, **evening.shown("character-notes", odo) | {"text": "Hi"})
    evening.once("gear", odo, **GEAR | {"armour": "none"})
    evening.once("award", amount=5000, mode="each", who=[odo, stranger])
    evening.once("level-up", odo)
    evening.once("reverse-award", evening.newest("characters_award"))
    evening.once("correct", odo, level=1, hp=500, max_hp=900)
    evening.once("status", stranger, status="dead")


def awarding(server, gm):
    def stored():
        made = value(server, "SELECT count(*) FROM characters_award WHERE reason = 'Survived'")
        shares = value(server, "SELECT count(*) FROM characters_ledgerentry WHERE amount = 1")
        assert shares == made * len(party)
        return made

    party = [1, 2, 3, 4]
    data = {"amount": 1, "mode": "each", "who": party, "reason": "Survived"}
    return Writer(gm, at("award"), repeat(data), stored)


WRITERS = [awarding]
