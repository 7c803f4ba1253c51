import pytest
from django.test import Client

from campaigns import pages
from rules import limits
from tests.visitor import soup, text
from web import lan


def heading(response):
    return response.status_code, soup(response).h1.text


def test_an_unknown_path_gets_our_404_without_the_url_patterns(client):
    response = client.get("/no/such/room/")

    assert heading(response) == (404, "You search, and find nothing")
    assert "no longer there" in text(response)


def test_a_player_on_the_gms_page_gets_our_403(player):
    response = player.get("settings")

    assert heading(response) == (403, "That door is barred")
    assert "Only the GM can do that." in text(response)


def test_a_form_without_its_token_says_to_reload():
    response = Client(enforce_csrf_checks=True).post("/signin/")

    assert heading(response) == (403, "Nothing was changed")
    assert "Reload" in text(response)


def test_an_oversized_form_gets_our_400(client, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = limits.NAME

    response = client.post("/signin/", {"username": "x" * limits.NOTES})

    assert heading(response) == (400, "That could not be read")


def test_a_crash_gets_our_500_and_shows_nothing_of_itself(gm, monkeypatch):
    def crash(*arguments):
        raise RuntimeError("a private detail")

    monkeypatch.setattr(pages, "show", crash)
    gm.client.raise_request_exception = False

    response = gm.get("players")

    assert heading(response) == (500, "The ceiling gave way")
    assert b"private detail" not in response.content


def test_htmx_gets_the_same_words_as_plain_text(player):
    response = player.post("archive")

    assert response["Content-Type"].startswith("text/plain")
    assert (response.status_code, response.content) == (403, b"Only the GM can do that.")


def test_an_unknown_host_gets_our_400(client):
    response = client.get("/healthz", headers={"Host": "stranger.example"})

    assert heading(response) == (400, "Wrong door")


@pytest.mark.parametrize(("host", "status"), [("192.0.2.7:8000", 200), ("192.0.2.8:8000", 400)])
def test_on_a_lan_an_address_is_served_once_the_laptop_has_it(settings, monkeypatch, host, status):
    settings.ALLOWED_HOSTS = ["*"]
    settings.MIDDLEWARE = ["searchers.server.hosts.only_this_laptop", *settings.MIDDLEWARE]
    client = Client(headers={"Host": host})
    monkeypatch.setattr(lan, "addresses", list)
    assert client.get("/healthz").status_code == 400

    monkeypatch.setattr(lan, "addresses", lambda: ["192.0.2.7"])

    assert client.get("/healthz").status_code == status
