import pytest

from tests.characters.holdings import COINS, SOLD, carried, lying, ordered, undo_shown
from tests.factories import ItemFactory
from tests.visitor import form_values, soup, text, toast


@pytest.fixture
def shop(gm):
    gm.do("open-shop")


def test_the_shop_serves_only_while_it_is_open(gm, player, humphrey):
    idol = ItemFactory(character=humphrey, name="idol", value=5)
    gm.do("open-shop")
    assert "The shop is open: buy and sell" in player.reads("sheet", humphrey)

    gm.do("close-shop")

    assert "shop is closed" in player.refused("buy", humphrey, **ordered("Torch"))
    assert "shop is closed" in player.refused("give", idol, **SOLD)
    assert "It is closed" in player.reads("shop")


def test_a_full_pack_is_refused_with_no_count_of_coins_that_were_never_paid(shop, player, humphrey):
    ItemFactory(character=humphrey, **COINS, count=9)
    ItemFactory.create_batch(7, character=humphrey)

    said = player.refused("buy", humphrey, **ordered("Torch"))

    assert said == "Humphrey has no room: all 8 slots are used."


def test_a_player_buys_with_change_and_can_undo_it(shop, player, humphrey):
    ItemFactory(character=humphrey, **COINS, count=2)

    said = toast(player.do("buy", humphrey, count=6, **ordered("Torch")))

    assert said == "Humphrey buys Torch × 6 for 1 gp 2 sp."
    assert "Humphrey has 8 sp, and 1 of 8 slots free" in player.reads("shop")
    player.do("undo", step=undo_shown(player, "shop"))
    assert carried(humphrey) == ["2 gold pieces"]


@pytest.mark.parametrize(
    ("order", "words"),
    [
        ({"ware": "Plate"}, "Humphrey has 30 gp, not 60 gp."),
        ({"ware": "Torch", "count": 8}, "room for 7 more items, not 8"),
        ({"ware": "Moon"}, "no longer on the price list"),
        ({"ware": "Torch", "count": 0}, "whole number from 1"),
    ],
)
def test_buying_stays_within_purse_and_slots(shop, player, humphrey, order, words):
    ItemFactory(character=humphrey, **COINS, count=30)

    assert words in player.refused("buy", humphrey, **ordered(order["ware"]) | order)
    assert carried(humphrey) == ["30 gold pieces"]


def test_the_last_coins_free_the_slot_for_what_they_buy(shop, player, humphrey):
    ItemFactory.create_batch(7, character=humphrey)
    ItemFactory(character=humphrey, **COINS, count=100)

    player.do("buy", humphrey, **ordered("Healing potion"))

    assert humphrey.items.last().kind == "potion"


def test_treasure_sells_for_its_worth_and_listed_gear_for_half(shop, player, humphrey):
    for name, value in [("idol", 30), ("rope", 0)]:
        player.do("give", ItemFactory(character=humphrey, name=name, value=value), **SOLD)

    assert "has no price" in player.refused(
        "give", ItemFactory(character=humphrey, name="mud"), **SOLD
    )
    claims = humphrey.items.filter(kind="tiny").values_list("name", "count", "earns_xp")
    assert list(claims) == [("gp", 30, True), ("sp", 5, False)]
    assert "Humphrey sells idol for 30 gp." in player.reads("log")


def test_a_price_too_heavy_to_carry_spills_into_the_pile(shop, player, humphrey):
    crown, *_ = ItemFactory.create_batch(8, character=humphrey, name="crown", value=2000)

    assert "do not fit go to the pile" in toast(player.do("give", crown, **SOLD))

    assert (carried(humphrey)[-1], lying(player.campaign)) == ("250 pp", ["150 pp"])


def set_price(gm, name, price):
    gm.do("edit-kit", "price", **gm.form("edit-kit", "price", was=name) | {"price": price})


def order_from(response):
    return form_values(soup(response).select_one("#wares")) | {"ware": "Torch"}


def test_a_price_raised_since_the_page_was_drawn_is_asked_again(shop, gm, player, humphrey):
    ItemFactory(character=humphrey, **COINS, count=30)
    order = order_from(player.get("shop"))
    set_price(gm, "Torch", "20")

    asked = player.post("buy", humphrey, **order)

    assert "Torch now costs 20 gp, not 2 sp" in asked["HX-Trigger"]
    assert carried(humphrey) == ["30 gold pieces"]
    set_price(gm, "Torch", "15")
    assert "for 15 gp" in toast(player.do("buy", humphrey, **order_from(asked)))


def test_nothing_is_bought_or_sold_at_a_price_that_was_never_shown(shop, player, humphrey):
    ItemFactory(character=humphrey, **COINS, count=30)
    idol = ItemFactory(character=humphrey, name="idol", value=40)

    assert "Torch now costs 2 sp." in player.post("buy", humphrey, ware="Torch")["HX-Trigger"]
    assert "now offers 40 gp." in player.refused("give", idol, to="shop")
    assert carried(humphrey) == ["30 gold pieces", "idol"]


@pytest.mark.parametrize("page", ["shop", "item"])
def test_an_offer_lowered_since_is_asked_again(shop, gm, player, humphrey, page):
    set_price(gm, "Torch", "20")
    torch = ItemFactory(character=humphrey, name="Torch")

    def sale(response):
        return form_values(soup(response).select_one("form:has([value=shop])")) | {"to": "shop"}

    shown = sale(player.get("shop") if page == "shop" else player.get("item", torch))
    set_price(gm, "Torch", "2")

    asked = player.post("give", torch, **shown)

    assert "now offers 1 gp, not 10 gp" in text(asked)
    assert carried(humphrey) == ["Torch"]
    assert "for 1 gp" in toast(player.do("give", torch, **sale(asked)))


@pytest.mark.parametrize(
    ("coin", "typed", "worth"),
    [
        *(("$", typed, 10) for typed in ("$10", "10 $", "10$", "$ 10", "$4,$6", "4 $, 6 $")),
        ("$", "$1,200", 1200),
        ("$", "$10.50", 10.5),
        ("$", "$1,000.25, $.50", 1000.75),
        ("$", "10 dollars", 10),
        ("$", "US$10, 50¢, 25 cents", 10.75),
        ("gp", "2.5 gp, 2.5 sp", 2.75),
        ("$", "a watch worth $50, $5", 55),
        ("$", "2 watches worth $50 each", 100),
        ("dollars", "$10, 5 dollars", 15),
        ("€", "€10, 5 €", 15),
        ("cr.", "10 cr., Cr. 5", 15),
    ],
)
def test_a_sum_may_be_typed_with_the_coins_sign(gm, humphrey, coin, typed, worth):
    gm.do("edit-kit", "words", **gm.form("edit-kit", "words") | {"coin": coin})

    gm.do("add-item", humphrey, finds=typed)

    assert sum(item.worth for item in humphrey.items.all()) == worth


def test_a_sum_with_its_sign_may_be_spent(gm, humphrey):
    gm.do("edit-kit", "words", **gm.form("edit-kit", "words") | {"coin": "$"})
    gm.do("add-item", humphrey, finds="$10")

    assert "2.5 $" in toast(gm.do("purse", humphrey, amount="$2.50", to="nobody"))
