"""A claim to XP: treasure has it until it has been brought home, or if that award is reversed."""

from collections.abc import Iterable

from characters.items import inventory
from characters.models import Award, Haul, Item
from rules.items import money, naming
from rules.items.treasure import Find


def note(award: Award, finds: Iterable[Find]) -> None:
    claims = tuple(
        Find(find.name, find.kind, find.count, value=find.value, origin=find.origin)
        for find in finds
    )
    Haul.objects.create(award=award, claims=claims)


def carry_over(award: Award, renewal: Award) -> None:
    for haul in Haul.objects.filter(award=award):
        Haul.objects.create(award=renewal, claims=haul.claims)


def restore(award: Award) -> None:
    """As far as the party still has it, in the stash or else anywhere."""
    haul = Haul.objects.filter(award=award).first()
    for claim in haul.claims if haul else ():
        # A player may have raised the worth of what had no claim, which must not give XP.
        paid = award.campaign.items.filter(earns_xp=False, value__lte=claim.value)
        owed = claim.number
        for item in sorted(
            paid,
            key=lambda item: (_signs(item, claim), item.holder == Item.Holder.STASH),
            reverse=True,
        ):
            if owed and any(_signs(item, claim)):
                share = inventory.part(item, min(owed, item.count))
                owed -= share.count
                share.earns_xp = True
                share.save()


def _signs(item: Item, claim: Find) -> tuple[bool, bool, bool]:
    """That it is what was claimed, the surest first. A heap may have been merged, then renamed."""
    worth = item.value == claim.value
    named, heaped = _known_as(item) == _known_as(claim), item.kind == claim.kind == "tiny"
    return item.uid.hex == claim.origin, worth and named, worth and heaped


def _known_as(item: Item | Find) -> str:
    return money.coin_named(item.name, item.value) or naming.likeness(item.name)
