"""Scrolls, books and potions, in a fight or out of one."""

from collections.abc import Sequence

from django.db import transaction

from campaigns import log
from campaigns.models import LastingSpell
from characters import inventory, party
from characters.models import Character, Item
from encounters import fighters, fights
from rules import clock
from rules.errors import Illegal
from rules.events import Used
from rules.fight.commands import Drink, Read
from searchers.table.dangers import strike_outside
from searchers.table.room import Room, Someone


def within_reach(room: Room, user: Character) -> list[Someone]:
    """Those in the fight and those outside it cannot reach each other."""
    return [one for one in room.everyone if one.in_fight == user.fighting]


@transaction.atomic
def read(room: Room, reader: Character, item: Item, targets: Sequence[Someone]) -> None:
    campaign, spell = room.campaign, item.magic
    if spell is None:
        raise Illegal(f"There is no spell in {item}.")
    party.check_standing(reader)
    names = tuple(one.name for one in targets)
    if room.fight and reader.fighting:
        fights.play(
            room.fight, Read(fighters.name_of(room.fight, reader), spell, names), using=item
        )
        return
    spell.check_reading(campaign.ruleset, reader.name, reader.level, len(names))
    inventory.use_up(item)
    happened = strike_outside(campaign, spell.effect, targets)
    until = clock.next_day(campaign.clock)
    lasting = LastingSpell(spell.name, reader.name, names, spell.fighting, until)
    campaign.keep_spells([*campaign.lasting_spells, lasting])
    log.write(campaign, "", [Used(reader.name, "reads", spell.name), *happened])


@transaction.atomic
def drink(room: Room, holder: Character, item: Item, drinker: Someone) -> None:
    if item.kind != Item.Kind.POTION:
        raise Illegal(f"{item} is not a potion.")
    party.check_with_party(holder)
    if drinker.hp == drinker.max_hp:
        raise Illegal(f"{drinker.name} is unhurt; the potion would be wasted.")
    if room.fight and holder.fighting:
        fights.play(room.fight, Drink(drinker.name, item.potion), using=item)
        return
    happened = strike_outside(room.campaign, item.potion, [drinker])
    inventory.use_up(item)
    log.write(room.campaign, "", [Used(drinker.name, "drinks", item.name), *happened])
