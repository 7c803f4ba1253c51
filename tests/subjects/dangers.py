"""Rolls, dangers, magic and time, outside fights."""

from tests.searchers.access.expected import ACTION, FORM, GM, SHEET, TABLE

RULES = [
    (SHEET, FORM, "roll read drink cast"),
    (TABLE, ACTION, "undo"),
    ({GM}, FORM, "group-roll check danger condition"),
    ({GM}, ACTION, "pass-time redo lift withdraw-roll"),
]
WRITES = """roll group-roll danger drink read pass-time condition lift withdraw-roll
undo redo check"""


def play(evening):
    humphrey = evening.recruit("Humphrey")
    who = f"c{humphrey}"
    evening.once("roll", humphrey, kind="save")
    evening.once("group-roll", who=who, kind="save", how="open")
    evening.once("check", who=who, kind="search", how="usual")
    evening.once("danger", who=who, size="person")
    evening.once("undo")
    evening.do("danger", who=who, size="person")
    evening.do("add-item", humphrey, kind="potion")
    evening.once("drink", evening.newest("characters_item"), who=who)
    evening.do("add-item", humphrey, kind="book", spell="other", spell_name="Light")
    evening.once("read", evening.newest("characters_item"), who=who)
    evening.once("undo")
    evening.once("redo")
    evening.once("pass-time", span="turn")
    evening.once("condition", who=who, typed="poisoned 1 day")
    evening.once("lift", who=who, condition="poisoned")
    evening.do("group-roll", who=who, kind="save", how="ask")
    evening.once("withdraw-roll")
