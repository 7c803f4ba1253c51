"""Stacks, the item's dialog, undoing a drop, and putting on what was found."""

import pytest

from tests.characters.holdings import COINS, carried, in_pile, lying, undo_shown
from tests.factories import ItemFactory
from tests.visitor import soup, toast


def test_like_things_show_as_one_and_move_by_the_number(player, humphrey, mara):
    first, *_ = ItemFactory.create_batch(6, character=humphrey, name="Torch")
    assert "Torch × 6" in player.reads("sheet", humphrey)
    assert "only Torch × 6, not 7" in player.refused("give", first, to=mara.pk, count=7)

    said = toast(player.do("give", first, to=mara.pk, count=4))

    assert said == "Humphrey hands Torch × 4 to Mara."
    assert (len(carried(humphrey)), len(carried(mara))) == (2, 4)


def test_the_dialog_has_one_count_and_enter_presses_nothing(player, humphrey, mara):
    heap = ItemFactory(character=humphrey, **COINS, count=386)

    [form] = soup(player.get("item", heap)).select("main form")
    player.do("give", heap, count=5, to=form.find("button", string="Spend")["value"])

    assert len(form.select("input:not([type=hidden])")) == 1
    assert form.button.has_attr("disabled")
    assert carried(humphrey) == ["381 gold pieces"]


def test_a_drop_is_undone_once(player, humphrey):
    rope, idol = (ItemFactory(character=humphrey, name=name) for name in ("rope", "idol"))
    player.do("drop", rope)
    player.do("drop", idol)
    shown = undo_shown(player, "sheet", humphrey)

    player.do("undo", step=shown)

    assert "no longer be undone" in player.refused("undo", step=shown)
    assert humphrey.items.get().uid == idol.uid
    assert "drops idol" not in player.reads("log")


def test_what_was_dropped_stays_behind_once_time_has_passed(gm, player, humphrey):
    player.do("drop", ItemFactory(character=humphrey))
    shown = undo_shown(player, "sheet", humphrey)

    gm.do("pass-time", span="turn")

    assert undo_shown(player, "sheet", humphrey) is None
    assert "no longer be undone" in player.refused("undo", step=shown)


def test_leaving_the_pile_is_undone(gm):
    in_pile(gm.campaign, name="idol")
    gm.do("leave-pile")

    gm.do("undo", step=undo_shown(gm, "loot"))

    assert lying(gm.campaign) == ["idol"]


@pytest.mark.parametrize("status", ["prisoner", "dead"])
def test_prisoners_and_the_dead_hand_nothing_over(gm, player, humphrey, mara, status):
    rope = ItemFactory(character=humphrey)
    ItemFactory(character=humphrey, **COINS)
    gm.do("status", humphrey, status=status)

    said = {
        *(player.refused("give", rope, to=to) for to in (mara.pk, "pile", "nobody")),
        *(player.refused("purse", humphrey, amount=1, to=to) for to in (mara.pk, "nobody")),
        gm.refused("give", rope, to=mara.pk),
    }

    assert said == {f"Humphrey is not with the party ({status})."}
    assert "Hand to" not in player.reads("item", rope)


def ways(visitor, item):
    buttons = soup(visitor.get("item", item)).select("[name=way]")
    return {button.text: button["value"] for button in buttons}


def test_found_armour_is_worn_and_the_old_goes_to_the_pack(player, humphrey):
    plate = ItemFactory(character=humphrey, name="plate mail +1")
    assert ways(player, plate) == {"Wear it": ""}

    said = toast(player.do("equip", plate))

    assert said == "Humphrey puts on plate mail +1, and packs chainmail."
    assert "18 AC plate +1" in player.reads("sheet", humphrey)
    assert carried(humphrey) == ["chainmail"]


def test_a_weapon_takes_a_free_pick_and_then_replaces_the_one_chosen(player, humphrey):
    player.do("equip", ItemFactory(character=humphrey, name="dagger"))
    found = ItemFactory(character=humphrey, name="Sword +1")
    assert "weapons have changed" in player.refused("equip", found)

    player.do("equip", found, way=ways(player, found)["Wield instead of sword"])

    humphrey.refresh_from_db()
    assert list(map(str, humphrey.gear)) == ["chainmail", "Sword +1", "bow", "dagger"]
    assert carried(humphrey) == ["sword"]


def test_what_comes_off_has_its_name_worth_and_kind_again(gm, humphrey):
    fang = ItemFactory(character=humphrey, name="Grimfang +2", value=900)
    mail = ItemFactory(character=humphrey, name="elven chain mail", value=400)
    assert "no armour or weapon" in gm.refused("equip", fang)
    gm.do("change-item", fang, **gm.form("change-item", fang) | {"kit_key": "weapon:two-handed"})
    gm.do("equip", fang)
    gm.do("equip", mail)
    gm.do("status", humphrey, status="dead")

    gm.do("strip", humphrey)

    priced = gm.campaign.items.filter(value__gt=0).values_list("name", "value", "kit_key")
    assert sorted(priced, reverse=True) == [
        ("elven chain mail", 400, "armour:chainmail"),
        ("Grimfang +2", 900, "weapon:two-handed"),
    ]


def test_nothing_is_put_on_in_a_fight(battle, player, humphrey):
    assert "in a fight" in player.refused("equip", ItemFactory(character=humphrey, name="plate"))
