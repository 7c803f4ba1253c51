"""A claim to XP: treasure has it until it has been brought home, or if that award is reversed."""

import copy
import uuid
from collections.abc import Iterable

from characters.items.values import Thing
from characters.models import Award, Haul, Item
from characters.models.items import Claim
from rules.items import money, naming


def note(award: Award, things: Iterable[Thing]) -> None:
    claims = tuple(Claim(thing.name, thing.value, thing.count) for thing in things)
    Haul.objects.create(award=award, claims=claims)


def restore(award: Award) -> None:
    """As far as the party still has it, in the stash or else anywhere."""
    haul = Haul.objects.filter(award=award).first()
    for claim in haul.claims if haul else ():
        paid = award.campaign.items.filter(earns_xp=False, value=claim.value)
        owed = claim.count
        for item in sorted(paid, key=lambda item: item.holder != Item.Holder.STASH):
            if owed and _known_as(item) == _known_as(claim):
                owed -= _unmark(item, min(owed, item.count))


def _unmark(item: Item, count: int) -> int:
    if count < item.count:
        rest = copy.copy(item)
        rest.pk, rest.uid, rest.count = None, uuid.uuid4(), item.count - count
        rest.save(force_insert=True)
    item.count, item.earns_xp = count, True
    item.save(update_fields=["count", "earns_xp"])
    return count


def _known_as(item: Item | Claim) -> str:
    return money.coin_named(item.name, item.value) or naming.likeness(item.name)
