"""The journal and its evenings."""

from table.journal import evenings
from tests.searchers.access.expected import ACTION, FORM, GM, PAGE, TABLE

RULES = [
    (TABLE, PAGE, "journal"),
    (TABLE, ACTION, "add-line"),
    ({GM}, FORM, "open-evening end-evening edit-recap"),
    ({GM}, ACTION, "reopen-evening arrive"),
]
WRITES = "add-line open-evening arrive end-evening edit-recap reopen-evening"


def url_parameters(world):
    number = evenings.present_number(world.campaign)
    return {"evening_id": evenings.end(world.campaign, number, "", "We lived.").pk}


def play(evening):
    evening.once("add-line", text="Buy rope.")
    evening.do("random-character")
    late = evening.newest("characters_character")
    evening.once("open-evening", listed=late)
    evening.once("arrive", late)
    evening.once("end-evening", **evening.shown("end-evening"))
    ended = evening.newest("campaigns_evening")
    evening.once("edit-recap", ended, title="The door", recap="We lived.")
    evening.once("reopen-evening", ended)


def furnish(campaign):
    evenings.end(campaign, 1, "Goblins", "- **Fights:** won")
