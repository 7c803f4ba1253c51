"""Buying from the kit's price list, and selling."""

from collections import Counter
from decimal import ROUND_DOWN, Decimal

from django.db import transaction
from django.db.models import QuerySet

from campaigns import log
from campaigns.history import steps
from campaigns.models import Campaign
from characters.items import inventory, loot, purses, starting_money
from characters.items.inventory import Place
from characters.models import Character, Item, Shop
from rules.errors import Illegal
from rules.events import Event
from rules.events.loot import Bought, ShopClosed, ShopOpened, Sold
from rules.items import money, naming, treasure
from rules.items.money import Coin
from rules.items.treasure import Find
from rules.kits import keys
from web.speed import built_once


class PriceChanged(Illegal):
    """The deal is worse than the one that the customer was shown, or they were shown none."""


@built_once
def _shops(campaign_id: int) -> QuerySet[Shop]:
    return Shop.objects.filter(campaign=campaign_id)


def current(campaign: Campaign) -> Shop | None:
    return next(iter(_shops(campaign.pk)), None)


def in_town(campaign: Campaign) -> bool:
    return any(shop.in_town for shop in _shops(campaign.pk))


def open_here(campaign: Campaign) -> str:
    inventory.check_no_fight(campaign)
    if not Shop.objects.get_or_create(campaign=campaign)[1]:
        raise Illegal("The shop is open already.")
    return log.tell(campaign, ShopOpened())


def open_in_town(campaign: Campaign) -> None:
    if not in_town(campaign):
        Shop.objects.update_or_create(campaign=campaign, defaults={"in_town": True})


def close(campaign: Campaign) -> str:
    """Nothing happens if it is closed."""
    shop = current(campaign)
    if shop is None:
        return ""
    shop.delete()
    return log.tell(campaign, ShopClosed(shop.in_town))


def _serving(character: Character) -> Shop:
    inventory.check_no_fight(character.campaign)
    character.check_with_party()
    shop = current(character.campaign)
    if shop is None:
        raise Illegal("The shop is closed. The GM can open it.")
    steps.needs(shop)
    return shop


def _instead(campaign: Campaign, price: Decimal, quoted: Decimal | None) -> str:
    return ", not ".join(campaign.words.money(each) for each in (price, quoted) if each is not None)


@transaction.atomic
def buy(character: Character, name: str, count: int, quoted: Decimal | None) -> str:
    """`quoted` is the price of one, as the buyer saw it."""
    campaign, pack = character.campaign, inventory.pack(character)
    most = character.may_spend_anywhere
    if without_shop := bool(most) and current(campaign) is None:
        inventory.check_no_fight(campaign)
    else:
        _serving(character)
    ware = next((ware for ware in campaign.ruleset.kit.prices if ware.name == name), None)
    if ware is None:
        raise Illegal("That is no longer on the price list. Pick something else.")
    if quoted is None or ware.value > quoted:
        now = _instead(campaign, ware.value, quoted)
        raise PriceChanged(f"{name} now costs {now}. Buy again if you still want it.")
    price, kit_key = ware.value * count, keys.of_ware(campaign.ruleset.kit, ware)
    if without_shop and price > most:
        left = campaign.words.money(most)
        raise Illegal(f"Only {left} of starting money is left. Pick less, or wait for a shop.")
    starting_money.spend(character, price)
    goods = Find(name, "potion" if ware.potion else "gear", count, earns_xp=False, kit_key=kit_key)
    # Paying first may empty a pouch, and so free the slot.
    lost = loot.pay(pack, price)
    bought = Bought(character.name, naming.stacked(name, count), campaign.words.money(price), lost)
    inventory.add(goods, pack, ware.key)
    return log.tell(campaign, bought)


def offer_for(item: Item) -> Decimal:
    """What one of them sells for: its worth, or else half its price on the list."""
    if item.coin or item.kit_key == keys.WRITTEN_IN:
        return Decimal(0)
    if item.value:
        return item.value
    price = ware.value if (ware := item.ware) else Decimal(0)
    return (price / 2).quantize(money.CENT, ROUND_DOWN)


@transaction.atomic
def sell(item: Item, count: int, quoted: Decimal | None) -> str:
    """`quoted` is the offer for one, as the seller saw it."""
    if (seller := item.owner) is None:
        raise Illegal("Someone has to carry it to the shop. Take it first.")
    campaign, pack = item.campaign, inventory.pack(seller)
    store = (inventory.stash if _serving(seller).in_town else inventory.pile)(campaign)
    offer = offer_for(item)
    if offer and (quoted is None or offer < quoted):
        now = _instead(campaign, offer, quoted)
        raise PriceChanged(f"The shop now offers {now}. Sell again to take that.")
    sold, spilt = exchange(item, count, pack, store)
    happened: list[Event] = [sold]
    things = treasure.of_coins(spilt)
    if store.holder == Item.Holder.STASH and loot.xp_for(campaign, things):
        what = campaign.words.money(treasure.worth(things))
        happened.append(loot.award(campaign, what, things))
        spilt = loot.paid_for(spilt)
    purses.add(store, spilt)
    return log.tell(campaign, *happened)


def exchange(item: Item, count: int, pack: Place, store: Place) -> tuple[Sold, Counter[Coin]]:
    """Turn it into coins. Those that do not fit are returned, for the caller to put in `store`."""
    campaign, what = store.campaign, item.describe(count)
    price = offer_for(item) * count
    if item.truth:
        raise Illegal(f"{what} has no price until it is identified.")
    if item.kit_key == keys.WRITTEN_IN:
        raise Illegal(f"{what} was written in. The GM says what it is under Change.")
    if not price:
        raise Illegal(f"{what} has no price. Give it a worth under Change.")
    # Plain gear has no claim to XP, so its price has none either.
    earns_xp = item.earns_xp and item.value > 0
    inventory.destroy(item, count)
    kept, spilt = purses.takings(pack, price, earns_xp=earns_xp)
    purses.add(pack, kept)
    overflow = loot.store_of(store) if spilt else ""
    return Sold(str(pack), what, campaign.words.money(price), overflow), spilt
