"""Stunts and saves. They change nothing, so even in a fight they go to the table log only."""

from msgspec.structs import replace

from characters.models import Character
from characters.sheets import party
from rules import dice
from rules.characters.checks import Check
from rules.characters.sheets import Sheet
from rules.events import Tried
from rules.rulesets import Ruleset


def kinds(ruleset: Ruleset) -> dict[str, str]:
    found = {"stunt": "stunt", "save": "save"}
    return found | ({"d10-stunt": f"{ruleset.d10_stunt} stunt"} if ruleset.d10_stunt else {})


def check(sheet: Sheet, kind: str, modifier: int = 0) -> Check:
    return sheet.save(modifier) if kind == "save" else sheet.stunt(modifier, on_d10=kind != "stunt")


def attempt(character: Character, kind: str, modifier: int = 0, typed: int | None = None) -> Tried:
    party.check_standing(character)
    sheet = character.sheet
    rolled = check(sheet, kind, modifier).roll(dice.fair(), typed)
    believed = check(sheet.as_known, kind, modifier)
    tried = Tried(character.name, kinds(sheet.ruleset)[kind], rolled, modifier)
    return tried if believed == rolled.check else replace(tried, believed=believed)


def ask(
    character: Character, kind: str, modifier: int = 0, purpose: str = "", *, secret: bool = False
) -> None:
    """An empty kind withdraws the question."""
    character.asked_roll, character.asked_modifier = kind, modifier
    character.asked_for, character.asked_in_secret = purpose, secret
    character.save(update_fields=["asked_roll", "asked_modifier", "asked_for", "asked_in_secret"])
