"""Finds go by their look, and a player cannot write their way to better arms."""

import pytest

from characters.models import Award
from rules.items import looks
from rules.items.treasure import Find
from rules.kits import SEARCHERS
from rules.rulesets import Switches
from tests.battle import Battle
from tests.characters.holdings import SOLD
from tests.factories import ItemFactory


@pytest.mark.parametrize(
    ("name", "look"),
    [
        ("potion of flying", "Potion"),
        ("Frostbrand sword +2", "Sword"),
        ("+1 dagger, +3 against rats", "Dagger"),
        ("shield +1", "Shield"),
        ("ring of invisibility", "Ring"),
        ("wand of cold", "Wand"),
        ("bag of holding", "Bag"),
        ("invisibility ring", "Ring"),
        ("elven cloak", "Cloak"),
        ("broom of flying", "Broom"),
        ("flaming sword", "Sword"),
        ("vial of healing", "Vial"),
        *((name, name) for name in ("bolt of cloth", "necklace of fine workmanship")),
        ("Widowmaker +1", "Strange thing"),
        *((name, name) for name in ("ring of gold", "bag of flour", "sword", "potion bottle")),
    ],
)
def test_a_find_goes_by_its_look(name, look):
    assert looks.as_found(Find(name), SEARCHERS).name == look


def found(gm, taker, typed):
    gm.do("add-loot", finds=typed)
    item = gm.campaign.items.latest("pk")
    gm.do("take", item, to=taker.pk)
    return item


def test_wielding_shows_the_bonus_and_identifying_the_rest(gm, player, humphrey):
    sword = found(gm, humphrey, "flaming sword +2 (900 gp)")
    assert "+2" not in player.reads("item", sword) + player.reads("gear", humphrey)

    player.do("equip", sword)
    sword.refresh_from_db()
    assert (sword.title, sword.value) == ("Sword +2", 0)
    assert "Identify: flaming sword +2" in gm.reads("item", sword).replace("Flam", "flam")

    gm.do("identify", sword)
    assert "Worth 900 gp" in player.reads("item", sword)
    gm.do("undo")
    assert "laming" not in player.reads("item", sword) + player.reads("log")


@pytest.mark.parametrize("fighting", [False, True])
@pytest.mark.parametrize("name", ["potion of flying", "healing potion"])
def test_drinking_tells_what_it_was(gm, player, humphrey, name, fighting):
    potion = found(gm, humphrey, name)
    if fighting:
        Battle.start(gm)
    assert "Heals" not in player.reads("item", potion) + player.reads("drink", potion)

    player.do("drink", potion, **player.form("drink", potion))

    assert f"drinks {name}" in gm.reads("fight" if fighting else "log").lower()


def test_what_is_identified_at_home_gives_xp_and_keeps_its_claim_when_renamed(gm, humphrey):
    gm.campaign.switches = Switches(treasure_xp="beside")
    gm.campaign.save()
    wand = found(gm, humphrey, "wand of cold (500 gp)")
    gm.do("give", wand, to="stash")
    assert not Award.objects.exists()

    gm.do("identify", wand)
    award = Award.objects.get()
    assert award.entries.get().amount == 500

    gm.do("change-item", wand, name="Chilly", value=500)
    gm.do("reverse-award", award)
    wand.refresh_from_db()
    assert wand.earns_xp


def test_arms_that_a_player_writes_in_are_neither_worn_nor_sold(gm, player, humphrey):
    gm.do("open-shop")
    player.do("add-item", humphrey, finds="plate mail")
    plate = humphrey.items.get()
    player.do("change-item", plate, name="shield", kit_key="shield")

    assert "the GM says so" in player.refused("equip", plate)
    assert "written in" in player.refused("give", plate, **SOLD)


@pytest.mark.parametrize(("name", "renamed"), [("sword", "sword +5"), ("rope", "plate mail")])
def test_a_player_cannot_rename_their_way_to_better_arms(player, humphrey, name, renamed):
    item = ItemFactory(character=humphrey, name=name)

    assert "Only the GM" in player.refused("change-item", item, name=renamed)
