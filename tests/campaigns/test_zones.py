from datetime import UTC, datetime

import pytest

from campaigns import zones
from encounters.models import Fight


@pytest.mark.parametrize(
    ("zone", "day"), [("America/New_York", "25 Dec"), ("UTC", "26 Dec"), ("../nowhere", "26 Dec")]
)
def test_a_date_is_the_viewers_own(battle, gm, zone, day):
    Fight.objects.update(started=datetime(2026, 12, 26, 3, 18, tzinfo=UTC))
    gm.client.cookies[zones.COOKIE] = zone

    assert f"{day} 2026" in gm.reads("past-fights")
