import pytest

from tests.factories import GmSeatFactory, GmUserFactory
from tests.searchers.keeping import saga
from tests.visitor import Visitor


@pytest.fixture
def saga_gm(db):
    return Visitor.at(saga.build(GmUserFactory()).seats.get(role="gm"))


@pytest.fixture
def importer(db):
    return Visitor.at(GmSeatFactory())
