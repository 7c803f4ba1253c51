"""Starting and stopping the real server."""

import signal
import socket
import time
from contextlib import ExitStack

import psutil
import pytest

from rules import limits
from tests.searchers.server.remote import Remote
from tests.server import WINDOWS, ColdServer, Server


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("play") / "data"


@pytest.fixture(scope="module")
def cookies(folder):
    """Those of a GM in the first campaign, which outlive every restart."""
    with Server(folder).start() as server, Remote(server.url) as gm:
        return dict(gm.enter(server.demo()[0]).cookies)


@pytest.fixture(scope="module")
def on_lan(folder):
    with Server(folder, SEARCHERS_HOSTS="den.example, attic.example").start("--lan") as server:
        yield server


def one_line(server, *command):
    done = server.command(*command, check=False)
    assert done.returncode != 0
    assert len(done.stderr.splitlines()) == 1, done.stderr
    return done.stderr


def begin_upload(server, size):
    phone = socket.create_connection(("127.0.0.1", server.port), timeout=20)
    head = "POST /signin/ HTTP/1.1\r\nHost: localhost\r\nCookie: searchers_csrf=" + "a" * 32
    form = f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {size}"
    phone.sendall(f"{head}\r\n{form}\r\n\r\nusername=".encode())
    return phone


@pytest.mark.skipif(WINDOWS, reason="Windows cannot send these signals.")
@pytest.mark.parametrize(
    ("how", "workers", "kind"),
    [
        ("SIGINT", 1, Server),
        ("SIGTERM", 1, Server),
        ("SIGHUP", 1, Server),
        ("SIGINT", 2, ColdServer),
        ("SIGTERM", 2, Server),
        ("SIGHUP", 2, Server),
    ],
)
def test_a_signal_ends_open_streams_and_stops_cleanly(folder, cookies, how, workers, kind):
    server = kind(folder)
    server.log.unlink()
    with server.start("--workers", workers), Remote(server.url, cookies=cookies) as gm:
        with gm.listen("/c/1/stream/") as stream:
            server.stop(signal.Signals[how])

            # A stream that was cut off at the deadline, and not ended, would raise here.
            assert list(stream.heard) == []
        assert server.process.returncode == 0
    assert server.output.endswith("Stopped. Everything is saved.\n")
    assert "ERROR" not in server.output


def is_alive(process):
    """In a container, nobody may ever reap an orphan."""
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_workers_do_not_outlive_a_killed_server(folder):
    with ColdServer(folder).start("--workers", "2") as server:
        children = psutil.Process(server.process.pid).children()
        server.kill()

    deadline = time.monotonic() + 20
    while any(map(is_alive, children)) and time.monotonic() < deadline:
        time.sleep(0.05)

    assert len(children) >= 2
    assert list(filter(is_alive, children)) == []


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost", 200),
        ("attic.example:8000", 200),
        ("stranger.example", 400),
        ("192.0.2.9", 400),
    ],
)
def test_with_lan_unknown_hosts_are_still_refused(on_lan, host, status):
    with Remote(on_lan.url) as phone:
        assert phone.get("/signin/", headers={"Host": host}).status_code == status


def test_phones_stalled_in_mid_upload_hold_up_nobody(on_lan):
    with ExitStack() as stack, Remote(on_lan.url) as laptop:
        for _ in range(20):
            stack.enter_context(begin_upload(on_lan, 1000))

        assert laptop.get("/signin/").status_code == 200


def test_an_upload_past_the_limit_is_refused_before_it_is_sent(on_lan):
    with begin_upload(on_lan, limits.REQUEST_BYTES + 1) as phone:
        assert phone.recv(1000).startswith(b"HTTP/1.1 413")


def test_only_a_gm_can_send_a_large_request(on_lan):
    large = {"content": b"x" * (limits.ANYONES_REQUEST_BYTES + 1)}
    gm_link, player_link = on_lan.demo()
    with Remote(on_lan.url) as gm, Remote(on_lan.url) as other:
        assert other.post("/signin/", **large).status_code == 413
        assert "Only a GM" in other.enter(player_link).post("/signin/", **large).text
        # It gets as far as Django, which misses the form's token.
        assert gm.enter(gm_link).post("/signin/", **large).status_code == 403


def test_a_port_in_use_is_one_line(on_lan):
    assert "Try another --port" in one_line(on_lan, "play", "--port", on_lan.port)


def test_no_workers_is_one_line(folder):
    assert "from 1 to" in one_line(Server(folder), "play", "--workers", 0)


def test_an_unreachable_postgresql_is_one_line_without_its_password(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"postgres://gm:hunter2@127.0.0.1:{deaf.getsockname()[1]}/searchers"

        line = one_line(Server(tmp_path / "data", DATABASE_URL=url), "play")

    assert "Connection refused" in line
    assert "hunter2" not in line


def test_a_name_that_the_terminal_cannot_print_is_escaped(tmp_path):
    with Server(tmp_path / "Éowyn", PYTHONIOENCODING="ascii").start() as server:
        assert r"\xc9owyn. Ctrl-C stops it." in server.output


def test_a_missing_driver_names_the_extra(tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['psycopg'] = None")
    url = f"postgres:///searchers?host={tmp_path}"

    server = Server(tmp_path / "data", DATABASE_URL=url, PYTHONPATH=str(tmp_path))

    assert "[postgres] extra" in one_line(server, "play")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://127.0.0.1/searchers"),
        ("DATABASE_URL", "postgres://127.0.0.1:port/searchers"),
        ("SEARCHERS_URL", "searchers.example.org"),
        ("SEARCHERS_URL", "https://example.org/searchers"),
    ],
)
def test_a_malformed_address_shows_the_right_shape(tmp_path, name, value):
    server = Server(tmp_path / "data", **{name: value})

    assert one_line(server, "play").startswith(f"{name} must look like")


def test_runserver_starts_on_a_fresh_folder_and_serves_the_static_files(tmp_path):
    server = ColdServer(tmp_path / "data").start(command=["runserver"])
    with server, Remote(server.url) as browser:
        assert browser.get(server.set_up_link).status_code == 200
        assert browser.get("/static/table.js").status_code == 200
