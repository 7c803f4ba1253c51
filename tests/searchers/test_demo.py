import pytest

from encounters.fights import fights
from rules import kits
from rules.fight import order
from searchers import demo


@pytest.mark.parametrize("key", kits.KITS)
def test_the_demo_stops_on_the_players_turn(db, key):
    """A change to the rules changes what the seeded dice do, and may need a new `demo.SEED`."""
    built = demo.build(kits.shipped(key))
    built.gm.campaign.refresh_from_db()

    turn = order.current(fights.running(built.gm.campaign).state())

    assert turn.actor.name == built.character.name
