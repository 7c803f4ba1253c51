"""Coins: what they are called and worth, paying with change, and being paid.

Sums are in gold pieces. A purse counts its coins by kind and by whether they still give XP.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import NamedTuple

from rules.errors import Illegal

# What each coin is worth in gold pieces.
COINS = {
    "cp": Decimal("0.01"),
    "sp": Decimal("0.1"),
    "ep": Decimal("0.5"),
    "gp": Decimal(1),
    "pp": Decimal(5),
}
METALS = {"copper": "cp", "silver": "sp", "electrum": "ep", "gold": "gp", "platinum": "pp"}
GOLD = "gp"
CENT = COINS["cp"]
# What people expect back: nobody asks for change in electrum.
_EVERYDAY = ("gp", "sp", "cp")
_DEAREST_FIRST = tuple(sorted(COINS, key=COINS.__getitem__, reverse=True))
_NAME = re.compile(
    rf"(?P<short>[csegp])\.? ?p\.?(?:['’]?s)?|(?P<metal>{'|'.join(METALS)})s?(?: (?:piece|coin)s?)?"
    r"|(?P<any>coins?)"
)


class Coin(NamedTuple):
    name: str
    earns_xp: bool = False

    @property
    def value(self) -> Decimal:
        return COINS[self.name]


Purse = Mapping[Coin, int]


def coin_named(name: str, value: Decimal = Decimal(0)) -> str:
    """The coin that a heap is made of, or "". A "gold coin" worth 20 gp is a curio, not money."""
    found = _NAME.fullmatch(" ".join(name.casefold().split()))
    if not found:
        return ""
    if found["any"]:
        return next((coin for coin, worth in COINS.items() if worth == value), "")
    coin = f"{found['short']}p" if found["short"] else METALS[found["metal"]]
    return coin if value in (0, COINS[coin]) else ""


def total(purse: Purse) -> Decimal:
    return sum((coin.value * count for coin, count in purse.items()), Decimal(0))


def coins_for(gold: Decimal, *, earns_xp: bool = False, fewest: bool = False) -> Counter[Coin]:
    coins: Counter[Coin] = Counter()
    for name in _DEAREST_FIRST if fewest else _EVERYDAY:
        count, gold = divmod(gold, COINS[name])
        coins[Coin(name, earns_xp)] = int(count)
    return +coins


def pay(purse: Purse, price: Decimal, most_coins: int | None = None) -> Counter[Coin]:
    """The purse afterwards, with at most `most_coins` in it if any way of paying allows that."""
    if price > total(purse):
        raise Illegal("There is not that much in the purse.")
    tried = []
    for after in _ways_to_pay(Counter(purse), price):
        if most_coins is None or after.total() <= most_coins:
            return after
        tried.append(after)
    return tried[0]


def _ways_to_pay(purse: Counter[Coin], price: Decimal) -> Iterator[Counter[Coin]]:
    """From the way that keeps the most claim to XP to the one that leaves the fewest coins."""
    sparing = sorted(purse, key=lambda coin: (coin.earns_xp, coin.value))
    handed = _offer(purse, sparing, price)
    for coin in reversed(sparing):
        handed[coin] -= min(handed[coin], int((total(handed) - price) // coin.value))
    yield purse - handed + coins_for(total(handed) - price)

    smallest = sorted(purse, key=lambda coin: (coin.value, coin.earns_xp))
    extra = Decimal(0)
    while True:
        handed = _offer(purse, smallest, price + extra)
        yield purse - handed + coins_for(total(handed) - price, fewest=True)
        if handed == purse:
            return
        extra = 2 * extra or COINS["sp"]


def count_out(
    purse: Purse, gold: Decimal, rather: str = GOLD
) -> tuple[Counter[Coin], Counter[Coin]]:
    """That sum in the purse's own coins, and the rest. A coin is broken only if it must be."""
    kept = Counter(purse)
    handed: Counter[Coin] = Counter()
    for coin in sorted(kept, key=lambda coin: (coin.name != rather, -coin.value, -coin.earns_xp)):
        handed[coin] = min(kept[coin], int((gold - total(handed)) // coin.value))
    kept -= handed
    if owed := gold - total(handed):
        broken = min(kept, key=lambda coin: coin.value)
        kept[broken] -= 1
        handed += coins_for(owed, earns_xp=broken.earns_xp)
        kept += coins_for(broken.value - owed, earns_xp=broken.earns_xp)
    return +handed, kept


def _offer(purse: Purse, order: list[Coin], gold: Decimal) -> Counter[Coin]:
    """Coins in that order, until they are enough."""
    handed: Counter[Coin] = Counter()
    for coin in order:
        whole, part = divmod(max(gold - total(handed), Decimal(0)), coin.value)
        handed[coin] = min(purse[coin], int(whole) + bool(part))
    return handed
