"""Treasure: found, shared out, and carried home."""

from collections.abc import Sequence

from django.db import transaction

from campaigns import log
from campaigns.models import Campaign
from characters import inventory, ledger, party
from characters.inventory import Place
from characters.models import Character, Item, Spell
from characters.things import Thing, magic_thing
from rules import dice, experience, limits
from rules.errors import Illegal


@transaction.atomic
def find(campaign: Campaign, things: Sequence[Thing]) -> str:
    things = [thing for thing in things if thing.count]
    if not things:
        raise Illegal("There is no treasure to drop.")
    for thing in things:
        inventory.add(thing, inventory.pile(campaign))
    return log.write(campaign, f"The party finds {', '.join(map(str, things))}.").text


def random_magic(*, book: bool) -> Thing:
    spells = list(Spell.objects.all())
    if not spells:
        raise Illegal("The spell list is empty. The server's owner can add spells in the admin.")
    return magic_thing(dice.fair().pick(spells).rules(), book=book)


@transaction.atomic
def hand(item: Item, count: int, to: Place) -> str:
    """Move it, tell the table, and give the XP if that brings treasure home."""
    campaign, source, what = to.campaign, inventory.place_of(item), item.describe(count)
    xp = 0
    if to.holder == Item.Holder.STASH:
        if source.character:
            party.check_with_party(source.character)
        xp = experience.treasure_xp(campaign.ruleset, item.value * count) if item.earns_xp else 0
    inventory.move(item, count, to, earned=xp > 0)

    if not source.character:
        text = f"{to} takes {what} from {source}."
    elif to.character:
        text = f"{source} hands {what} to {to}."
    else:
        text = f"{source} puts {what} in {to}."
    if xp:
        members = list(party.active(campaign))
        shares = experience.split(xp, len(members))
        everyone = dict.fromkeys(members, shares.each)
        ledger.award(campaign, f"Brought home: {what}", everyone, left_over=shares.left_over)
        text += f" That is {shares.each:,} XP each."
    return log.write(campaign, text).text


@transaction.atomic
def spend(item: Item, count: int) -> str:
    place, what = inventory.place_of(item), item.describe(count)
    verb = "spends" if item.tiny and item.value else "drops"
    text = f"{place} {verb} {what}." if place.character else f"Gone from {place}: {what}."
    inventory.drop(item, count)
    return log.write(place.campaign, text).text


@transaction.atomic
def split_coins(campaign: Campaign) -> str:
    """Equal shares of each heap, the dearest first, as far as the fullest pack allows."""
    inventory.check_no_fight(campaign)
    members = list(party.active(campaign))
    heaps = list(inventory.pile(campaign).items().filter(kind=Item.Kind.TINY).order_by("-value"))
    if not members or not heaps:
        raise Illegal("There are no coins in the pile, or nobody to take them.")
    rooms = {one: inventory.load(one, one.items.all()).tiny_room for one in members}
    fullest = min(members, key=lambda one: rooms[one])
    room, given = rooms[fullest], []
    for heap in heaps:
        if each := min(experience.split(heap.count, len(members)).each, room):
            room -= each
            given.append(heap.describe(each))
            for member in members:
                inventory.move(heap, each, inventory.pack(member))
    full = "" if room else f" {fullest} has no room for more."
    if not given:
        raise Illegal(f"Nothing can be split evenly among {len(members)}.{full}")
    return log.write(campaign, f"Everyone takes {', '.join(given)} from the pile.{full}").text


@transaction.atomic
def leave_pile(campaign: Campaign) -> str:
    if not inventory.pile(campaign).items().delete()[0]:
        raise Illegal("The pile is empty.")
    return log.write(campaign, "The party leaves the rest of the pile behind.").text


@transaction.atomic
def strip(character: Character) -> str:
    """Put what a dead character carried, wore and wielded in the pile."""
    campaign = character.campaign
    inventory.check_no_fight(campaign)
    if character.status != Character.Status.DEAD or character.stripped:
        raise Illegal(f"There is nothing to take from {character}.")
    for item in character.items.all():
        inventory.put(item, inventory.pile(campaign))
    for name in character.sheet.gear_names:
        inventory.add(Thing(name[: limits.NAME]), inventory.pile(campaign))
    party.wear(character, character.sheet.stripped)
    character.stripped = True
    character.save()
    return log.write(campaign, f"{character}'s gear goes to the pile.").text
