import pytest
from django.urls import reverse

from campaigns.models import Campaign
from characters.models import Character
from rules import kits, rulesets
from rules.rulesets import Switches
from tests.factories import GmSeatFactory
from tests.visitor import Visitor, soup, text

NEW = reverse("new-campaign")


def test_a_gm_makes_a_campaign_with_its_ruleset_and_switches(gm):
    sent = {"name": " Barrowdeep ", "ruleset_key": "original", "keep_order": "on", "key": "k"}

    answers = [gm.client.post(NEW, sent) for _ in range(2)]

    made = Campaign.objects.get(name="Barrowdeep")
    assert [answer.url for answer in answers] == [made.get_absolute_url()] * 2
    assert made.ruleset.key == "original"
    assert made.ruleset.switches == rulesets.Switches(keep_order=True)
    assert made.seats.get().is_gm


def test_every_ruleset_and_switch_is_explained_in_a_line(gm):
    form = soup(gm.client.get(NEW))

    for control in form.select("[type=radio], [type=checkbox]"):
        assert control.find_parent("label").small.text


@pytest.mark.parametrize("bad_input", [{"name": ""}, {"name": "x" * 500}, {"ruleset_key": "5e"}])
def test_a_bad_setting_changes_nothing(gm, campaign, bad_input):
    gm.refused("settings", **gm.form("settings") | {"flat_levels": "on"} | bad_input)

    campaign.refresh_from_db()
    assert (campaign.name, campaign.switches) == ("The Sunken Keep", Switches())


def test_an_archived_campaign_is_read_but_not_changed_until_it_is_brought_back(gm, player):
    gm.do("archive")

    assert "Archived" in player.reads("party")
    assert "archived" in player.refused("dice", dice="d6")

    gm.do("archive", archived="no")
    player.do("dice", dice="d6")


def test_deleting_asks_for_the_name_and_takes_only_that_campaign(battle, gm):
    other = GmSeatFactory(user=gm.seat.user).campaign
    battle.turn("round")
    battle.end()
    assert "That is not" in gm.refused("delete-campaign", name="The Keep")

    gm.do("delete-campaign", name="the sunken keep")

    assert list(Campaign.objects.all()) == [other]
    assert not Character.objects.exists()


@pytest.mark.parametrize("ruleset", rulesets.RULESETS)
def test_the_rules_page_is_the_campaigns_own_and_credits_the_authors(gm, player, ruleset):
    before = player.reads("rules")

    gm.do("settings", **gm.form("settings") | {"ruleset_key": ruleset, "flat_levels": "on"})

    page = player.reads("rules")
    assert rulesets.RULESETS[ruleset].name in page
    assert ("2,000, 6,000" in before, "2,000, 4,000" in page) == (True, True)
    assert "Nicolas Dessaux" in page
    assert "unofficial" in page


def test_a_player_at_one_table_goes_straight_to_it(player, campaign):
    assert player.client.get("/").url == campaign.get_absolute_url()
    assert "The Sunken Keep" in text(player.client.get("/?all"))


def test_a_campaign_is_made_with_a_kit_which_its_settings_name_and_keep(gm):
    gm.client.post(NEW, {"name": "Normandy", "ruleset_key": "original", "kit": "ww2"})
    there = Visitor.at(Campaign.objects.get(name="Normandy").seats.get())

    there.do("settings", **there.form("settings") | {"kit": "space"})

    assert Campaign.objects.get(name="Normandy").ruleset.kit == kits.shipped("ww2")
    assert f"Kit: {kits.shipped('ww2').name}" in there.reads("settings")
