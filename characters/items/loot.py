"""Treasure: found, shared out, and carried home."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from decimal import Decimal
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.dispatch import Signal

from campaigns import log
from campaigns.models import Campaign
from characters.items import inventory, purses
from characters.items.inventory import Place
from characters.models import Character, Item, Shop
from characters.models.characters import with_items
from characters.sheets import party
from characters.spells import spell_list
from characters.xp import claims, ledger
from rules import dice
from rules.characters import experience
from rules.errors import Illegal
from rules.events.loot import (
    Dropped,
    Found,
    Handed,
    PileAbandoned,
    Portion,
    SharedOut,
    Store,
    Stripped,
)
from rules.events.party import Awarded
from rules.items import looks, money, treasure
from rules.items.money import Coin
from rules.items.treasure import Find


@transaction.atomic
def find(campaign: Campaign, things: Sequence[Find]) -> str:
    things = [looks.as_found(thing, campaign.ruleset.kit) for thing in things if thing.count]
    if not things:
        raise Illegal("Type what was found.")
    inventory.add_all(things, inventory.pile(campaign))
    names = tuple(thing.worded(campaign.words) for thing in things)
    return log.tell(campaign, Found(names, treasure.worth(things)))


def random_magic(*, book: bool, campaign: Campaign | None = None) -> Find:
    listed = spell_list.whole_list(campaign or Campaign(pk=0))
    if not listed:
        raise Illegal("The spell list is empty. The server's owner can add spells in the admin.")
    return treasure.of_spell(
        dice.fair().pick(listed), book=book, words=campaign.words if campaign else None
    )


def xp_for(campaign: Campaign, things: Sequence[Find]) -> int:
    """What bringing them home would give, in all."""
    unpaid = [thing for thing in things if thing.earns_xp]
    return experience.treasure_xp(campaign.ruleset, treasure.worth(unpaid))


def award(campaign: Campaign, what: str, things: Sequence[Find]) -> Awarded:
    """Give the XP for things that have come home. The caller logs it."""
    members = party.active(campaign)
    if not members:
        raise Illegal("Nobody is here to earn its XP. Mark someone as here first.")
    shares = experience.split(xp_for(campaign, things), len(members))
    everyone = dict.fromkeys(members, shares.each)
    made = ledger.award(campaign, f"Brought home: {what}", everyone, left_over=shares.left_over)
    claims.note(made, [thing for thing in things if thing.earns_xp])
    return Awarded(made.reason, tuple((member.name, shares.each) for member in members))


def store_of(*places: Place) -> Store:
    holders = [place.holder for place in places]
    return "pile" if "pile" in holders else "stash" if "stash" in holders else ""


def _name_at(place: Place) -> str:
    return place.character.name if place.character else ""


def comes_home(to: Place, things: Sequence[Find]) -> bool:
    return to.holder == Item.Holder.STASH and xp_for(to.campaign, things) > 0


def _tell_handed(what: str, source: Place, to: Place, things: Sequence[Find]) -> str:
    handed = Handed(what, _name_at(source), _name_at(to), store_of(source, to))
    words = log.tell(to.campaign, handed)
    if comes_home(to, things):
        awarded = award(to.campaign, what, things)
        log.tell(to.campaign, awarded)
        words += f" That is {awarded.shares[0][1]:,} XP each."
    return words


@transaction.atomic
def hand(item: Item, count: int, to: Place) -> str:
    """Move it, tell the table, and give the XP if that brings treasure home."""
    source, what = inventory.place_of(item), item.describe(count)
    things = inventory.move(item, count, to, earned=comes_home(to, [item.as_find(count)]))
    return _tell_handed(what, source, to, things)


@transaction.atomic
def hand_money(source: Place, gold: Decimal, to: Place, rather: str = money.GOLD) -> str:
    """The same for a sum from a purse, in `rather` coins where it has them."""
    if source == to:
        raise Illegal("The money is there already.")
    inventory.check_way(source, to)
    purses.check_holds(source, gold, purse := purses.at(source))
    handed, kept = money.count_out(purse, gold, rather)
    things = treasure.of_coins(handed)
    purses.add(to, paid_for(handed) if comes_home(to, things) else handed)
    purses.leave_with(source, kept)
    return _tell_handed(purses.in_words(handed, to.campaign.words), source, to, things)


def paid_for(coins: money.Purse) -> Counter[Coin]:
    """The same coins, once they have given their XP."""
    paid: Counter[Coin] = Counter()
    for coin, count in coins.items():
        paid[Coin(coin.name)] += count
    return paid


# Sent with a campaign. An app that knows of rooms answers, if the party is in one, with a function
# that gives that room's floor. It is a function since the first call makes the floor.
floor_wanted = Signal()


def floor_under(campaign: Campaign) -> Callable[[], Place] | None:
    answers: list[tuple[Any, Any]] = floor_wanted.send(Campaign, campaign=campaign)
    return next((floor for _, floor in answers), None)


def is_spent(item: Item) -> bool:
    """Coins and gems that are parted with have bought something, so they lie nowhere."""
    return item.tiny and item.value > 0


def lands_on(item: Item) -> Callable[[], Place] | None:
    """The floor where it would lie if it were dropped, or None if it would be gone."""
    gone = is_spent(item) or item.holder == Item.Holder.STASH
    return None if gone else floor_under(item.campaign)


@transaction.atomic
def drop(item: Item, count: int) -> str:
    if item.wearer:
        party.check_not_fighting(item.wearer)
    place, what, floor = inventory.place_of(item), item.describe(count), lands_on(item)
    counts = item.earns_xp and not floor and _never_carried_out(place, spent=is_spent(item))
    lost = item.value * count * counts
    dropped = Dropped(what, _name_at(place), store_of(place), is_spent(item), lost)
    if floor:
        inventory.put(inventory.parts(item, count), floor())
    else:
        inventory.destroy(item, count)
    return log.tell(place.campaign, dropped)


def pay(place: Place, gold: Decimal) -> Decimal:
    """Returns how much of it was treasure that will now never be carried out."""
    counts = _never_carried_out(place, spent=True)
    before = _unclaimed(place.items()) if counts else 0
    purses.pay(place, gold)
    return min(gold, before - _unclaimed(place.items())) if before else Decimal(0)


@transaction.atomic
def spend_money(place: Place, gold: Decimal) -> str:
    lost, what = pay(place, gold), place.campaign.words.money(gold)
    return log.tell(place.campaign, Dropped(what, _name_at(place), store_of(place), True, lost))


def _never_carried_out(place: Place, *, spent: bool) -> bool:
    """Of treasure that is parted with there. With no adventure, a purse is spent at home."""
    if not place.character:
        return place.holder != Item.Holder.STASH
    if not inventory.reaches_stash(place.campaign):
        return True
    return not spent and not Shop.objects.filter(campaign=place.campaign, in_town=True).exists()


@transaction.atomic
def split_coins(campaign: Campaign, without: Collection[int] = ()) -> str:
    """Equal shares of each heap, the dearest first. What a pack cannot hold stays in the pile."""
    inventory.check_no_fight(campaign)
    everyone = party.active(campaign)
    members = [combatant for combatant in everyone if combatant.pk not in without]
    heaps = sorted(inventory.pile(campaign).heaps(), key=lambda heap: -heap.value)
    if not members or not heaps:
        raise Illegal(
            "There are no coins in the pile, or nobody to take them. Add some, or tick someone."
        )
    shares = [(heap, experience.split(heap.count, len(members)).each) for heap in heaps]
    takers: dict[tuple[str, ...], list[str]] = {}
    full = []
    for member in with_items(members):
        room, taken = inventory.load(member, member.carried).tiny_room, []
        if room < sum(share for _, share in shares):
            full.append(member.name)
        for heap, share in shares:
            if count := min(share, room):
                room -= count
                taken.append(heap.describe(count))
                inventory.put([inventory.part(heap, count)], inventory.pack(member), overfill=True)
        if taken:
            takers.setdefault(tuple(taken), []).append(member.name)
    if not takers:
        uneven = f"Nothing can be split evenly among {len(members)}. Take it by hand."
        raise Illegal("Nobody has room for more. Drop something first." if full else uneven)
    portions = tuple(
        Portion(tuple(names) if len(names) < len(everyone) else (), things)
        for things, names in takers.items()
    )
    return log.tell(campaign, SharedOut(portions, tuple(full)))


@transaction.atomic
def leave_pile(campaign: Campaign) -> str:
    """It stays in the party's room. Where there is no room, it is thrown away."""
    pile, floor = inventory.pile(campaign).items(), floor_under(campaign)
    if not pile:
        raise Illegal("The pile is empty.")
    lost = Decimal(0) if floor else _unclaimed(pile)
    if floor:
        inventory.put(pile, floor())
    else:
        campaign.items.filter(holder=Item.Holder.PILE).delete()
    return log.tell(campaign, PileAbandoned(lost))


def _unclaimed(items: Iterable[Item]) -> Decimal:
    return sum((item.worth for item in items if item.earns_xp), Decimal(0))


def left_lying(campaign: Campaign, but: str = "") -> Decimal:
    """The worth of found treasure that nobody with the party carries, less any named in `but`."""
    gone = (Character.Status.DEAD, Character.Status.PRISONER)
    fallen = Q(character__status__in=gone) | Q(wearer__status__in=gone)
    lying = campaign.items.filter(Q(holder__in=("pile", "floor")) | fallen, earns_xp=True)
    return sum((item.worth for item in lying if item.name not in but), Decimal(0))


@transaction.atomic
def strip(character: Character) -> str:
    """Put what a dead character carried, wore and wielded in the pile."""
    campaign = character.campaign
    inventory.check_no_fight(campaign)
    if character.status != Character.Status.DEAD or character.stripped:
        raise Illegal(f"There is nothing to take from {character}.")
    inventory.put(inventory.belongings(character), inventory.pile(campaign))
    character.stripped = True
    character.save(update_fields=["stripped"])
    return log.tell(campaign, Stripped(character.name))
