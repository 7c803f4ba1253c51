import re
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client

from campaigns.models import Campaign
from tests.battle import Battle
from tests.factories import ItemFactory
from tests.visitor import soup, text


def test_the_dashboard_shows_the_party_the_fight_and_the_latest_awards(gm, humphrey, rolls):
    ItemFactory(character=humphrey)
    gm.do("award", **gm.form("award") | {"amount": "500", "mode": "each", "reason": "The idol"})
    rolls()
    Battle.start(gm)

    table = gm.reads("table")

    assert "Humphrey Ann AC 15 MV 6/20′ HD 3" in table
    assert "14/14 hp 1/8 slots 11,500 XP to level 4" in table
    assert "Round 1 · Humphrey's turn" in table
    assert "The idol Humphrey +500" in table


@pytest.mark.parametrize(
    ("ruleset", "ac", "stunt", "goblin_ac", "needs"),
    [
        ("original", 5, "≤8", 2, "≤5"),
        ("target-20", 5, "12+", 2, "15+"),
        ("d20", 15, "12+", 18, "15+"),
        ("pretty-much", 15, "12+", 18, "16+"),
    ],
)
def test_every_screen_follows_a_switch_of_ruleset(
    gm, player, humphrey, rolls, ruleset, ac, stunt, goblin_ac, needs
):
    def screens():
        pages = [gm.reads("table"), gm.reads("print"), player.reads("party")]
        return [*pages, player.reads("sheet", humphrey)]

    screens()
    gm.do("settings", **gm.form("settings") | {"ruleset_key": ruleset})

    assert [re.search(r"AC (\d+) MV", page)[1] for page in screens()] == [str(ac)] * 4
    assert f"Stunt {stunt}" in player.reads("sheet", humphrey)
    assert f"Stunt {stunt}" in gm.reads("print")
    rolls()
    battle = Battle.start(gm)
    assert f"AC {goblin_ac} " in battle.shows("#monsters li")[0]
    assert battle.shows(".needs")[0].startswith(needs)


def test_a_player_lands_on_their_sheet_or_else_on_the_party(player, fellow, humphrey):
    assert player.get("table").url == humphrey.get_absolute_url()
    assert fellow.get("table").url == fellow.url("party")


def test_a_player_prints_their_own_sheets_and_a_gm_the_party(gm, player, humphrey, mara):
    def names(visitor):
        return [element.text for element in soup(visitor.get("print")).select(".sheets h2")]

    assert (names(player), names(gm)) == (["Humphrey"], ["Humphrey", "Mara"])


def test_names_stay_text_on_every_screen(gm, player, humphrey, campaign):
    nasty = '<img src=x>"{{ 1 }}'
    humphrey.name = humphrey.description = campaign.name = nasty
    humphrey.save()
    campaign.save()
    ItemFactory(character=humphrey, name=nasty)
    battle = Battle.start(gm)
    battle.turn("round")

    pages = [gm.get(name) for name in ("table", "fight", "party", "print", "players", "danger")]
    pages += [player.get("sheet", humphrey), player.get("past-fight", battle.pk)]
    pages.append(Client().get(f"/display/{campaign.display}/"))
    for page in pages:
        assert nasty in text(page)
        assert soup(page).select("img") == []


def test_the_demos_links_land_on_the_fight_and_on_a_sheet(db):
    printed = StringIO()
    call_command("demo", stdout=printed)
    links = dict(line.split(": ") for line in printed.getvalue().splitlines())

    board, sheet = (Client().post(links[who], follow=True) for who in ("GM", "Player"))

    assert soup(board).select_one("#headline").text.split()[0] == "Humphrey"
    assert soup(sheet).h1.text == "Humphrey the bald"
    assert Campaign.objects.get().fighting
