"""Items wherever they are, what is worn, the treasure that gave XP, and the shop."""

from decimal import Decimal
from typing import TYPE_CHECKING
from uuid import UUID

from campaigns import staging
from campaigns.models import Campaign
from characters import models
from characters.items.values import Thing
from characters.models.items import Claim
from rules import limits
from rules.dice import Dice
from rules.fight.validation import require
from rules.monsters.stats import Name
from searchers.storage.campaign_file.records import (
    Clock,
    Ids,
    Position,
    Positions,
    Record,
    check_distinct,
    check_points_into,
    columns,
    record,
    within,
)
from web.pacing import paced

if TYPE_CHECKING:
    from searchers.storage.campaign_file.format import CampaignFile


class Item(Record):
    uid: UUID
    thing: Thing
    ready_at: Clock = 0


class Worn(Record):
    character: Position
    known_as: Name
    name: Name
    value: Decimal = Decimal(0)
    earns_xp: bool = True


class Haul(Record):
    award: Position
    claims: tuple[Claim, ...]


class Shop(Record):
    in_town: bool = False


def write(file: "CampaignFile", campaign: Campaign, positions: Positions) -> None:
    stores = {"pile": file.pile, "stash": file.stash}
    for item in campaign.items.all():
        owner = positions.of(models.Character, item.character_id)
        place = stores[item.holder] if owner is None else file.characters[owner].pack
        place.append(record(Item, item, thing=Thing.of(item)))
    file.more.worn = [
        record(Worn, worn, character=positions.of(models.Character, worn.character_id))
        for worn in models.Worn.objects.filter(character__campaign=campaign)
    ]
    file.more.hauls = [
        record(Haul, haul, award=positions.of(models.Award, haul.award_id))
        for haul in paced(models.Haul.objects.filter(award__campaign=campaign).order_by("pk"))
    ]
    file.more.shops = [record(Shop, shop) for shop in models.Shop.objects.filter(campaign=campaign)]


def check(file: "CampaignFile") -> None:
    for character in file.characters:
        with within(character.name):
            for item in character.pack:
                check_item(item.thing)
    for item in file.pile + file.stash:
        check_item(item.thing)
    with within("What is worn"):
        for worn in file.more.worn:
            check_points_into(file.characters, worn.character, "a character")
            check_thing(Thing(worn.name, value=worn.value))
    with within("Treasure that gave XP"):
        for haul in file.more.hauls:
            check_points_into(file.ledger, haul.award, "an award")
    check_distinct([haul.award for haul in file.more.hauls], "hauls")


def check_thing(thing: Thing) -> None:
    with within(thing.name):
        # The exponent of NaN or Infinity is a letter.
        in_cents = thing.value.as_tuple().exponent in range(-2, 7)
        require(
            in_cents and 0 <= thing.value <= limits.ITEM_VALUE,
            f"Its value is not 0 to {limits.ITEM_VALUE:,} gp, with at most two decimals.",
        )
        if thing.healing:
            Dice.parse(thing.healing)


def check_item(thing: Thing) -> None:
    check_thing(thing)
    most = limits.HEAP if thing.kind == "tiny" else 1
    require(thing.count <= most, f"{thing.name}: One item holds at most {most:,}.")


def load(file: "CampaignFile", campaign: Campaign, ids: Ids) -> None:
    def row(held: Item, holder: str, owner: int | None = None) -> models.Item:
        item = held.thing.item()
        item.campaign, item.holder = campaign, holder
        item.character_id = ids.at(models.Character, owner)
        item.uid, item.ready_at = held.uid, held.ready_at
        return item

    rows = [row(item, "pile") for item in file.pile] + [row(item, "stash") for item in file.stash]
    for owner, character in enumerate(file.characters):
        rows += [row(item, "pack", owner) for item in character.pack]
    staging.insert(rows)
    staging.insert(
        models.Worn(
            character_id=ids.at(models.Character, worn.character), **columns(worn, "character")
        )
        for worn in file.more.worn
    )
    staging.insert(
        models.Haul(award_id=ids.at(models.Award, haul.award), **columns(haul, "award"))
        for haul in file.more.hauls
    )
    staging.insert(models.Shop(campaign=campaign, **columns(shop)) for shop in file.more.shops)
