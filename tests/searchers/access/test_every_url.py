import copy
import re
from types import SimpleNamespace

import pytest
from django.contrib.auth.models import Group
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.urls import URLResolver, get_resolver

from campaigns.models import Campaign
from tests import subjects
from tests.battle import Battle
from tests.factories import GmSeatFactory, GmUserFactory, SeatFactory
from tests.searchers.access import expected as roles
from tests.searchers.access.expected import ANYONE, DJANGOS, TABLE
from tests.visitor import Visitor

EXPECTED = roles.stated()
METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")
PARAMETER = re.compile(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>")


def routes(patterns=None, prefix="", namespace=""):
    """Every route by its name, or by itself where it has none."""
    found = {}
    for one in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(one.pattern)
        if isinstance(one, URLResolver):
            inner = f"{one.namespace}:" if one.namespace else namespace
            found |= routes(one.url_patterns, route, inner)
        else:
            name = namespace + one.name if one.name else route
            assert name not in found
            found[name] = route
    return found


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
    for things in subjects.defining("things").values():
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


def try_out(client, method, path):
    """The answer's status after any redirect within the admin, leaving everything as it was."""
    cookies = copy.deepcopy(client.cookies)
    with transaction.atomic():
        response = client.generic(method, path)
        if re.fullmatch(r"/admin/[^?]*/change/", response.get("Location", "")):
            response = client.get(response["Location"])
        transaction.set_rollback(True)
    client.cookies = cookies
    shut_out = "?next=" in response.get("Location", "") and path != "/signout/"
    logged_out_already = path == "/admin/logout/" and response.get("Location") == "/admin/"
    return "sign in" if shut_out or logged_out_already else response.status_code


def acceptable(role, name, route, method):
    who, methods = EXPECTED[name]
    if role in who and methods is DJANGOS:
        return {200, 302, 405, 422}
    if role in who:
        return {200, 202, 302, 409, 422} if method in methods else {405}
    if (role, name, method) == (roles.EDITOR, "admin:autocomplete", "OPTIONS"):
        return {200}
    if not route.startswith("c/"):
        return {"sign in", 403, 404, 405}
    if role in TABLE:
        return {403} if method in methods else {403, 405}
    # To those outside it, a campaign that exists looks like one that does not.
    return {"sign in", 404} if role == roles.STRANGER else {404}


def test_every_url_has_a_stated_expectation():
    assert sorted(routes()) == sorted(EXPECTED)


@pytest.mark.parametrize("role", sorted(ANYONE))
def test_every_url_answers_each_method_as_stated(role, visitors, path_to):
    answers = {
        (name, route, method): try_out(visitors[role].client, method, path_to(route))
        for name, route in routes().items()
        for method in METHODS
    }

    assert {
        asked: answer for asked, answer in answers.items() if answer not in acceptable(role, *asked)
    } == {}


def test_a_gm_reaches_nothing_of_another_campaign_through_their_own(path_to):
    other = Visitor.at(GmSeatFactory())
    answers = {
        (name, method): try_out(other.client, method, path_to(route, campaign_id=other.campaign.pk))
        for name, route in routes().items()
        if route.startswith("c/") and route.count("_id>") > 1
        for method in EXPECTED[name][1]
    }

    # A request that is not there is taken for one that has lapsed.
    assert answers.pop(("answer-return", "POST")) == 422
    assert set(answers.values()) == {404}
