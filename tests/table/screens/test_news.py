"""A phone that takes the news shows what a refresh would have."""

import json

import pytest
from bs4 import BeautifulSoup

from rules import dice
from table.screens import news
from tests.battle import Battle, squeezed
from tests.visitor import soup

FOES = """6 ghouls: AC 6, HD 2, #AT 3, D 1-3/1-3/1-3 + paralysis
1 wight: AC 5, HD 3, #AT 1, D 1 + energy drain"""


def latest(campaign):
    campaign.refresh_from_db()
    event = news.event(campaign.pk, campaign.revision)
    return json.loads(event.removeprefix(b"event: news\ndata: ")) if event else None


def takes(page, told):
    waiting = page.select_one("#waiting")
    ours = waiting and not page.select("#alert") and json.loads(waiting["data-ours"])
    return told and ours and set(ours).isdisjoint(told["concerns"])


@pytest.mark.parametrize("seed", range(4))
def test_news_leaves_a_sheet_as_a_refresh_would(gm, player, humphrey, mara, monkeypatch, seed):
    roller = dice.seeded(seed)
    monkeypatch.setattr(dice, "fair", lambda: roller)
    gm.campaign.characters.update(hp=200, max_hp=200)
    battle, taken = Battle.start(gm, FOES), 0
    for _ in range(25):
        page = soup(player.get("sheet", humphrey))
        gm.post("turn", battle.pk, revision=battle.revision, do="attack")

        if takes(page, told := latest(gm.campaign)):
            for place, html in told["parts"].items():
                page.select_one(place).clear()
                page.select_one(place).append(BeautifulSoup(html, "html.parser"))
            assert squeezed(page.main) == squeezed(soup(player.get("sheet", humphrey)).main)
            taken += 1
    assert taken


def test_an_attack_concerns_who_is_up_next(battle, gm):
    battle.turn()

    assert "Humphrey" in latest(gm.campaign)["concerns"]


def test_any_other_write_is_no_news(battle, gm):
    battle.turn()
    gm.do("dice", dice="3d6")
    assert latest(gm.campaign) is None

    battle.turn("undo")
    assert latest(gm.campaign) is None
