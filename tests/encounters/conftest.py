import pytest

from tests.battle import Battle


@pytest.fixture
def battle(gm, humphrey, mara, rolls):
    """Mara, then Humphrey, then three goblins. Every die shows 1 until a test says otherwise."""
    rolls()
    return Battle.start(gm)
