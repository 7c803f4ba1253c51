"""The campaign's own monsters, and its prepared encounters, rooms' among them."""

from collections import defaultdict
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta

from campaigns import staging
from campaigns.models import Campaign
from characters.items import inventory
from characters.models import Floor
from encounters import models
from encounters.prepared.prepared import TREASURES
from encounters.roster import imports, roster
from rules import limits
from rules.dice import Dice
from rules.fight import validation
from rules.fight.validation import require
from rules.items.treasure import Find
from rules.monsters.stats import Group, Monster, Name
from searchers.storage.campaign_file.records import (
    Ids,
    Notes,
    Positions,
    Record,
    columns,
    record,
    within,
)
from searchers.storage.campaign_file.subjects.items import Item, check_find, check_item

if TYPE_CHECKING:
    from searchers.storage.campaign_file.format import CampaignFile


class Encounter(Record):
    name: Name
    notes: Notes = ""
    groups: Annotated[tuple[Group, ...], Meta(max_length=limits.COMBATANTS)] = ()
    treasure: Annotated[tuple[Find, ...], Meta(max_length=TREASURES)] = ()
    played: bool = False
    listed: bool = True
    stocked: tuple[Group, ...] | None = None
    left_behind: tuple[Item, ...] = ()


def write(file: "CampaignFile", campaign: Campaign, positions: Positions) -> None:
    file.monsters = [stats for _, stats in imports.stats_of(campaign.monsters.all())]
    lying: dict[int | None, list[Item]] = defaultdict(list)
    for item in campaign.items.exclude(floor=None):
        lying[item.floor_id].append(record(Item, item))
    file.encounters = [
        record(
            Encounter,
            encounter,
            groups=encounter.monsters,
            left_behind=tuple(lying[encounter.floor_id]),
        )
        for encounter in positions.number(campaign.encounters.all())
    ]


def check(file: "CampaignFile") -> None:
    for monster in file.monsters:
        with within(monster.name):
            check_roster_monster(monster)
    for encounter in file.encounters:
        with within(encounter.name):
            check_encounter(encounter)


def check_roster_monster(monster: Monster) -> None:
    """The roster stores dice as text, and reads them back."""
    require(monster.name, "A monster has no name.")
    damages = [blow.damage for routine in monster.routines for blow in routine]
    for dice in filter(None, {monster.hp_dice, *damages}):
        Dice.parse(str(dice))


def check_group(group: Group) -> None:
    require(group.monster.name, "A monster has no name.")
    require(1 <= group.count.high <= limits.COMBATANTS, f"{group.count} is out of range.")
    validation.check_routines(group.monster.routines)


def check_encounter(encounter: Encounter) -> None:
    for group in (*encounter.groups, *(encounter.stocked or ())):
        check_group(group)
    for find in encounter.treasure:
        check_find(find)
        inventory.check_amount(find)
    for left in encounter.left_behind:
        check_item(left)


def load(file: "CampaignFile", campaign: Campaign, ids: Ids) -> None:
    roster.add_in_pieces(file.monsters, campaign)
    littered = [at for at, encounter in enumerate(file.encounters) if encounter.left_behind]
    floors = dict(
        zip(littered, staging.insert(Floor(campaign=campaign) for _ in littered), strict=True)
    )
    staging.insert(
        item.row(campaign, "floor", floor_id=floor.pk)
        for at, floor in floors.items()
        for item in file.encounters[at].left_behind
    )
    ids.insert(
        models.Encounter(
            campaign=campaign,
            position=position,
            monsters=encounter.groups,
            floor=floors.get(position),
            **columns(encounter, "groups", "left_behind"),
        )
        for position, encounter in enumerate(file.encounters)
    )
