"""Items wherever they are, the treasure that gave XP, and the shop."""

from decimal import Decimal
from typing import TYPE_CHECKING, Annotated
from uuid import UUID

from msgspec import Meta

from campaigns import staging
from campaigns.models import Campaign
from characters import models
from rules import limits
from rules.dice import Dice
from rules.effects import Spell
from rules.fight.validation import require
from rules.items import wielding
from rules.items.gear import Enchantment
from rules.items.money import COINS
from rules.items.treasure import Find, Kind, Truth
from rules.kits import Kit
from rules.kits.values import MOST_PICKS, Key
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
    name: Name
    kind: Kind = "gear"
    count: Annotated[int, Meta(ge=1)] = 1
    value: Decimal = Decimal(0)
    earns_xp: bool = True
    spell: Spell | None = None
    healing: Annotated[str, Meta(max_length=limits.NAME // 2)] = ""
    ready_at: Clock = 0
    kit_key: Key = ""
    ware_key: Key = ""
    bonus: Enchantment = 0
    truth: Truth | None = None

    def row(self, campaign: Campaign, holder: str, **place: int) -> models.Item:
        row = models.Item(campaign=campaign, holder=holder, **columns(self), **place)
        if coin := row.coin:
            row.value = COINS[coin]
        return row


class Haul(Record):
    award: Position
    claims: tuple[Find, ...]


class Shop(Record):
    in_town: bool = False


def write(file: "CampaignFile", campaign: Campaign, positions: Positions) -> None:
    stores = {"pile": file.pile, "stash": file.stash}
    for item in campaign.items.filter(floor=None).order_by("position", "pk"):
        if item.wearer_id:
            place = file.characters[positions.of(models.Character, item.wearer_id)].worn
        elif item.character_id:
            place = file.characters[positions.of(models.Character, item.character_id)].pack
        else:
            place = stores[item.holder]
        place.append(record(Item, item))
    file.more.hauls = [
        record(Haul, haul, award=positions.of(models.Award, haul.award_id))
        for haul in paced(models.Haul.objects.filter(award__campaign=campaign).order_by("pk"))
    ]
    file.more.shops = [record(Shop, shop) for shop in models.Shop.objects.filter(campaign=campaign)]


def check(file: "CampaignFile") -> None:
    kit = file.rules().kit
    for character in file.characters:
        with within(character.name):
            for item in character.pack + character.worn:
                check_item(item)
            _check_worn(character.worn, kit)
    for item in file.pile + file.stash:
        check_item(item)
    with within("Treasure that gave XP"):
        for haul in file.more.hauls:
            check_points_into(file.ledger, haul.award, "an award")
            for claim in haul.claims:
                check_worth(claim.name, claim.value)
    check_distinct([haul.award for haul in file.more.hauls], "hauls")


def _check_worn(worn: list[Item], kit: Kit) -> None:
    pieces = [wielding.Piece(item.name, item.kit_key) for item in worn]
    for item, piece in zip(worn, pieces, strict=True):
        require(item.kind == "gear", f"{item.name} cannot be worn.")
        what = "armour" if piece.part == "armour" else "weapon kind"
        require(wielding.can_be_worn(kit, item.kit_key), f"There is no {what} “{piece.key}”.")
    parts = [piece.part for piece in pieces]
    check_distinct([part for part in parts if part != "weapon"], "things that are worn")
    require(parts.count("weapon") <= MOST_PICKS, f"Nobody wields more than {MOST_PICKS} weapons.")


def check_worth(name: str, value: Decimal) -> None:
    # The exponent of NaN or Infinity is a letter.
    in_cents = value.as_tuple().exponent in range(-2, 7)
    require(
        in_cents and 0 <= value <= limits.ITEM_VALUE,
        f"{name}: Its value is not 0 to {limits.ITEM_VALUE:,} gp, with at most two decimals.",
    )


def check_find(find: Find) -> None:
    require(find.name, "A treasure has no name.")
    check_worth(find.name, find.value)
    with within(find.name):
        require(find.number >= 0, "Its number is below 0.")
        require(abs(find.bonus) <= limits.ENCHANTMENT, "Its enchantment is out of range.")
        for dice in (find.healing, find.count):
            if isinstance(dice, Dice):
                Dice.parse(str(dice))


def check_item(item: Item) -> None:
    check_worth(item.name, item.value)
    with within(item.name):
        if item.healing:
            Dice.parse(item.healing)
        if truth := item.truth:
            check_find(Find(truth.name, value=truth.value, healing=truth.healing))
            require((truth.kind == "tiny") == (item.kind == "tiny"), "Its look is of another size.")
        most = limits.HEAP if item.kind == "tiny" else 1
        require(item.count <= most, f"One item holds at most {most:,}.")


def load(file: "CampaignFile", campaign: Campaign, ids: Ids) -> None:
    rows = [item.row(campaign, "pile") for item in file.pile]
    rows += [item.row(campaign, "stash") for item in file.stash]
    for at, character in enumerate(file.characters):
        owner = ids.at(models.Character, at)
        rows += [item.row(campaign, "pack", character_id=owner) for item in character.pack]
        rows += [
            item.row(campaign, "worn", wearer_id=owner, position=position)
            for position, item in enumerate(character.worn)
        ]
    staging.insert(rows)
    staging.insert(
        models.Haul(award_id=ids.at(models.Award, haul.award), **columns(haul, "award"))
        for haul in file.more.hauls
    )
    staging.insert(models.Shop(campaign=campaign, **columns(shop)) for shop in file.more.shops)
