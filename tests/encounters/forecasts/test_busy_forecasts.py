import json
import os
import threading
import time
from concurrent.futures import CancelledError
from concurrent.futures.process import BrokenProcessPool
from dataclasses import replace

import pytest
from msgspec.structs import replace as replace_fields

from encounters.forecasts import odds, odds_worker
from rules.dice import Dice
from rules.forecast import Forecast
from rules.monsters.stats import Group
from tests.battle import Battle
from tests.searchers.storage.sample_campaign import GOBLIN

# Enough of a fight that its forecast cannot be ready in the instant of asking.
HORDE = "30 trolls: AC 4, HD 9, #AT 3, D 1-4, ML 12"


def test_a_busy_server_holds_no_more_threads_for_forecasts_but_still_plays_them(
    gm, humphrey, monkeypatch
):
    url = gm.url("fight-forecast", Battle.start(gm, HORDE).pk)
    waiting = threading.Semaphore(0)
    monkeypatch.setattr(odds.forecaster, "waiting", waiting)
    monkeypatch.setattr(odds, "PATIENCE_SECONDS", 120)

    turned_away = gm.client.get(url, headers={"HX-Request": "true"})
    waiting.release()

    assert turned_away.status_code == 204
    assert "later" in json.loads(turned_away["HX-Trigger"])
    assert b"to win" in gm.client.get(url).content
    assert waiting.acquire(blocking=False)


def test_the_first_forecast_after_its_worker_dies_is_played_by_another(gm, humphrey, monkeypatch):
    monkeypatch.setattr(odds, "PATIENCE_SECONDS", 120)
    with odds.forecaster.lock:
        death = odds.forecaster.submit(os._exit, 1)
    assert isinstance(death.exception(120), BrokenProcessPool)

    assert "to win" in gm.reads("fight-forecast", Battle.start(gm, "Rat: AC 9, HD 1").pk)


def test_a_server_that_stops_abandons_the_forecast_being_played(gm, humphrey):
    forecaster, fight = odds.Forecaster(), Battle.start(gm, HORDE).state
    with forecaster.lock:
        forecaster.submit(odds_worker.of_fight, fight, 1, 1).result(120)
        long = forecaster.submit(odds_worker.of_fight, fight, 1, 20_000)
    while not long.running():
        time.sleep(0.01)

    forecaster.close()

    assert isinstance(long.exception(0), CancelledError)


@pytest.mark.parametrize(
    ("change", "said", "has_figures"),
    [
        ({"ignored": ("Orc: <stench>",)}, "Left out: Orc: <stench>.", True),
        ({"ignored": ("Naga: charm",), "main_threat_ignored": True}, "Naga: charm", False),
        ({"asked": 1000, "fights": 3}, "too big to forecast", False),
    ],
)
def test_the_panel_says_what_the_forecast_could_not_do(
    battle, gm, monkeypatch, change, said, has_figures
):
    played = replace(Forecast(100, 100, 2, 0, 0, 0, 0, {1: 2}), **change)
    monkeypatch.setattr(odds, "of_fight", lambda *_: played)

    panel = gm.reads("fight-forecast", battle.pk)

    assert said in panel
    assert ("to win" in panel) is has_figures


def test_rooms_get_their_odds_in_the_background(campaign, humphrey):
    rooms = {
        "easy": [Group(replace_fields(GOBLIN, hp=(1,)))],
        "hard": [Group(GOBLIN, Dice.fixed(12))],
    }

    assert odds.in_background(campaign, rooms) == {"easy": None, "hard": None}
    for feeder in (thread for thread in threading.enumerate() if thread.name == "odds"):
        feeder.join(120)

    shares = odds.in_background(campaign, rooms)
    assert shares["easy"] > 0.9
    assert shares["hard"] < 0.1
