import json
import threading

from encounters import odds
from tests.battle import Battle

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
