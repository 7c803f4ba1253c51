import pytest

from tests.factories import GmSeatFactory
from tests.searchers.access import expected as roles
from tests.searchers.access.expected import ANYONE, DJANGOS, TABLE
from tests.searchers.access.walk import ask, routes
from tests.visitor import Visitor

EXPECTED = roles.stated()
RARE_METHODS = ("HEAD", "PUT", "PATCH", "DELETE", "OPTIONS")


def try_out(client, method, path):
    """The answer's status, or "sign in" where the visitor is sent to do that."""
    response = ask(client, method, path)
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


def methods_for(role, place):
    """The GM tries all. The others share the rare ones out, differently at each URL."""
    if role == roles.GM:
        return ("GET", "POST", *RARE_METHODS)
    turn = place + sorted(ANYONE - {roles.GM}).index(role)
    return ("GET", "POST", RARE_METHODS[turn % len(RARE_METHODS)])


def test_every_url_has_a_stated_expectation():
    assert sorted(routes()) == sorted(EXPECTED)


@pytest.mark.parametrize("role", sorted(ANYONE))
def test_every_url_answers_each_method_as_stated(role, visitors, path_to):
    answers = {
        (name, route, method): try_out(visitors[role].client, method, path_to(route))
        for place, (name, route) in enumerate(routes().items())
        for method in methods_for(role, place)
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
