"""Every action that writes, mixed at random. SEARCHERS_PLAY=STEPS:SEED:SEED… plays others."""

import os

import pytest

from rules import dice
from rules.rulesets import Switches
from tests import subjects
from tests.adventures.conftest import _no_background_odds  # noqa: F401
from tests.table.long_play import properties
from tests.table.long_play.mix import MIX, NO_PLAY, SUBJECTS
from tests.table.long_play.table import Table

STEPS, *SEEDS = map(int, os.environ.get("SEARCHERS_PLAY", "200:1").split(":"))
COSTLY_EVERY = min(STEPS, 125)


def test_every_action_that_writes_is_in_the_mix():
    writes = set(" ".join(subjects.defining("WRITES").values()).split())
    exempt = set(" ".join(NO_PLAY.values()).split())

    assert {action.split()[0] for action in MIX} == writes - exempt


def play(table):
    table.play("edit-kit switch", part="switch", kit_key="fantasy")
    table.play("begin-adventure", **{"with": "starter"})
    table.play("add-loot", finds="300 gp, sword +1, potion of healing")
    table.play("split-coins")
    due = COSTLY_EVERY
    while table.sent.total() < STEPS:
        checking = table.random.random() < 0.3
        table.only_gm = checking and table.random.random() < 0.6
        if checking:
            table.trail.begin()
        subject = table.pick(SUBJECTS)
        for _ in range(table.random.randint(4, 16)):
            table.step(subject)
        if checking:
            table.trail.rewind()
            properties.room_stays(table)
        properties.recap_agrees(table)
        if table.sent.total() >= due:
            due += COSTLY_EVERY
            properties.download_loads(table)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_long_game_keeps_every_property(seed, gm, player, fellow, humphrey, mara, monkeypatch):
    roller = dice.seeded(seed)
    monkeypatch.setattr(dice, "fair", lambda: roller)
    gm.campaign.switches = Switches(treasure_xp="beside")
    gm.campaign.save()
    table = Table(gm, [player, fellow], seed)

    try:
        play(table)
    finally:
        print(*table.story[-25:], sep="\n")
        print(f"{table.sent.total()} steps, {table.worked.total()} worked; {table.checked}")
        print("Never worked:", [action for action in MIX if not table.worked[action]])

    assert set(table.checked) >= {"undo", "redo", "recap", "room", "download", "XP"}
