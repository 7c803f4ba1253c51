"""Purses, the shop and town."""

from decimal import Decimal

from characters.items import equipping, inventory, shop
from characters.models import Award, Haul, Item
from encounters.prepared import prepared
from rules.items.treasure import Find
from tests.characters.holdings import ordered
from tests.searchers.access.expected import ACTION, FORM, GM, PAGE, SHEET, TABLE

RULES = [
    (TABLE, PAGE, "shop"),
    (TABLE, FORM, "stashed-coins"),
    (SHEET, FORM, "purse roll-money"),
    (SHEET, ACTION, "buy equip"),
    ({GM}, FORM, "back-to-town"),
    ({GM}, ACTION, "town-preview open-shop close-shop"),
]
WRITES = """roll-money purse stashed-coins buy equip open-shop close-shop back-to-town"""
PREVIEWS = "town-preview"


def play(evening):

    humphrey = evening.recruit("Humphrey")
    evening.once("roll-money", humphrey)
    evening.do("add-item", humphrey, finds="100 gp")
    evening.once("purse", humphrey, amount="10", to="stash")
    evening.once("stashed-coins", amount="1", to="nobody")
    evening.once("undo")
    evening.once("open-shop")
    evening.once("buy", humphrey, **ordered("Torch"))
    evening.once("undo")
    evening.once("buy", humphrey, **ordered("Dagger"))
    evening.once("equip", evening.newest("characters_item"))
    evening.once("close-shop")
    evening.once("back-to-town", rest="night")
    evening.once("undo")


def furnish(campaign):
    inventory.add(Find("Dropped rope"), prepared.floor_of(campaign.encounters.last()))
    wearer = campaign.characters.filter(status="active").first()
    armour = Item(name=f"gilded {wearer.sheet.worn[0].name} armour", value=Decimal(80))
    inventory.put([armour], inventory.pack(wearer))
    equipping.equip(armour, wearer)
    inventory.put([Item.objects.filter(character=wearer).last()], inventory.stash(campaign))
    claims = [{"name": "Idol", "value": "120", "count": 1}]
    Haul.objects.create(award=Award.objects.filter(campaign=campaign).last(), claims=claims)
    shop.open_here(campaign)
