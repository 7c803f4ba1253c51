"""Snapshots hold no packs, so a step records the item it used, for undo to give back."""

from characters.items import inventory
from characters.models import Character, Item
from encounters.models import Fight
from encounters.models.fights import Spent
from rules.errors import Illegal


def spend(item: Item, by: str) -> Spent:
    spent = Spent(by, item.uid, item.as_find(), item.pk)
    inventory.use_up(item)
    return spent


def holder(fight: Fight, spent: Spent) -> Character:
    character = fight.fighters.get(name=spent.by).character
    assert character
    return character


def give_back(fight: Fight, spent: Spent) -> None:
    """Even over the pack's limit."""
    if spent.item.kind == "book":
        fight.campaign.items.filter(uid=spent.uid).update(ready_at=0)
        return
    item = Item.of(spent.item)
    item.pk, item.uid = spent.row, spent.uid
    inventory.put([item], inventory.pack(holder(fight, spent)), overfill=True)


def spend_again(fight: Fight, spent: Spent) -> None:
    item = holder(fight, spent).items.filter(uid=spent.uid).first()
    if item is None:
        raise Illegal(f"That cannot be redone: {spent.by} no longer has {Item.of(spent.item)}.")
    inventory.use_up(item)
