"""The campaign's own monsters, and its prepared encounters, rooms' among them."""

from typing import TYPE_CHECKING, Annotated

from msgspec import Meta

from campaigns.models import Campaign
from characters.items import inventory
from characters.items.treasure import Treasure
from characters.items.values import LeftItem
from encounters import models
from encounters.prepared.prepared import TREASURES
from encounters.roster import imports, roster
from rules import limits
from rules.dice import Dice
from rules.fight import validation
from rules.fight.validation import require
from rules.monsters import stats as monsters
from rules.monsters.stats import Name
from searchers.storage.campaign_file.records import (
    Ids,
    Notes,
    Positions,
    Record,
    columns,
    record,
    within,
)
from searchers.storage.campaign_file.subjects.items import check_item, check_thing

if TYPE_CHECKING:
    from searchers.storage.campaign_file.format import CampaignFile


class Encounter(Record):
    name: Name
    notes: Notes = ""
    groups: Annotated[tuple[monsters.Group, ...], Meta(max_length=limits.COMBATANTS)] = ()
    treasure: Annotated[tuple[Treasure, ...], Meta(max_length=TREASURES)] = ()
    treasure_dropped: bool = False
    played: bool = False
    listed: bool = True
    stocked: tuple[monsters.Group, ...] | None = None
    left_behind: tuple[LeftItem, ...] = ()


def write(file: "CampaignFile", campaign: Campaign, positions: Positions) -> None:
    file.monsters = [stats for _, stats in imports.stats_of(campaign.monsters.all())]
    file.encounters = [
        record(Encounter, encounter, groups=encounter.monsters)
        for encounter in positions.number(campaign.encounters.all())
    ]


def check(file: "CampaignFile") -> None:
    for monster in file.monsters:
        with within(monster.name):
            check_roster_monster(monster)
    for encounter in file.encounters:
        with within(encounter.name):
            check_encounter(encounter)


def check_roster_monster(monster: monsters.Monster) -> None:
    """The roster stores dice as text, and reads them back."""
    require(monster.name, "A monster has no name.")
    damages = [blow.damage for routine in monster.routines for blow in routine]
    for dice in filter(None, {monster.hp_dice, *damages}):
        Dice.parse(str(dice))


def check_encounter(encounter: Encounter) -> None:
    for group in (*encounter.groups, *(encounter.stocked or ())):
        require(group.monster.name, "A monster has no name.")
        require(1 <= group.count.high <= limits.COMBATANTS, f"{group.count} is out of range.")
        validation.check_routines(group.monster.routines)
    for thing in encounter.treasure:
        check_thing(thing)
        inventory.check_amount(thing)
    for left in encounter.left_behind:
        check_item(left.thing)


def load(file: "CampaignFile", campaign: Campaign, ids: Ids) -> None:
    roster.add_in_pieces(file.monsters, campaign)
    ids.insert(
        models.Encounter(
            campaign=campaign,
            position=position,
            monsters=encounter.groups,
            **columns(encounter, "groups"),
        )
        for position, encounter in enumerate(file.encounters)
    )
