from functools import partial
from types import SimpleNamespace

import pytest
from django.contrib.auth.models import Group

from tests.battle import Battle
from tests.factories import GmUserFactory, SeatFactory
from tests.searchers.access import expected as roles
from tests.searchers.access.walk import fill, parameters
from tests.visitor import Visitor


@pytest.fixture
def path_to(gm, player, fellow, humphrey, campaign):
    """Fills in a route with things that exist, in a campaign that has one of everything."""
    world = SimpleNamespace(
        campaign=campaign, gm=gm, player=player, fellow=fellow, humphrey=humphrey
    )
    ids = parameters(world)
    ids |= {"fight_id": Battle.start(gm).pk, "entry_id": campaign.log.first().pk}
    return partial(fill, ids)


@pytest.fixture
def visitors(campaign, gm, player, fellow):
    removed = Visitor.at(SeatFactory(campaign=campaign))
    gm.do("remove-player", removed.seat)
    editor = GmUserFactory(runs_campaigns=False, is_staff=True)
    editor.groups.add(Group.objects.get(name="Roster editors"))
    return {
        roles.STRANGER: Visitor(campaign),
        roles.OUTSIDER: Visitor.at(SeatFactory()),
        roles.REMOVED: removed,
        roles.FELLOW: fellow,
        roles.OWNER: player,
        roles.EDITOR: Visitor(campaign, editor),
        roles.GM: gm,
    }
