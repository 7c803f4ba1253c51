"""A holder's coins as one purse. They are stored as heaps, one for each coin and claim to XP."""

from collections import Counter
from collections.abc import Iterable
from decimal import Decimal

from django.utils.text import capfirst

from characters.items import inventory
from characters.items.inventory import Place
from characters.models import Item
from rules.errors import Illegal, NoRoom
from rules.items import money, treasure
from rules.items.carrying import POUCH
from rules.items.money import Coin
from rules.kits import Words
from web import speed


def among(items: Iterable[Item]) -> Counter[Coin]:
    purse: Counter[Coin] = Counter()
    for item in items:
        if item.coin:
            purse[Coin(item.coin, item.earns_xp)] += item.count
    return purse


def at(place: Place) -> Counter[Coin]:
    return among(place.heaps())


def in_words(purse: money.Purse, words: Words) -> str:
    """Such as "35 gp, 200 sp"."""
    if words.coin != money.GOLD:
        return words.money(money.total(purse))
    counts: Counter[str] = Counter()
    for coin in sorted(purse, key=lambda coin: -coin.value):
        counts[coin.name] += purse[coin]
    return ", ".join(f"{count:,} {name}" for name, count in counts.items() if count)


def fill(place: Place, purse: money.Purse) -> None:
    """Make these the coins that are there, whatever the room."""
    wanted = Counter(purse)
    if place.character:
        place.character.forget_items()
    for heap in place.heaps():
        if not heap.coin:
            continue
        count = wanted.pop(Coin(heap.coin, heap.earns_xp), 0)
        if not count:
            heap.delete()
        elif count != heap.count:
            heap.count = count
            speed.save(heap, "count")
    add(place, wanted, overfill=True)


def add(place: Place, coins: money.Purse, *, overfill: bool = False) -> None:
    inventory.put([Item.of(heap) for heap in treasure.of_coins(coins)], place, overfill=overfill)


def check_holds(place: Place, gold: Decimal, purse: money.Purse) -> None:
    held, words = money.total(purse), place.campaign.words
    if gold > held:
        raise Illegal(f"{capfirst(str(place))} has {words.money(held)}, not {words.money(gold)}.")


def pay(place: Place, price: Decimal) -> None:
    items = place.items() if place.character else place.heaps()
    purse, most = among(items), None
    check_holds(place, price, purse)
    if place.character:
        load = inventory.load(place.character, items)
        most = len(load.pouches) * POUCH - (load.tiny - purse.total())
    leave_with(place, money.pay(purse, price, most))


def leave_with(place: Place, purse: Counter[Coin]) -> None:
    """Fill it, unless the change would need a slot that the pack does not have."""
    more = purse.total() - at(place).total()
    if place.character and more > 0:
        load = inventory.load(place.character, place.items())
        if more > max(load.tiny_room, -load.tiny % POUCH):
            raise NoRoom(f"{place} has no room for the change. Drop something first.")
    fill(place, purse)


def takings(place: Place, gold: Decimal, *, earns_xp: bool) -> tuple[Counter[Coin], Counter[Coin]]:
    """A sum as the coins that fit there and those that do not. A large one comes in platinum."""
    usual = money.coins_for(gold, earns_xp=earns_xp)
    if not place.character:
        return usual, Counter()
    load = inventory.load(place.character, place.items())
    if usual.total() <= min(load.tiny_room, POUCH):
        return usual, Counter()
    coins, fitting = money.coins_for(gold, earns_xp=earns_xp, fewest=True), Counter[Coin]()
    for coin, count in coins.items():
        fitting[coin] = min(count, load.tiny_room - fitting.total())
    return +fitting, coins - fitting
