from decimal import Decimal

import pytest

from campaigns.models import Campaign
from characters.models import Item
from rules import clock
from rules.rulesets import Switches
from tests.battle import Battle
from tests.characters.holdings import SOLD, carried, lying, ordered, undo_shown
from tests.visitor import form_values, soup, text

PORTER = "Porter: AC 9, HD 1, hp 4, #AT 1, D 1-4"


@pytest.fixture
def haul(campaign, gm, humphrey, mara):
    campaign.switches = Switches(treasure_xp="beside")
    campaign.save()
    gm.do("add-item", humphrey, finds="100 gp, an idol worth 300 gp, rope, sword +1 worth 50 gp")
    gm.do("add-item", mara, finds="200 sp, 2 rubies worth 40 gp each")
    # As if the coins had been found: what the GM simply gives earns none.
    campaign.items.filter(kind="tiny").update(earns_xp=True)
    gm.do("correct", humphrey, level=3, hp=2, max_hp=14)
    return gm.form("back-to-town")


def fate(name):
    return f"fate-{Item.objects.get(name=name).pk}"


def xp(campaign):
    return [character.xp for character in campaign.characters.all()]


def everything(campaign):
    return (
        list(campaign.items.values()),
        list(campaign.characters.values()),
        list(campaign.hirelings.values()),
        Campaign.objects.get().clock,
    )


def test_untouched_it_sells_jewels_gives_xp_rests_and_opens_the_shop(gm, haul, humphrey, mara):
    promised = "Sold for 380 gp. 275 XP each for treasure. It will be Day 2 · 08:00, with the shop"
    assert promised in gm.reads("back-to-town")

    gm.do("back-to-town", **haul)

    assert xp(gm.campaign) == [275, 275]
    assert "Humphrey has 400 gp" in gm.reads("shop")
    assert carried(mara) == ["200 sp", "80 gp"]
    assert {"rope", "sword +1"} < set(carried(humphrey))
    assert gm.campaign.characters.first().hp == 14
    assert "in town already" in gm.refused("back-to-town", **haul | {"key": "another"})


def test_nothing_gives_its_xp_twice(gm, haul, humphrey):
    gm.do("back-to-town", **haul | {fate("idol"): "keep"})
    gm.do("give", Item.objects.get(name="idol"), **SOLD)
    gm.do("close-shop")

    gm.do("back-to-town", **gm.form("back-to-town"))
    gm.do("purse", humphrey, to="stash")

    assert xp(gm.campaign) == [275, 275]


def test_things_and_purses_are_stashed_as_chosen(gm, haul, humphrey, mara):
    chosen = haul | {fate("idol"): "stash", fate("rope"): "sell", f"saves-{mara.pk}": "on"}
    assert "Sold for 80 gp 5 sp. Stashed: 400 gp." in text(gm.do("town-preview", **chosen))

    gm.do("back-to-town", **chosen)

    assert sorted(lying(gm.campaign, "stash")) == ["200 sp", "80 gp", "idol"]
    assert (sorted(carried(humphrey)), carried(mara)) == (["100 gp", "5 sp", "sword +1"], [])


@pytest.fixture
def porter(gm, haul):
    gm.do("hire", paste=PORTER)
    gm.do("pass-time", span="week")
    return gm.campaign.hirelings.get()


def test_wages_are_for_the_days_since_they_were_last_paid(gm, porter, humphrey, mara):
    gm.do("purse", humphrey, amount=5, to="stash")
    gm.do("back-to-town", **gm.form("back-to-town") | {f"wage-{porter.pk}": "1.5"})
    gm.do("close-shop")

    assert "Porter is paid 10 gp 5 sp for 7 days." in gm.reads("log")
    purses = [
        sum(item.worth for item in character.items.all() if item.coin)
        for character in (humphrey, mara)
    ]
    assert purses == [Decimal("392.25"), Decimal("97.25")]
    again = gm.form("back-to-town")
    assert (again[f"wage-{porter.pk}"], again[f"days-{porter.pk}"]) == (["1.5"], ["1"])


def test_wages_beyond_the_partys_means_change_nothing(gm, porter):
    chosen = gm.form("back-to-town") | {f"wage-{porter.pk}": "100"}
    before = everything(gm.campaign)

    assert "200 gp more than the party has" in text(gm.do("town-preview", **chosen))
    assert "200 gp short of the wages" in gm.refused("back-to-town", **chosen)
    assert everything(gm.campaign) == before


def test_undo_puts_everything_back_and_reverses_the_award(gm, porter, mara):
    before = everything(gm.campaign)
    chosen = {f"wage-{porter.pk}": "2", f"saves-{mara.pk}": "on", "rest": "week"}
    gm.do("back-to-town", **gm.form("back-to-town") | chosen)
    assert Campaign.objects.get().clock == before[-1] + clock.WEEK

    gm.do("undo", step=undo_shown(gm, "shop"))

    assert everything(gm.campaign) == before
    assert "It is closed" in gm.reads("shop")
    assert gm.campaign.awards.count() == 2


def test_undo_asks_before_it_takes_back_a_players_shopping(gm, player, haul, humphrey):
    before = everything(gm.campaign)
    gm.do("back-to-town", **haul)
    player.do("buy", humphrey, **ordered("Plate"))

    [listed] = gm.undo_all()

    assert listed.startswith("Humphrey buys")
    assert everything(gm.campaign) == before


def test_a_thing_that_has_gone_since_the_dialog_opened_is_noticed(gm, haul):
    gm.do("give", Item.objects.get(name="idol"), to="pile")

    assert "A pack has changed" in gm.refused("back-to-town", **haul)
    assert "The pile is not empty" in gm.reads("back-to-town")


def test_not_in_a_fight(gm, haul):
    Battle.start(gm)

    assert "End the fight" in gm.refused("back-to-town", **haul)


def test_a_worth_changed_since_it_was_opened_is_asked_again(gm, haul):
    Item.objects.filter(name="idol").update(value=3)

    asked = gm.post("back-to-town", **haul)

    assert "idol now sells for 3 gp" in text(asked)
    gm.do("back-to-town", **form_values(soup(asked).form))
    assert "Humphrey has 103 gp" in gm.reads("shop")


@pytest.mark.parametrize(
    ("chosen", "told"), [("sell", "Nobody will buy pebble"), ("eat", "Look it over")]
)
def test_a_choice_that_was_not_offered_changes_nothing(campaign, gm, humphrey, chosen, told):
    gm.do("add-item", humphrey, finds="pebble")
    before = everything(campaign)

    assert told in gm.refused("back-to-town", **gm.form("back-to-town") | {fate("pebble"): chosen})
    assert everything(campaign) == before
