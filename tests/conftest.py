import gc
import os
import shutil
import sqlite3
from contextlib import closing

import pytest
from _pytest import runner
from django.db import connection
from django.template import Template
from django.test.utils import _TestState
from hypothesis import HealthCheck, settings

from bench.chromium import executable
from encounters.forecasts import odds_worker
from readers.pdf import child
from rules import dice
from tests import forecasting, reading
from tests.battle import Battle
from tests.factories import CampaignFactory, CharacterFactory, GmSeatFactory, SeatFactory
from tests.scripted import Scripted
from tests.server import copy_migrated
from tests.stack import roomy
from tests.visitor import Visitor

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()


@roomy
def pytest_runtest_protocol(item, nextitem):
    return runner.pytest_runtest_protocol(item, nextitem)


def pytest_sessionfinish(session):
    """CI has everything that the tests need, so there a skipped test is a failure."""
    if hasattr(session.config, "workerinput"):
        return
    skipped = session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped")
    if skipped and os.environ.get("SEARCHERS_NO_SKIPS"):
        print(f"\n{len(skipped)} skipped, which SEARCHERS_NO_SKIPS does not allow.")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings, worker_id):
    """Among several workers, Django finds its database in memory migrated already."""
    if worker_id == "master" or connection.vendor != "sqlite":
        yield
        return
    name = connection.creation._get_test_db_name()
    with closing(sqlite3.connect(name, uri=True)) as database:
        copy_migrated(database)
        yield


@pytest.fixture(scope="session", autouse=True)
def _no_copies_of_contexts(django_test_environment):
    """Django's client would copy the context of every template, and tests read only the page."""
    Template._render = _TestState.saved_data.template_render


@pytest.fixture(autouse=True)
def _cheaper_children(monkeypatch):
    monkeypatch.setattr(child, "run", reading.run)
    monkeypatch.setattr(child, "get_ready", reading.stay_idle)
    monkeypatch.setattr(odds_worker, "begin", forecasting.promptly)


@pytest.fixture
def real_reader(monkeypatch):
    """Files are read in a child process, as they are outside the tests."""
    monkeypatch.setattr(child, "run", reading.in_child)


@pytest.fixture(scope="session")
def chromium():
    # The same engine without the browser's own windows, which cost more to open than our pages.
    if shell := shutil.which("chromium-headless-shell"):
        os.environ.setdefault("CHROMIUM", shell)
    if not executable():
        pytest.skip("Browser tests need Chromium: put it on PATH, or set CHROMIUM.")


@pytest.fixture
def rolls(monkeypatch):
    """`rolls(20, 3)` scripts the next dice that the app rolls. The rest show `then`."""

    def script(*faces, then=1):
        scripted = Scripted(*faces, then=then)
        monkeypatch.setattr(dice, "fair", lambda: scripted)

    return script


@pytest.fixture
def campaign(db):
    return CampaignFactory()


@pytest.fixture
def gm(campaign):
    return Visitor.at(GmSeatFactory(campaign=campaign))


@pytest.fixture
def player(campaign):
    return Visitor.at(SeatFactory(campaign=campaign, name="Ann"))


@pytest.fixture
def fellow(campaign):
    return Visitor.at(SeatFactory(campaign=campaign, name="Ben"))


@pytest.fixture
def humphrey(campaign, player):
    """The player's character: level 3, chainmail, 14 hp, 8 slots."""
    return CharacterFactory(
        campaign=campaign,
        player=player.seat,
        name="Humphrey",
        level=3,
        max_hp=14,
        armour="chainmail",
    )


@pytest.fixture
def mara(campaign, fellow):
    """The fellow player's character: level 1, leather, 8 hp, 8 slots."""
    return CharacterFactory(campaign=campaign, player=fellow.seat, name="Mara")


@pytest.fixture
def battle(gm, humphrey, mara, rolls):
    """Mara, then Humphrey, then three goblins. Every die shows 1 until a test says otherwise."""
    rolls()
    return Battle.start(gm)
