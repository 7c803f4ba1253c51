"""A pack as an immutable row for the sheet, so that one that has not changed is not redrawn."""

from collections.abc import Sequence
from typing import NamedTuple

from campaigns.models import Campaign
from characters.items import inventory, purses, shop
from characters.models import Character, Item
from rules.exploring.lights import BURNS
from rules.items import money
from rules.items.carrying import Load


class Slot(NamedTuple):
    pk: int
    name: str
    detail: str


class Pack(NamedTuple):
    campaign_id: int
    pk: int
    load: Load
    slots_sum: str
    items: tuple[Slot, ...]
    heaps: tuple[Slot, ...]
    in_pile: int
    # What the coins come to; empty without any.
    purse: str = ""
    shop_open: bool = False
    # Scrolls, books and potions: the URL name of using each, its id and its name.
    usable: tuple[tuple[str, int, str], ...] = ()
    # The kinds of light that could be lit from it.
    lights: tuple[str, ...] = ()
    worn: tuple[Slot, ...] = ()
    # Starting money: its dice while the sheet offers them, and then whether some is left to spend.
    money_to_roll: str = ""
    outfitting: bool = False


def of(campaign: Campaign, characters: Sequence[Character]) -> list[Pack]:
    """In the same few queries for any number of characters, if they come `with_items`."""
    in_pile = len(inventory.pile(campaign).items())
    shop_open = not campaign.fighting and shop.current(campaign) is not None
    return [_pack(character, character.carried, in_pile, shop_open) for character in characters]


def _pack(character: Character, items: Sequence[Item], in_pile: int, shop_open: bool) -> Pack:
    campaign = character.campaign
    stacks = inventory.stacks(item for item in items if not item.coin)
    slots = [(stack.first.tiny, Slot(stack.first.pk, str(stack), stack.detail)) for stack in stacks]
    purse = purses.among(items)
    kinds = {stack.first.light for stack in stacks} if campaign.has_adventure else set()
    return Pack(
        campaign.pk,
        character.pk,
        inventory.load(character, items),
        character.sheet.slots_sum,
        tuple(slot for tiny, slot in slots if not tiny),
        tuple(slot for tiny, slot in slots if tiny),
        in_pile,
        campaign.words.money(money.total(purse)) if purse else "",
        shop_open and character.active,
        tuple(
            ("read" if stack.first.spell else "drink", stack.first.pk, str(stack))
            for stack in stacks
            if (stack.first.spell and not stack.first.used) or stack.first.kind == "potion"
        ),
        tuple(kind for kind in BURNS if kind in kinds),
        tuple(Slot(item.pk, item.title, "") for item in character.gear),
        character.money_to_roll if campaign.has_adventure and not campaign.fighting else "",
        bool(character.may_spend_anywhere) and not campaign.fighting,
    )
