"""What is worn and wielded is items, like any other."""

import pytest

from characters.models import Item
from rules.rulesets import Switches
from tests.characters.holdings import SOLD, carried, in_pile, lying
from tests.factories import ItemFactory
from tests.visitor import soup, toast


def worn(character):
    character.refresh_from_db()
    return [str(item) for item in character.gear]


def change_gear(visitor, character, **changes):
    return visitor.do("gear", character, **visitor.form("gear", character) | changes)


@pytest.fixture
def sword(campaign, player, humphrey):
    campaign.switches = Switches(treasure_xp="beside")
    campaign.save()
    found = ItemFactory(character=humphrey, name="jewelled sword +1", value=300)
    player.do("equip", found)
    return found


def test_a_wielded_find_is_offered_in_town_and_gives_its_xp_once(gm, humphrey, sword):
    assert "jewelled sword +1 (wielded) Keep Stash Sell, 300 gp" in gm.reads("back-to-town")

    for _ in range(2):
        gm.do("back-to-town", **gm.form("back-to-town"))
        gm.do("close-shop")

    assert worn(humphrey) == ["chainmail", "sword", "bow", "jewelled sword +1"]
    assert humphrey.campaign.awards.get().entries.get().amount == 300


def test_a_wielded_find_is_sold_in_the_shop_and_that_is_undone(gm, player, humphrey, sword):
    gm.do("open-shop")
    assert "jewelled sword +1 (wielded) Sell for 300 gp" in player.reads("shop")

    player.do("give", sword, **SOLD)
    assert (worn(humphrey), carried(humphrey)) == (["chainmail", "sword", "bow"], ["60 pp"])

    player.do("undo", step=gm.campaign.history.first().pk)
    assert (worn(humphrey)[-1], carried(humphrey)) == ("jewelled sword +1", [])


@pytest.mark.parametrize("who", ["gm", "player"])
def test_a_blanked_weapon_goes_to_the_pack_as_the_same_item(request, who, humphrey, sword):
    change_gear(request.getfixturevalue(who), humphrey, weapon3="")

    packed = humphrey.items.get()
    assert (packed.pk, packed.value, packed.earns_xp) == (sword.pk, 300, True)


def test_a_player_chooses_only_among_what_is_owned(player, humphrey, mara):
    plate = ItemFactory(character=humphrey, name="plate +1")
    form, bow = player.form("gear", humphrey), humphrey.gear[2]

    for other in ("leather", mara.gear[0].pk, bow.pk):
        assert "Pick again" in player.refused("gear", humphrey, **form | {"armour": other})
    assert "bow is picked twice" in player.refused("gear", humphrey, **form | {"weapon1": bow.pk})
    change_gear(player, humphrey, armour=plate.pk, weapon1=bow.pk, weapon2="")

    assert (worn(humphrey), carried(humphrey)) == (["plate +1", "bow"], ["chainmail", "sword"])
    assert "18 AC plate +1" in player.reads("sheet", humphrey)


def test_the_gm_gives_what_is_not_owned_and_corrects_what_is(gm, humphrey):
    before = [item.pk for item in humphrey.gear]

    change_gear(gm, humphrey, armour="plate", bonus1="2")
    assert (worn(humphrey), carried(humphrey)) == (["plate", "sword +2", "bow"], ["chainmail"])
    change_gear(gm, humphrey, armour="chainmail")

    assert (worn(humphrey), carried(humphrey)) == (["chainmail", "sword +2", "bow"], ["plate"])
    assert [item.pk for item in humphrey.gear] == before
    assert not Item.objects.filter(earns_xp=True)


def test_with_nothing_on_there_are_fists_and_no_armour(player, humphrey):
    said = [toast(player.do("equip", item, way="off")) for item in humphrey.gear]

    assert said[0] == "Humphrey packs chainmail."
    assert worn(humphrey) == []
    assert (humphrey.sheet.armour_text, humphrey.sheet.blows[0].name) == ("no armour", "fist")


def test_what_is_worn_is_its_wearers_alone(gm, player, fellow, humphrey, mara):
    mail = humphrey.gear[0]
    assert fellow.get("item", mail).status_code == 403
    assert "Humphrey has it" in fellow.refused("take", mail, to=mara.pk)

    player.do("give", mail, to=mara.pk)

    assert (worn(humphrey), carried(mara)) == (["sword", "bow"], ["chainmail"])


def test_what_is_worn_stays_on_in_a_fight(battle, player, humphrey):
    sword = humphrey.gear[1]

    assert "in a fight" in player.refused("drop", sword)
    assert "in a fight" in player.refused("equip", sword, way="off")
    assert "in a fight" in player.refused("change-item", sword, name="Biter")


def test_a_renamed_weapon_keeps_its_kind(gm, humphrey):
    fang = ItemFactory(character=humphrey, name="halberd")
    gm.do("change-item", fang, **gm.form("change-item", fang) | {"name": "Grimfang +1"})

    gm.do("equip", fang)

    assert "Grimfang 1d10+1" in gm.reads("sheet", humphrey)


def test_the_gm_hands_out_a_find_with_one_click(gm, humphrey, mara):
    idol = in_pile(gm.campaign, name="idol")
    form = soup(gm.get("loot")).select_one(f"#item-{idol.pk} form")

    gm.do("take", idol, to=form.find("button", string="Mara")["value"])

    assert (carried(mara), lying(gm.campaign)) == (["idol"], [])
