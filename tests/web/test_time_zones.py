from datetime import UTC, datetime

import pytest

from characters.xp import ledger
from encounters.models import Fight
from web import time_zones


@pytest.mark.parametrize(
    ("zone", "day"), [("America/New_York", "25 Dec"), ("UTC", "26 Dec"), ("../nowhere", "26 Dec")]
)
def test_a_date_is_the_viewers_own(battle, gm, zone, day):
    Fight.objects.update(started=datetime(2026, 12, 26, 3, 18, tzinfo=UTC))
    gm.client.cookies[time_zones.COOKIE] = zone

    assert f"{day} 2026" in gm.reads("past-fights")


@pytest.mark.parametrize(
    ("zone", "hour", "day"),
    [("America/New_York", 3, 25), ("Asia/Calcutta", 20, 27), ("Europe/Kiev", 23, 27)],
)
def test_the_ledgers_file_has_the_viewers_dates(gm, campaign, humphrey, zone, hour, day):
    ledger.award(campaign, "Goblins", {humphrey: 10})
    campaign.awards.update(created=datetime(2026, 12, 26, hour, tzinfo=UTC))
    gm.client.cookies[time_zones.COOKIE] = zone

    assert f",2026-12-{day}," in gm.get("ledger-csv").text
