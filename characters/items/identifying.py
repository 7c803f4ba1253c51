"""Telling the party what a find truly is."""

from django.db import transaction

from campaigns import log
from characters.items import inventory, loot
from characters.models import Item
from characters.sheets import party
from rules.errors import Illegal


@transaction.atomic
def identify(item: Item) -> str:
    """With all that are stacked with it. In the stash it is home, so its worth gives XP."""
    if not item.truth:
        raise Illegal(f"{item} is known already.")
    if item.wearer:
        party.check_not_fighting(item.wearer)
    campaign, place, stack = item.campaign, inventory.place_of(item), inventory.stack_of(item)
    look = str(stack)
    for alike in stack.items:
        alike.reveal()
    words = log.write(campaign, f"Identified: {look} is {stack}.").text
    claims = [alike.claim() for alike in stack.items]
    if loot.comes_home(place, claims):
        words += " " + log.tell(campaign, loot.award(campaign, str(stack), claims))
        for alike in stack.items:
            alike.earns_xp = False
    if item.wearer:
        item.save()
        item.wearer.forget_items()
    else:
        inventory.put(stack.items, place, overfill=True)
    return words
