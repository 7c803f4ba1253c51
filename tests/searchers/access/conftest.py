import re
from types import SimpleNamespace

import pytest
from django.contrib.auth.models import Group
from django.contrib.contenttypes.models import ContentType

from campaigns.models import Campaign
from tests import subjects
from tests.battle import Battle
from tests.factories import GmUserFactory, SeatFactory
from tests.searchers.access import expected as roles
from tests.visitor import Visitor

PARAMETER = re.compile(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>")


@pytest.fixture
def path_to(gm, player, fellow, humphrey, campaign):
    """Fills in a route with things that exist, in a campaign that has one of everything."""
    world = SimpleNamespace(
        campaign=campaign, gm=gm, player=player, fellow=fellow, humphrey=humphrey
    )
    ids = {
        "campaign_id": campaign.pk,
        "character_id": humphrey.pk,
        "content_type_id": ContentType.objects.get_for_model(Campaign).pk,
        "app_label": "encounters",
        "url": "nothing/",
        "admin/r/": {"object_id": campaign.pk},
    }
    for things in subjects.defining("url_parameters").values():
        ids |= things(world)
    ids |= {"fight_id": Battle.start(gm).pk, "entry_id": campaign.log.first().pk}

    def fill(route, **other):
        own = {}
        for part in sorted((key for key in ids if key.endswith("/") and key in route), key=len):
            own |= ids[part]
        values = ids | own | other
        filled = PARAMETER.sub(lambda found: str(values[found[1] or found[2]]), route)
        return "/" + filled.replace("^", "").removesuffix("$")

    return fill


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
