import shutil

import pytest

from tests.factories import GmSeatFactory, GmUserFactory
from tests.searchers.storage import sample_campaign
from tests.server import Server
from tests.visitor import Visitor


@pytest.fixture
def sample_gm(db):
    return Visitor.at(sample_campaign.build(GmUserFactory()).seats.get(role="gm"))


@pytest.fixture
def importer(db):
    return Visitor.at(GmSeatFactory())


@pytest.fixture
def empty(tmp_path):
    """A server on SQLite that has never run."""
    with Server(tmp_path / "empty", DATABASE_URL="") as server:
        yield server


@pytest.fixture(scope="session")
def demo_folder(tmp_path_factory):
    original = Server(tmp_path_factory.mktemp("demo") / "data", DATABASE_URL="")
    return original.folder, original.demo()[0]


@pytest.fixture
def played(demo_folder, tmp_path):
    """A server on SQLite with a demo campaign, not started. `gm_link` signs its GM in."""
    folder, gm_link = demo_folder
    with Server(shutil.copytree(folder, tmp_path / "data"), DATABASE_URL="") as server:
        server.gm_link = gm_link
        yield server
