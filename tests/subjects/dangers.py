"""Rolls, dangers, magic and time, outside fights."""

from tests.searchers.access.expected import ACTION, FORM, GM, SHEET

RULES = [
    (SHEET, FORM, "roll read drink"),
    ({GM}, FORM, "group-roll danger"),
    ({GM}, ACTION, "pass-time take-back"),
]
WRITES = "roll group-roll danger take-back drink read pass-time"


def play(evening):
    humphrey = evening.recruit("Humphrey")
    who = f"c{humphrey}"
    evening.once("roll", humphrey, kind="save")
    evening.once("group-roll", who=who, kind="save", how="open")
    evening.once("danger", who=who, size="person")
    evening.once("take-back", evening.newest("campaigns_logentry"))
    evening.do("add-item", humphrey, kind="potion")
    evening.once("drink", evening.newest("characters_item"), who=who)
    evening.do("add-item", humphrey, kind="book", spell="other", spell_name="Light")
    evening.once("read", evening.newest("characters_item"), who=who)
    evening.once("pass-time", span="turn")
