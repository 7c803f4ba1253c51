"""The real server behind the nginx configuration that docs/hosting.md prints."""

import re
import shutil
import socket
import ssl
import subprocess
import time
from dataclasses import dataclass

import httpx
import pytest

from rules import limits
from tests.searchers.server.remote import Remote
from tests.server import MANAGE, Server, free_port

HOST = "searchers.example.org"
PUBLIC = f"https://{HOST}"
SELF_SIGN = (
    "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1 "
    "-keyout privkey.pem -out fullchain.pem"
)


@dataclass
class Proxy:
    port: int
    plain_port: int
    trust: ssl.SSLContext

    def browser(self, address="127.0.0.1", host=HOST):
        return Remote(
            f"https://127.0.0.1:{self.port}",
            headers={"Host": host, "Origin": PUBLIC},
            transport=httpx.HTTPTransport(verify=self.trust, local_address=address),
        )


def configuration(folder, proxy, server):
    """The manual's, moved to loopback, free ports and this folder."""
    page = (MANAGE.parent / "docs" / "hosting.md").read_text(encoding="utf-8")
    site = re.search(r"```nginx\n(.+?)```", page, re.DOTALL)[1]
    site = site.replace("http://127.0.0.1:8000", server.url)
    site = site.replace("/etc/ssl/searchers", str(folder))
    ports = {"80": proxy.plain_port, "443": proxy.port}
    site = re.sub(r"listen (\d+)", lambda found: f"listen 127.0.0.1:{ports[found[1]]}", site)
    for module in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"):
        site += f"{module}_temp_path {module};"
    return f"daemon off; master_process off; pid pid; events {{}} http {{ {site} }}"


def wait_for(process, port):
    while True:
        assert process.poll() is None, "nginx did not start."
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.05)


@pytest.fixture(scope="module")
def nginx():
    path = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not (path and shutil.which("openssl")):
        pytest.skip("The proxy's tests need nginx and openssl.")
    return path


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    hosted = Server(tmp_path_factory.mktemp("hosted") / "data", SEARCHERS_URL=PUBLIC)
    with hosted.start("--workers", "2"):
        yield hosted


@pytest.fixture(scope="module")
def proxy(nginx, server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("nginx")
    subprocess.run(SELF_SIGN.split(), cwd=folder, check=True, capture_output=True)
    trust = ssl.create_default_context(cafile=folder / "fullchain.pem")
    proxy = Proxy(free_port(), free_port(), trust)
    (folder / "nginx.conf").write_text(configuration(folder, proxy, server))
    with subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            wait_for(process, proxy.port)
            yield proxy
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def owner(server, proxy):
    link = re.search(rf"{PUBLIC}(/link/\S+)", server.output)[1]
    with proxy.browser() as browser:
        browser.submit(link, username="robin", password1="ten foot pole", password2="ten foot pole")
        yield browser


def test_the_public_address_alone_makes_the_deployment_check_clean(server):
    done = server.command("check", "--deploy", "--fail-level", "DEBUG")

    assert "no issues (0 silenced)" in done.stdout


def test_plain_http_is_sent_to_https_except_for_the_health_check(server, proxy):
    for url in (server.url, f"http://127.0.0.1:{proxy.plain_port}"):
        with Remote(url, headers={"Host": HOST}) as browser:
            assert browser.get("/signin/").headers["Location"] == f"{PUBLIC}/signin/"
    with Remote(server.url) as monitor:
        assert monitor.get("/healthz").status_code == 200


def test_the_owner_gets_secure_cookies_and_compressed_static_files(owner):
    home = owner.get("/")
    stylesheet = owner.get(re.search(r'/static/[^"]+\.css', home.text)[0])

    assert "Sign out robin" in home.text
    assert "max-age" in home.headers["Strict-Transport-Security"]
    assert {cookie.secure for cookie in owner.cookies.jar} == {True}
    assert (stylesheet.status_code, stylesheet.headers["Content-Encoding"]) == (200, "gzip")


def test_invitations_name_the_public_address_and_a_write_comes_down_the_stream(server, proxy):
    gm_link, player_link = server.demo()
    with proxy.browser() as gm, proxy.browser() as player:
        assert f"{PUBLIC}/join/" in gm.enter(gm_link).get(f"{gm.table}players/").text
        with player.enter(player_link).listen() as stream:
            gm.submit(f"{gm.table}players/invitation/")

            assert next(stream.heard) == f"data: {int(stream.first.removeprefix('data: ')) + 1}"


def test_a_large_file_reaches_the_app(owner):
    response = owner.post(
        "/campaigns/load/",
        files={"file": ("blank.json", b" " * 5_000_000)},
        headers={"X-CSRFToken": owner.cookies["searchers_csrf"]},
    )

    assert response.status_code == 422


def test_an_unknown_host_is_refused(proxy):
    with proxy.browser(host="stranger.example") as browser:
        response = browser.get("/signin/")

    assert response.status_code == 400
    assert "Wrong door" in response.text


def test_wrong_passwords_count_against_the_browsers_address_and_not_the_proxys(proxy):
    def guess(address, claimed):
        with proxy.browser(address) as browser:
            token = browser.get("/signin/").cookies["searchers_csrf"]
            headers = {"X-CSRFToken": token, "X-Forwarded-For": claimed}
            form = {"username": "morgan", "password": "a guess"}
            return browser.post("/signin/", data=form, headers=headers).status_code

    answers = [guess("127.0.0.2", f"192.0.2.{n}") for n in range(limits.WRONG_PASSWORDS)]

    assert answers[-1] == 429
    assert guess("127.0.0.3", "127.0.0.2") == answers[0] != 429
