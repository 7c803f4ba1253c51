"""Treasure: found, shared out, and carried home."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from decimal import Decimal
from typing import NamedTuple

from django.db import transaction
from msgspec.structs import replace

from campaigns import log
from campaigns.models import Campaign
from campaigns.undoing import Watch
from characters.items import equipping, inventory, item_undo, purses
from characters.items.inventory import Place
from characters.items.values import Thing, coin_things, magic_thing
from characters.models import Character, Item
from characters.sheets import party
from characters.spells import spell_list
from characters.xp import claims, ledger
from rules import dice
from rules.characters import experience
from rules.errors import Illegal
from rules.events import loot as told
from rules.events.party import Awarded
from rules.items import money
from rules.items.money import Coin


@transaction.atomic
def find(campaign: Campaign, things: Sequence[Thing]) -> str:
    things = [thing for thing in things if thing.count]
    if not things:
        raise Illegal("There is no treasure to drop.")
    inventory.add_all(things, inventory.pile(campaign))
    names = tuple(thing.worded(campaign.words) for thing in things)
    return log.tell(campaign, told.Found(names, worth(things)))


def worth(things: Sequence[Thing]) -> Decimal:
    return sum((thing.worth for thing in things), Decimal(0))


def random_magic(*, book: bool, campaign: Campaign | None = None) -> Thing:
    listed = spell_list.whole_list(campaign or Campaign(pk=0))
    if not listed:
        raise Illegal("The spell list is empty. The server's owner can add spells in the admin.")
    return magic_thing(
        dice.fair().pick(listed), book=book, words=campaign.words if campaign else None
    )


def xp_for(campaign: Campaign, things: Sequence[Thing]) -> int:
    """What bringing them home would give, in all."""
    unpaid = [thing for thing in things if thing.earns_xp]
    return experience.treasure_xp(campaign.ruleset, worth(unpaid))


def award(campaign: Campaign, what: str, things: Sequence[Thing]) -> Awarded:
    """Give the XP for things that have come home. The caller logs it."""
    members = list(party.active(campaign))
    shares = experience.split(xp_for(campaign, things), len(members))
    everyone = dict.fromkeys(members, shares.each)
    made = ledger.award(campaign, f"Brought home: {what}", everyone, left_over=shares.left_over)
    claims.note(made, [thing for thing in things if thing.earns_xp])
    return Awarded(made.reason, tuple((member.name, shares.each) for member in members))


def store_of(*places: Place) -> told.Store:
    holders = [place.holder for place in places]
    return "pile" if "pile" in holders else "stash" if "stash" in holders else ""


def _name_at(place: Place) -> str:
    return place.character.name if place.character else ""


def _comes_home(to: Place, things: Sequence[Thing]) -> bool:
    return to.holder == Item.Holder.STASH and xp_for(to.campaign, things) > 0


def _tell_handed(what: str, source: Place, to: Place, things: Sequence[Thing]) -> str:
    handed = told.Handed(what, _name_at(source), _name_at(to), store_of(source, to))
    words = log.tell(to.campaign, handed)
    if _comes_home(to, things):
        awarded = award(to.campaign, what, things)
        log.tell(to.campaign, awarded)
        words += f" That is {awarded.shares[0][1]:,} XP each."
    return words


@transaction.atomic
def hand(item: Item, count: int, to: Place) -> str:
    """Move it, tell the table, and give the XP if that brings treasure home."""
    source, what = inventory.place_of(item), item.describe(count)
    things = [replace(Thing.of(item), count=count)]
    inventory.move(item, count, to, earned=_comes_home(to, things))
    return _tell_handed(what, source, to, things)


@transaction.atomic
def hand_money(source: Place, gold: Decimal, to: Place, rather: str = money.GOLD) -> str:
    """The same for a sum from a purse, in `rather` coins where it has them."""
    if source == to:
        raise Illegal("The money is there already.")
    inventory.check_way(source, to)
    purses.check_holds(source, gold)
    handed, kept = money.count_out(purses.at(source), gold, rather)
    to.check_room(handed.total(), tiny=True)
    purses.leave_with(source, kept)
    things = coin_things(handed)
    purses.add(to, paid_for(handed) if _comes_home(to, things) else handed)
    return _tell_handed(purses.in_words(handed, to.campaign.words), source, to, things)


def paid_for(coins: money.Purse) -> Counter[Coin]:
    """The same coins, once they have given their XP."""
    paid: Counter[Coin] = Counter()
    for coin, count in coins.items():
        paid[Coin(coin.name)] += count
    return paid


@transaction.atomic
def spend(item: Item, count: int) -> str:
    place, what = inventory.place_of(item), item.describe(count)
    dropped = told.Dropped(what, _name_at(place), store_of(place), item.tiny and item.value > 0)
    with item_undo.undoable_at(place) as undo:
        inventory.drop(item, count)
        undo.label = log.tell(place.campaign, dropped)
    return undo.label


@transaction.atomic
def spend_money(place: Place, gold: Decimal) -> str:
    spent = told.Dropped(place.campaign.words.money(gold), _name_at(place), store_of(place), True)
    with item_undo.undoable_at(place) as undo:
        purses.pay(place, gold)
        undo.label = log.tell(place.campaign, spent)
    return undo.label


@transaction.atomic
def split_coins(campaign: Campaign, without: Collection[int] = ()) -> str:
    """Equal shares of each heap, the dearest first. What a pack cannot hold stays in the pile."""
    inventory.check_no_fight(campaign)
    everyone = list(party.active(campaign))
    members = [combatant for combatant in everyone if combatant.pk not in without]
    heaps = list(inventory.pile(campaign).items().filter(kind=Item.Kind.TINY).order_by("-value"))
    if not members or not heaps:
        raise Illegal("There are no coins in the pile, or nobody to take them.")
    shares = [(heap, experience.split(heap.count, len(members)).each) for heap in heaps]
    takers: dict[tuple[str, ...], list[str]] = {}
    full = []
    for member in members:
        room, taken = inventory.load(member, member.items.all()).tiny_room, []
        if room < sum(share for _, share in shares):
            full.append(member.name)
        for heap, share in shares:
            if count := min(share, room):
                room -= count
                taken.append(heap.describe(count))
                inventory.move(heap, count, inventory.pack(member))
        if taken:
            takers.setdefault(tuple(taken), []).append(member.name)
    if not takers:
        uneven = f"Nothing can be split evenly among {len(members)}."
        raise Illegal("Nobody has room for more." if full else uneven)
    portions = tuple(
        told.Portion(tuple(names) if len(names) < len(everyone) else (), things)
        for things, names in takers.items()
    )
    return log.tell(campaign, told.SharedOut(portions, tuple(full)))


class Floor(NamedTuple):
    """Where a pile can be left: the rows that hold it then, and the act of moving it there."""

    watch: Watch
    keep_pile: Callable[[], object]


# An app above this one, which knows of rooms, adds how to find the floor that the party is on.
floors: list[Callable[[Campaign], Floor | None]] = []


def floor_of(campaign: Campaign) -> Floor | None:
    return next(filter(None, (find(campaign) for find in floors)), None)


@transaction.atomic
def leave_pile(campaign: Campaign) -> str:
    """It stays in the party's room. Where there is no room, it is thrown away."""
    pile, floor = inventory.pile(campaign), floor_of(campaign)
    if not pile.items().exists():
        raise Illegal("The pile is empty.")
    with item_undo.undoable_at(pile, *([floor.watch] if floor else [])) as undo:
        if floor:
            floor.keep_pile()
        else:
            pile.items().delete()
        undo.label = log.tell(campaign, told.PileAbandoned())
    return undo.label


@transaction.atomic
def strip(character: Character) -> str:
    """Put what a dead character carried, wore and wielded in the pile."""
    campaign = character.campaign
    inventory.check_no_fight(campaign)
    if character.status != Character.Status.DEAD or character.stripped:
        raise Illegal(f"There is nothing to take from {character}.")
    for item in character.items.all():
        inventory.put(item, inventory.pile(campaign))
    inventory.add_all(equipping.everything_off(character), inventory.pile(campaign))
    party.wear(character, character.sheet.stripped)
    character.stripped = True
    character.save()
    return log.tell(campaign, told.Stripped(character.name))
