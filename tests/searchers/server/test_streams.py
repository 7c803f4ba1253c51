"""Live updates through the real server, with two workers, on the suite's database."""

import re
from contextlib import ExitStack

import psutil
import pytest
from django.conf import settings

from tests.searchers.server.remote import Remote
from tests.server import Server

RECHECK = ["event: recheck", "data: access"]
PASSWORD = {"password1": "ten foot pole", "password2": "ten foot pole"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("streams") / "data").start("--workers", "2") as running:
        yield running
    assert "Traceback" not in running.output


@pytest.fixture
def table(server):
    gm_link, player_link = server.demo()
    with Remote(server.url) as gm, Remote(server.url) as player:
        yield gm.enter(gm_link), player.enter(player_link)


def holder(server, stream):
    """The id of the worker at the other end."""
    port = stream.extensions["network_stream"].get_extra_info("client_addr")[1]
    for worker in psutil.Process(server.process.pid).children():
        if any(link.raddr and link.raddr.port == port for link in worker.net_connections()):
            return worker.pid
    raise AssertionError("No worker holds the stream.")


def ending(stream):
    return list(stream.heard)[-2:]


def test_a_write_reaches_the_streams_of_every_worker(server, table):
    gm, player = table
    with ExitStack() as stack:
        streams = {}
        for _ in range(500):
            with ExitStack() as attempt:
                stream = attempt.enter_context(player.listen())
                if streams.setdefault(holder(server, stream), stream) is stream:
                    stack.enter_context(attempt.pop_all())
            if len(streams) == 2:
                break

        gm.submit(f"{gm.table}players/invitation/")

        revision = int(stream.first.removeprefix("data: "))
        assert [next(stream.heard) for stream in streams.values()] == [f"data: {revision + 1}"] * 2


def test_a_stream_that_renews_the_sign_in_renews_its_cookie(server, table):
    _, player = table
    age = "Session.objects.update(expire_date=timezone.now() + timedelta(days=7))"
    imports = "from datetime import timedelta; from django.utils import timezone"
    server.command("shell", "-c", f"{imports}; {age}")

    with player.listen() as stream:
        assert f"Max-Age={settings.SESSION_COOKIE_AGE}" in stream.headers["Set-Cookie"]
        assert settings.SESSION_COOKIE_NAME in stream.cookies


def test_a_removed_player_loses_their_stream_and_the_gm_gets_theirs_back(table):
    gm, player = table
    seat = re.findall(r'id="seat-(\d+)"', gm.get(f"{gm.table}players/").text)[-1]
    with player.listen() as stream:
        gm.submit(f"{gm.table}players/{seat}/remove/")

        assert ending(stream) == RECHECK
    assert player.get(f"{gm.table}stream/").status_code == 404
    with gm.listen() as stream:
        assert stream.first.startswith("data: ")


def test_renewing_the_display_link_ends_the_old_displays_stream(server, table):
    gm, _ = table
    display = re.search(r'id="display-link" href="([^"]+)', gm.get(f"{gm.table}players/").text)[1]
    with Remote(server.url) as screen:
        with screen.listen(f"{display}stream/") as stream:
            gm.submit(f"{gm.table}players/display/")

            assert ending(stream) == RECHECK
        assert screen.get(f"{display}stream/").status_code == 404


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("/signout/", {}),
        ("/account/password/", {"username": "morgan"} | PASSWORD),
        ("{table}delete/", {"name": "The Sunken Keep"}),
    ],
)
def test_a_stream_ends_with_its_session_password_or_campaign(server, table, path, form):
    gm, _ = table
    with Remote(server.url, cookies=dict(gm.cookies)) as other_tab:
        with other_tab.listen(f"{gm.table}stream/") as stream:
            gm.submit(path.format(table=gm.table), **form)

            assert ending(stream) == RECHECK
        assert other_tab.get(f"{gm.table}stream/").status_code in (302, 404)


def test_a_stream_ends_with_its_account(table):
    _, player = table
    with player.listen() as stream:
        player.submit("/account/delete/", sure="on")

        assert ending(stream) == RECHECK
