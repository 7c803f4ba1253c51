"""With the treasure switch on, what is brought home gives XP once."""

import pytest

from characters.models import Item
from rules.rulesets import Switches
from tests.characters.holdings import COINS, carried
from tests.factories import ItemFactory
from tests.visitor import toast


@pytest.fixture(autouse=True)
def switched_on(campaign):
    campaign.switches = Switches(treasure_xp="beside")
    campaign.save()


def xp(campaign):
    return [character.xp for character in campaign.characters.all()]


def test_stashing_splits_its_worth_once_however_often_it_is_fetched(
    campaign, player, fellow, humphrey, mara
):
    idol = ItemFactory(character=humphrey, name="idol", value=501)

    said = toast(player.do("give", idol, to="stash"))
    fellow.do("take", idol, to=mara.pk)
    fellow.do("change-item", idol, name="another idol", value=900, earns_xp="on")
    fellow.do("give", idol, to="stash")

    assert said == "Humphrey puts idol in the stash. That is 250 XP each."
    assert xp(campaign) == [250, 250]
    assert "Brought home: idol Humphrey +250 → 250 Mara +250 → 250 1 left over" in player.reads(
        "ledger"
    )


def test_coins_that_have_been_home_do_not_mix_with_new_ones(campaign, player, humphrey):
    player.do("give", ItemFactory(character=humphrey, **COINS, count=100), to="stash", count=60)
    player.do("take", Item.objects.get(holder="stash"), to=humphrey.pk)
    assert carried(humphrey) == ["40 gold pieces", "60 gold pieces"]

    for heap in humphrey.items.all():
        player.do("give", heap, to="stash")

    assert xp(campaign) == [100]
    assert str(Item.objects.get(wearer=None)) == "100 gold pieces"


def test_with_the_switch_off_stashing_gives_nothing(campaign, player, humphrey):
    campaign.switches = Switches()
    campaign.save()

    player.do("give", ItemFactory(character=humphrey, value=500), to="stash")

    assert not campaign.awards.exists()


def test_a_player_cannot_write_themselves_xp(campaign, player, humphrey):
    purse = ItemFactory(character=humphrey, **COINS, count=10)
    form = player.form("change-item", purse)
    for raised in ({"count": "11"}, {"value": "2"}):
        assert "only the GM can raise" in player.refused("change-item", purse, **form | raised)

    player.do("add-item", humphrey, **COINS, count=1000)
    for heap in humphrey.items.all():
        player.do("give", heap, to="stash")

    assert xp(campaign) == [10]


def test_the_gm_says_whether_a_thing_gives_xp(gm, humphrey):
    heirloom = ItemFactory(character=humphrey, value=500)
    find = ItemFactory(character=humphrey, value=30, earns_xp=False)

    gm.do("change-item", heirloom, **gm.form("change-item", heirloom) | {"earns_xp": []})
    gm.do("change-item", find, **gm.form("change-item", find) | {"earns_xp": "on"})
    for item in (heirloom, find):
        gm.do("give", item, to="stash")

    assert xp(gm.campaign) == [30]


def test_a_form_left_open_does_not_make_treasure_give_xp_again(gm, humphrey):
    idol = ItemFactory(character=humphrey, value=500)
    opened = gm.form("change-item", idol)
    gm.do("give", idol, to="stash")

    gm.do("change-item", idol, **opened | {"name": "jade idol"})
    gm.do("take", idol, to=humphrey.pk)
    gm.do("give", idol, to="stash")

    assert xp(gm.campaign) == [500]


def test_treasure_worth_more_than_one_award_stays_in_the_pack(player, humphrey):
    gems = ItemFactory(character=humphrey, kind="tiny", name="gems", value=10**6, count=2000)

    assert "at most 20,000,000 XP" in player.refused("give", gems, to="stash")
    assert carried(humphrey) == ["2,000 gems"]


def test_what_a_player_writes_with_the_switch_off_gives_no_xp_later(campaign, player, humphrey):
    campaign.switches = Switches()
    campaign.save()
    player.do("add-item", humphrey, kind="gear", name="heirloom", value=3000)
    rope = ItemFactory(character=humphrey)
    player.do("change-item", rope, name="silk rope", value=3000)
    campaign.switches = Switches(treasure_xp="beside")
    campaign.save()

    for item in humphrey.items.all():
        player.do("give", item, to="stash")

    assert not campaign.awards.exists()


def test_reversing_an_award_unmarks_just_its_treasure(campaign, gm, humphrey):
    gm.do("give", ItemFactory(character=humphrey, **COINS, count=100), to="stash")
    gm.do("give", ItemFactory(character=humphrey, **COINS, count=30), to="stash")

    gm.do("reverse-award", campaign.awards.first())

    gm.do("stashed-coins", to=humphrey.pk)
    gm.do("purse", humphrey, to="stash")
    assert xp(campaign) == [130]


@pytest.mark.parametrize("heap", [COINS, {"kind": "tiny", "name": "agates", "value": 1}])
def test_a_heap_that_was_merged_and_renamed_gets_its_claim_back(campaign, gm, humphrey, heap):
    for count in (100, 30):
        gm.do("give", ItemFactory(character=humphrey, **heap, count=count), to="stash")
    merged = Item.objects.get(holder="stash")
    gm.do("change-item", merged, **gm.form("change-item", merged) | {"name": "the hoard"})

    gm.do("reverse-award", campaign.awards.first())

    assert [item.count for item in Item.objects.filter(holder="stash", earns_xp=True)] == [30]
