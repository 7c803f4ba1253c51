"""Putting things in places, and reading back what is there."""

from characters.models import Item
from tests.factories import ItemFactory
from tests.visitor import soup

COINS = {"kind": "tiny", "name": "gold pieces", "value": 1}


# A sale or a purchase at whatever the price is now.
SOLD = {"to": "shop", "quoted": 0}


def ordered(ware):
    return {"ware": ware, f"quoted-{ware}": 10**6}


def in_pile(campaign, **fields):
    return ItemFactory(campaign=campaign, character=None, holder="pile", **fields)


def carried(character):
    return [str(item) for item in Item.objects.filter(character=character)]


def lying(campaign, holder="pile"):
    return [str(item) for item in campaign.items.filter(holder=holder)]


def slots(visitor, character):
    """The pack's heading on the sheet, such as "1 of 8"."""
    heading = soup(visitor.get("sheet", character)).select_one("#pack h2").text
    return heading.removeprefix("Pack · ").removesuffix(" slots")


def undo_shown(visitor, name, *ids):
    """What the Undo button on that page would send, if there is one."""
    button = soup(visitor.get(name, *ids)).select_one("#undo-step, #own-undo button")
    return button and button["value"]
