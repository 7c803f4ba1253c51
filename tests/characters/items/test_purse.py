"""One purse with a total, and treasure typed into one box."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from characters.models import Item
from rules import kits
from tests.characters.holdings import COINS, carried, in_pile, lying, slots
from tests.factories import ItemFactory
from tests.visitor import form_values, soup, text, toast

HOARD = "200 sp, 35 gp, a 50 gp garnet"


def test_one_box_fills_a_pouch_and_a_purse(gm, humphrey):
    gm.do("add-item", humphrey, finds=HOARD)

    assert "Pouch 236 of 250 + Add In pouches Purse: 55 gp 1 garnet" in gm.reads("sheet", humphrey)
    assert slots(gm, humphrey) == "1 of 8"
    assert sum(item.worth for item in humphrey.items.all()) == 105


def test_one_box_drops_treasure_of_every_kind(gm):
    said = toast(gm.do("add-loot", finds=f"{HOARD}, potion of healing\n6 torches"))

    assert said == "The party finds 200 sp, 35 gp, 1 garnet, Potion, torch ×6."
    assert "The pile 105 gp" in gm.reads("loot")
    assert "torch × 6" in gm.reads("loot")
    assert Item.objects.filter(kind="potion").count() == 1


@pytest.mark.parametrize(
    ("typed", "words"),
    [("", "Type what there is"), ("-5 gp", "less than nothing"), ("rope, 9 torches", "room for 7")],
)
def test_a_list_that_cannot_be_added_adds_nothing_and_is_kept(player, humphrey, typed, words):
    opened = player.form("add-item", humphrey)

    response = player.post("add-item", humphrey, **opened | {"finds": typed})

    assert words in text(response)
    assert form_values(soup(response).form)["finds"] == [typed]
    assert words in player.refused("add-item", humphrey, finds=typed)
    assert carried(humphrey) == []


def test_coins_have_their_worth_without_its_being_typed(gm, humphrey):
    gm.do("add-item", humphrey, kind="tiny", name="Gold Pieces", count=35)
    gm.do("add-item", humphrey, finds="5 gp")

    assert (carried(humphrey), humphrey.items.get().worth) == (["40 Gold Pieces"], 40)


def test_spending_makes_change(player, humphrey):
    ItemFactory(character=humphrey, **COINS)

    assert (
        toast(player.do("purse", humphrey, amount="3 sp", to="nobody")) == "Humphrey spends 3 sp."
    )

    assert carried(humphrey) == ["7 sp"]


@pytest.mark.parametrize(
    ("amount", "words"),
    [
        ("", "Say how much"),
        ("31", "Humphrey has 30 gp, not 31 gp."),
        ("0", "is not a sum"),
        ("-1", "is not a sum"),
        ("1,5", "is not a sum"),
        ("2d6 gp", "is not a sum"),
        ("a rope", "is not a sum"),
    ],
)
def test_a_sum_that_cannot_be_spent_is_explained(player, humphrey, amount, words):
    ItemFactory(character=humphrey, **COINS, count=30)

    assert words in player.refused("purse", humphrey, amount=amount, to="nobody")
    assert carried(humphrey) == ["30 gold pieces"]


@pytest.mark.parametrize(
    ("amount", "given"),
    [("30 sp", ["30 sp"]), ("36.05", ["35 gp", "10 sp", "5 cp"]), ("", ["35 gp", "200 sp"])],
)
def test_a_sum_is_handed_over_in_the_purses_own_coins(gm, humphrey, mara, amount, given):
    gm.do("add-item", humphrey, finds="200 sp, 35 gp")

    gm.do("purse", humphrey, amount=amount, to=mara.pk)

    assert carried(mara) == given
    assert sum(item.worth for item in Item.objects.all()) == 55


def test_change_that_a_full_pack_cannot_hold_is_refused(player, humphrey):
    ItemFactory.create_batch(7, character=humphrey)
    ItemFactory(character=humphrey, kind="tiny", name="pp", value=5, count=250)

    assert "no room for the change" in player.refused("purse", humphrey, amount="1", to="nobody")


def test_a_player_fetches_from_the_stash_but_does_not_spend_it(gm, player, humphrey):
    gm.do("add-item", humphrey, finds="30 gp")
    player.do("purse", humphrey, to="stash")

    assert player.post("stashed-coins", amount="5", to="nobody").status_code == 403
    player.do("stashed-coins", amount="5", to=humphrey.pk)

    assert (carried(humphrey), lying(gm.campaign, "stash")) == (["5 gp"], ["25 gp"])


def migrate():
    step = import_module("characters.migrations.0006_purses").gather
    step(apps, SimpleNamespace(connection=connection))


def test_stored_heaps_join_the_purse_with_their_worth_and_claim(campaign, humphrey):
    for name, value, count, earns_xp in [
        ("gp", 0, 35, True),
        ("gold pieces", 1, 5, True),
        ("Gold", 1, 7, False),
        ("gold coins", 20, 2, True),
        ("rubies", 50, 3, True),
    ]:
        heap = {"name": name, "value": value, "count": count, "earns_xp": earns_xp}
        ItemFactory(character=humphrey, kind="tiny", **heap)
    in_pile(campaign, kind="tiny", name="sp", count=10)

    migrate()

    assert sorted(humphrey.items.values_list("count", "value", "earns_xp")) == [
        (2, 20, True),
        (3, 50, True),
        (7, 1, False),
        (40, 1, True),
    ]
    assert campaign.items.get(holder="pile").worth == 1


def test_a_kit_has_its_own_words_for_coins_and_potions(campaign, gm, humphrey):
    campaign.kit = kits.to_stored(kits.shipped("space"))
    campaign.save()
    humphrey.worn.all().delete()
    humphrey.save()
    words = campaign.words

    gm.do("add-item", humphrey, finds=f"35 {words.coin}, 2 {words.potion}s")
    said = toast(gm.do("purse", humphrey, amount=f"0.5 {words.coin}", to="pile"))

    assert said == f"Humphrey puts 0.5 {words.coin} in the pile."
    assert f"{words.healing_potion} × 2 heals" in gm.reads("sheet", humphrey)
    pages = gm.reads("sheet", humphrey) + gm.reads("loot") + gm.reads("purse", humphrey)
    assert f"Purse: 34.5 {words.coin}" in pages
    assert " gp" not in pages
    assert " sp" not in pages.replace(" spe", "")
