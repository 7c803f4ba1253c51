"""Kits, classes and spell lists."""

from characters.models import Spell
from characters.spells import spell_list
from tests.searchers.access.expected import ACTION, FORM, GM, PAGE, SHEET, TABLE

RULES = [
    (TABLE, PAGE, "spells"),
    (TABLE, ACTION, "class-gear"),
    (SHEET, FORM, "learn-spell"),
    ({GM}, PAGE, "kit kit-file"),
    ({GM}, FORM, "edit-kit new-spell edit-spell change-class forget-spell"),
    ({GM}, ACTION, "kit-preview remove-spell class-preview"),
]
WRITES = """edit-kit new-spell edit-spell remove-spell change-class learn-spell
forget-spell cast"""
PREVIEWS = "kit-preview class-gear class-preview"


def url_parameters(world):
    return {"part": "words", "spell_id": world.campaign.own_spells.create(name="Itch").pk}


def play(evening):
    evening.once("edit-kit", "price", name="Mule", price="30")
    evening.once("undo")
    evening.do("edit-kit", "switch", kit_key="fantasy")
    evening.once("new-spell", **evening.shown("new-spell") | {"name": "Itch"})
    itch = evening.newest("characters_spell")
    evening.once("edit-spell", itch, **evening.shown("edit-spell", itch) | {"text": "It itches."})
    evening.once("remove-spell", itch)
    pell = evening.recruit("Pell")
    evening.once("change-class", pell, class_name="wizard")
    evening.once("learn-spell", pell, spell="Light")
    evening.once("cast", pell, spell="Light", who=f"c{pell}")
    evening.once("forget-spell", pell, spell="Light")


def furnish(campaign):
    spell_list.keep(
        campaign, Spell(campaign=campaign, name="Itch", text="It itches.", lists=["wizard"])
    )
