"""Editing a kit that is in use loses nothing."""

import pytest

from campaigns.models import Campaign
from readers import kit_files
from rules.errors import Malformed
from rules.kits import SEARCHERS
from tests.characters.holdings import COINS, carried, in_pile, lying, ordered
from tests.factories import ItemFactory
from tests.visitor import form_values, soup, text


def edit(gm, part, was, **changes):
    gm.do("edit-kit", part, **gm.form("edit-kit", part, was=was) | changes)


def kit_of(gm):
    return Campaign.objects.get(pk=gm.campaign.pk).ruleset.kit


def test_renamed_armour_is_still_worn_packed_bought_and_sold(gm, humphrey, mara):
    elven = ItemFactory(character=mara, name="elven chain mail", value=400)
    ItemFactory(character=mara, **COINS, count=40)

    edit(gm, "armour", "chainmail", name="hauberk", ac_ascending=16)

    assert "16 AC hauberk" in gm.reads("sheet", humphrey)
    gm.do("equip", elven)
    assert "16 AC hauberk" in gm.reads("sheet", mara)
    gm.do("open-shop")
    assert "hauberk (worn) Sell for 20 gp" in gm.reads("shop", **{"for": humphrey.pk})
    gm.do("buy", mara, **ordered("Chainmail"))
    assert "Wear it" in gm.reads("item", mara.items.last())


def test_a_kind_of_weapon_outlasts_its_name_and_its_examples(gm, humphrey):
    mace = ItemFactory(character=humphrey, name="mace +1")

    edit(gm, "weapon", "melee", name="close", examples="sabre", damage="2d4")
    gm.do("equip", mace)

    assert "sword 2d4, bow 1d6, mace 2d4+1" in gm.reads("sheet", humphrey)


def test_a_renamed_price_still_lights_and_still_buys_back(gm, humphrey):
    ItemFactory(character=humphrey, name="Torch")
    ItemFactory(character=humphrey, **COINS, count=5)

    edit(gm, "price", "Torch", name="Brand", price="2")
    gm.do("open-shop")
    gm.do("buy", humphrey, **ordered("Brand"))

    assert "Torch Sell for 1 gp" in gm.reads("shop")
    assert humphrey.items.get(name="Brand").light == "torch"


def test_what_a_price_is_said_to_be_goes_for_what_was_bought_before(gm, humphrey):
    mirror = ItemFactory(character=humphrey, name="mirror")

    edit(gm, "price", "Mirror", kit_key="shield")

    assert "Carry it" in gm.reads("item", mirror)


def test_a_new_entry_does_not_take_over_the_key_of_a_renamed_one(gm, humphrey):
    edit(gm, "armour", "chainmail", name="hauberk")

    edit(gm, "armour", "", name="chainmail", ac_ascending=11)

    assert "15 AC hauberk" in gm.reads("sheet", humphrey)
    assert kit_files.load(kit_files.dump(kit_of(gm))).kit == kit_of(gm)


def test_renaming_and_renaming_back_gives_the_same_kit(gm):
    edit(gm, "armour", "plate", name="harness")
    edit(gm, "armour", "harness", name="plate")

    assert kit_of(gm) == SEARCHERS


def test_removing_what_only_lies_about_asks_what_it_becomes(gm):
    in_pile(gm.campaign, name="plate +2")

    asked = gm.post("edit-kit", "armour", was="plate", removing="1")
    assert "the pile" in text(asked)
    gm.do("edit-kit", "armour", **form_values(soup(asked).form))

    assert lying(gm.campaign) == ["chainmail +2"]


def test_armour_that_becomes_none_is_packed_and_undo_puts_it_on_again(gm, humphrey):
    asked = gm.post("edit-kit", "armour", was="chainmail", removing="1")
    answer = {"becomes-armour-chainmail": "none"}

    gm.do("edit-kit", "armour", **form_values(soup(asked).form) | answer)
    assert carried(humphrey) == ["chainmail"]
    assert "10 AC no armour" in gm.reads("sheet", humphrey)

    gm.do("undo")
    assert "15 AC chainmail" in gm.reads("sheet", humphrey)


@pytest.mark.parametrize(
    ("more", "words"),
    [('key = "Torch"', "key “Torch” must be used once"), ('kind = "laser"', "has no “laser”")],
)
def test_a_kit_file_with_a_bad_key_is_refused(more, words):
    sound = kit_files.dump(SEARCHERS)
    lantern = 'name = "Lantern"'
    joint = ", " if f"{{ {lantern}" in sound else "\n"

    with pytest.raises(Malformed, match=words):
        kit_files.load(sound.replace(lantern, f"{lantern}{joint}{more}"))
