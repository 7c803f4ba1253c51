import pytest

from adventures.importing import readings, rows
from adventures.play import whereabouts
from campaigns.models import Campaign
from tests.visitor import soup


class Barrow:
    """The starter dungeon, as its GM plays it. Every die shows 6 until a test says otherwise."""

    def __init__(self, gm):
        self.gm = gm
        self.adventure = gm.campaign.adventures.get()

    def room(self, key):
        return self.adventure.rooms.get(key=key)

    def do(self, do, key):
        return self.gm.do("in-room", self.room(key), do=do)

    def enter(self, key):
        self.do("enter", key)

    def reads(self, key):
        return self.gm.reads("adventure", room=self.room(key).pk)

    def undo(self):
        return self.gm.do(
            "undo", step=soup(self.gm.get("adventure")).select_one("#undo-step")["value"]
        )

    @property
    def where(self):
        return whereabouts.of(Campaign.objects.get(pk=self.gm.campaign.pk))

    @property
    def clock(self):
        return Campaign.objects.get(pk=self.gm.campaign.pk).clock


@pytest.fixture
def sixes(monkeypatch):
    class Sixes:
        def roll(self, sides):
            return min(6, sides)

        def pick(self, options):
            return options[0]

    monkeypatch.setattr("rules.dice.fair", Sixes)


@pytest.fixture
def barrow(gm, humphrey, mara, sixes):
    # Straight into the campaign, since a draft and its sweeping would cost more than the rows.
    rows._insert(gm.campaign, readings.starter_record())
    Campaign.objects.filter(pk=gm.campaign.pk).update(has_adventure=True)
    return Barrow(gm)


@pytest.fixture(autouse=True)
def _no_background_odds(monkeypatch):
    monkeypatch.setattr("encounters.forecasts.odds._background.want", lambda *asked: None)
