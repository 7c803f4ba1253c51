import pytest
from msgspec.structs import replace

from characters.models import Character
from readers import kit_files
from rules.errors import Malformed
from rules.kits import validation
from rules.rulesets import Switches
from tests.characters.holdings import ordered


@pytest.fixture
def odo(player, campaign, rolls):
    """New, with 12 gp."""
    player.do("random-character")
    odo = campaign.characters.get()
    assert "Roll starting money" in player.reads("add-item", odo)
    rolls(3, 4, 5)
    player.do("roll-money", odo)
    return odo


def test_it_is_rolled_once_and_a_player_cannot_take_the_roll_back(player, odo):
    assert "no starting money" in player.refused("roll-money", odo)
    player.post("undo")

    assert "Purse: 12 gp" in player.reads("sheet", odo)
    assert "starts with 12 gp" in player.reads("log")


def test_it_is_spent_with_no_shop_but_other_money_is_not(gm, player, odo):
    gm.do("add-item", odo, finds="100 gp")
    player.do("buy", odo, **ordered("Lantern"))

    assert "2 gp of starting money can be spent" in player.reads("shop")
    assert "Only 2 gp of starting money" in player.refused("buy", odo, **ordered("Lantern"))
    player.do("undo")
    assert "12 gp of starting money" in player.reads("shop")


def test_a_day_later_it_needs_a_shop(gm, player, odo):
    gm.do("pass-time", span="week")

    assert "closed" in player.refused("buy", odo, **ordered("Torch"))


def test_only_the_found_coins_of_a_mixed_purse_give_xp(gm, player, campaign, odo):
    campaign.switches = Switches(treasure_xp="beside")
    campaign.save()
    gm.do("add-item", odo, finds="100 gp")
    gm.do("add-loot", finds="30 gp")
    gm.do("split-coins")
    player.do("buy", odo, **ordered("Torch"))

    player.do("purse", odo, to="stash")

    assert Character.objects.get(pk=odo.pk).xp == 30


def test_a_character_from_before_has_none(player, humphrey):
    assert "no starting money" in player.refused("roll-money", humphrey)


def test_a_kit_file_keeps_its_own_dice(campaign):
    kit = replace(campaign.ruleset.kit, starting_money="2d6")

    assert kit_files.load(kit_files.dump(kit)).kit.starting_money == "2d6"


@pytest.mark.parametrize("typed", ["lots", "100d1000"])
def test_a_kit_with_bad_dice_is_refused(campaign, typed):
    with pytest.raises(Malformed, match="Starting money"):
        validation.check(replace(campaign.ruleset.kit, starting_money=typed))
