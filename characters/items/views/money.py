"""Purses, and the shop."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaigns import access, pages
from campaigns.history import offers
from campaigns.models import Membership
from characters import lookups
from characters.items import inventory, loot, purses, shop, starting_money
from characters.items.forms import BuyForm, MoneyForm
from characters.items.inventory import Place
from characters.items.views.items import (
    check_may_drop,
    chosen,
    destinations,
    why_held,
    within_reach,
)
from characters.models import Character
from characters.sheets import party
from rules.errors import Illegal
from rules.items import money
from web import replies


@access.member.form
def purse(request: HttpRequest, seat: Membership, character_id: int) -> HttpResponse:
    character = lookups.own_character(seat, character_id)
    return _purse(request, seat, inventory.pack(character), f"{character}'s purse")


@access.member.form
def stashed_coins(request: HttpRequest, seat: Membership) -> HttpResponse:
    return _purse(request, seat, inventory.stash(seat.campaign), "Coins in the stash")


def _purse(request: HttpRequest, seat: Membership, place: Place, title: str) -> HttpResponse:
    coins, words = purses.at(place), seat.campaign.words
    may_spend = seat.is_gm or place.character is not None
    if request.method != "POST":
        return replies.dialog(
            request,
            f"{title}: {words.money(money.total(coins))}",
            template="characters/purse.html",
            heaps=sorted(
                (item for item in place.items() if item.coin), key=lambda item: -item.value
            ),
            source=place,
            places=within_reach(seat, place),
            held=why_held(place),
            may_spend=may_spend,
            words=words,
        )
    data = MoneyForm(request.POST, words).checked()
    if not coins:
        raise Illegal("There are no coins there.")
    gold, coin = data["amount"] or (money.total(coins), money.GOLD)
    if data["to"] != "nobody":
        to = chosen(destinations(seat, place), data["to"])
        return replies.done(request, loot.hand_money(place, gold, to, coin))
    if not may_spend:
        raise PermissionDenied("That belongs to the party. Take it first.")
    check_may_drop(seat, place)
    if not data["amount"]:
        raise Illegal("Say how much.")
    return replies.done(request, loot.spend_money(place, gold))


@access.member.page
def shop_page(request: HttpRequest, seat: Membership) -> HttpResponse:
    return _shop(request, seat, request.GET.get("for", ""))


def _shop(request: HttpRequest, seat: Membership, customer_id: str) -> HttpResponse:
    campaign = seat.campaign
    customers = [
        character for character in party.members(campaign) if lookups.runs(seat, character)
    ]
    named = [character for character in customers if str(character.pk) == customer_id]
    customer = next(iter(named + customers), None)
    here = shop.current(campaign)
    context = {
        "shop": here,
        # A town on the map is left by travelling.
        "town_on_map": seat.is_gm and here and here.in_town and bool(loot.floor_under(campaign)),
        "customers": customers,
        "customer": customer,
        "own_undo": offers.for_seat(seat),
        **(_counter(customer, in_shop=bool(here)) if customer else {}),
    }
    return pages.show(request, seat, "characters/shop.html", context, "loot")


def _counter(customer: Character, *, in_shop: bool) -> dict[str, object]:
    campaign, items = customer.campaign, customer.carried
    kit, words, gold = campaign.ruleset.kit, campaign.words, money.total(purses.among(items))
    stacks = inventory.stacks([*items, *customer.gear])
    offers = [(stack, shop.offer_for(stack.first)) for stack in stacks]
    anywhere = 0 if in_shop else customer.may_spend_anywhere
    most = gold if in_shop else min(gold, anywhere)
    return {
        "starting_money": words.money(anywhere) if anywhere else "",
        "purse": words.money(gold),
        "load": inventory.load(customer, items),
        "wares": [(ware, words.money(ware.value), ware.value <= most) for ware in kit.prices],
        "offers": [(stack, offer, words.money(offer)) for stack, offer in offers if offer],
    }


@access.member.action
def buy(request: HttpRequest, seat: Membership, character_id: int) -> HttpResponse:
    character = lookups.own_character(seat, character_id)
    data = BuyForm(request.POST).checked()
    try:
        bought = shop.buy(character, data["ware"], data["count"] or 1, data["quoted"])
    except shop.PriceChanged as change:
        return pages.too_late(
            request, seat, str(change), lambda: _shop(request, seat, str(character.pk))
        )
    return replies.done(request, bought)


@access.member.form
def roll_money(request: HttpRequest, seat: Membership, character_id: int) -> HttpResponse:
    character = lookups.own_character(seat, character_id)
    if request.method != "POST":
        dice, coin = character.money_to_roll, seat.campaign.words.coin
        intro = f"{character} rolls {dice} {coin}, once, and can spend it at once. It gives no XP."
        told = intro if dice else f"{character} has none left to roll."
        return replies.dialog(request, "Starting money", submit="Roll it", intro=told)
    then = f"{reverse('shop', args=[seat.campaign_id])}?for={character.pk}"
    return replies.done(request, starting_money.roll(character), then=then)


@access.gm.action
def open_shop(request: HttpRequest, seat: Membership) -> HttpResponse:
    then = reverse("shop", args=[seat.campaign_id])
    return replies.done(request, shop.open_here(seat.campaign), then=then)


@access.gm.action
def close_shop(request: HttpRequest, seat: Membership) -> HttpResponse:
    return replies.done(request, shop.close(seat.campaign) or "The shop is closed already.")
