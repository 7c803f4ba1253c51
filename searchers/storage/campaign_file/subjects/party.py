"""Characters and hirelings. `items` fills the packs, and what is worn."""

from decimal import Decimal
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta

from campaigns.models import Campaign
from characters.models import Character as CharacterRow
from encounters.models import Hireling as HirelingRow
from rules import limits
from rules.conditions import Conditions
from rules.fight import validation
from rules.fight.validation import require
from rules.kits.values import WORD
from rules.monsters.stats import HitPoints, Monster, Name
from rules.rulesets import Ruleset
from rules.spells import MOST_LEARNED, Learned
from searchers.storage.campaign_file.records import (
    Clock,
    Description,
    HpLeft,
    Ids,
    Notes,
    Positions,
    Record,
    Sentence,
    check_points_into,
    columns,
    record,
    within,
)
from searchers.storage.campaign_file.subjects.items import Item, check_worth

if TYPE_CHECKING:
    from searchers.storage.campaign_file.format import CampaignFile


class Character(Record):
    name: Name
    level: Annotated[int, Meta(ge=1, le=limits.LEVEL)]
    hp: HpLeft
    max_hp: HitPoints
    xp: int
    description: Description = ""
    notes: Notes = ""
    offered: bool = True
    status: Literal["active", "prisoner", "dead", "retired"] = "active"
    fell_at: Clock | None = None
    how_fell: Sentence = ""
    last_stat_line: Description = ""
    stripped: bool = False
    asked_roll: Literal["", "stunt", "d10-stunt", "save"] = ""
    asked_modifier: Annotated[int, Meta(ge=-limits.MODIFIER, le=limits.MODIFIER)] = 0
    worn: list[Item] = []
    pack: list[Item] = []
    class_name: Annotated[str, Meta(max_length=WORD)] = ""
    learned: Annotated[tuple[Learned, ...], Meta(max_length=MOST_LEARNED)] = ()
    spell_levels_used: Annotated[int, Meta(ge=0, le=2 * limits.LEVEL)] = 0
    conditions: Conditions = ()
    died_at: Clock | None = None
    away: bool = False
    may_roll_money: bool = False
    starting_money: Decimal = Decimal(0)
    outfits_until: Clock = 0
    asked_for: Description = ""
    asked_in_secret: bool = False


class Hireling(Record):
    name: Name
    monster: Monster
    hp: HpLeft
    max_hp: HitPoints
    conditions: Conditions = ()
    used: tuple[Name, ...] = ()
    used_on: Clock = 0
    wage: Decimal = Decimal(0)
    paid_until: Clock = 0


def write(file: "CampaignFile", campaign: Campaign, positions: Positions) -> None:
    characters = positions.number(campaign.characters.all())
    file.characters = [record(Character, character, worn=[], pack=[]) for character in characters]
    hirelings = positions.number(campaign.hirelings.all())
    file.hirelings = [record(Hireling, hireling) for hireling in hirelings]


def check(file: "CampaignFile") -> None:
    ruleset = file.rules()
    for character in file.characters:
        with within(character.name):
            check_character(character, ruleset)
    for hireling in file.hirelings:
        with within(hireling.name):
            require(hireling.hp <= hireling.max_hp, "Hit points are above the maximum.")
            validation.check_routines(hireling.monster.routines)
            check_worth("Its wage", hireling.wage)


def check_character(character: Character, ruleset: Ruleset) -> None:
    require(character.name, "A character has no name.")
    check_worth("Starting money", character.starting_money)
    require(character.hp <= character.max_hp, "Hit points are above the maximum.")
    classes = ["", *(character_class.name for character_class in ruleset.kit.classes)]
    require(character.class_name in classes, f"There is no class “{character.class_name}”.")


def load(file: "CampaignFile", campaign: Campaign, ids: Ids) -> None:
    ids.insert(
        CharacterRow(campaign=campaign, **columns(character, "worn", "pack"))
        for character in file.characters
    )
    ids.insert(HirelingRow(campaign=campaign, **columns(hireling)) for hireling in file.hirelings)


# A wound or a fighter links to a character or to a hireling, its body.


def body_positions(
    positions: Positions, character_id: int | None, hireling_id: int | None
) -> dict[str, int | None]:
    return {
        "character": positions.of(CharacterRow, character_id),
        "hireling": positions.of(HirelingRow, hireling_id),
    }


def check_body(file: "CampaignFile", character: int | None, hireling: int | None) -> None:
    check_points_into(file.characters, character, "a character")
    check_points_into(file.hirelings, hireling, "a hireling")
    require(None in (character, hireling), "Someone is both character and hireling.")


def body_ids(ids: Ids, character: int | None, hireling: int | None) -> dict[str, int | None]:
    return {
        "character_id": ids.at(CharacterRow, character),
        "hireling_id": ids.at(HirelingRow, hireling),
    }
