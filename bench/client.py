"""A signed-in browser without the browser. Thin, since its own time pads every figure."""

import gzip
import re
import secrets
import socket
from collections.abc import Iterator
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPMessage
from time import perf_counter
from typing import NamedTuple
from urllib.parse import urlencode

import httpx

from bench.server import HOST, Server
from bench.table import Seat, Table

SESSION_COOKIE, CSRF_COOKIE = "searchers_session", "searchers_csrf"
TIMEOUT_SECONDS = 120
# The server closes a connection after five idle seconds.
IDLE_SECONDS = 4


class Unexpected(Exception):
    """An answer that must not be timed as if it were the right one."""


class Answer(NamedTuple):
    seconds: float
    status: int
    headers: HTTPMessage
    text: str

    def find(self, pattern: str) -> str:
        found = re.search(pattern, self.text)
        if found is None:
            raise Unexpected(f"{pattern} is not in: {self.text[:500]}")
        return found[found.lastindex or 0]

    @property
    def revision(self) -> int:
        return int(self.find(r'data-revision="(\d+)"'))


class Client:
    def __init__(self, server: Server, seat: Seat) -> None:
        self.server, self.seat = server, seat
        self.connection = self.connect()
        self.listener: socket.socket | None = None
        self.used = 0.0
        self.csrf = secrets.token_hex(16)
        self.headers = {
            "Accept-Encoding": "gzip",
            "Cookie": f"{SESSION_COOKIE}={seat.session}; {CSRF_COOKIE}={self.csrf}",
        }

    def connect(self) -> HTTPConnection:
        return HTTPConnection(HOST, self.server.port, TIMEOUT_SECONDS)

    def send(self, method: str, path: str, body: bytes | None, headers: dict[str, str]) -> Answer:
        if perf_counter() - self.used > IDLE_SECONDS:
            self.connection.close()
        began = perf_counter()
        self.connection.request(method, path, body, self.headers | headers)
        response = self.connection.getresponse()
        content = response.read()
        self.used = perf_counter()
        if response.getheader("Content-Encoding") == "gzip":
            content = gzip.decompress(content)
        if response.status not in (200, 204):
            raise Unexpected(f"{method} {path} answered {response.status}: {content[:2000]!r}")
        return Answer(self.used - began, response.status, response.headers, content.decode())

    def get(self, path: str) -> Answer:
        return self.send("GET", path, None, {})

    def refresh(self, path: str) -> Answer:
        return self.send("GET", path, None, {"HX-Request": "true"})

    def post(self, path: str, **fields: str) -> Answer:
        body = urlencode({"csrfmiddlewaretoken": self.csrf, **fields}).encode()
        headers = {"HX-Request": "true", "Content-Type": "application/x-www-form-urlencoded"}
        return self.send("POST", path, body, headers)

    def upload(self, path: str, name: str, data: bytes, **fields: str) -> Answer:
        fields["csrfmiddlewaretoken"] = self.csrf
        form = httpx.Request("POST", "http://form/", data=fields, files={"file": (name, data)})
        headers = {"HX-Request": "true", "Content-Type": form.headers["Content-Type"]}
        return self.send("POST", path, form.read(), headers)

    def baseline(self) -> float:
        return self.post("/baseline/").seconds

    def revisions(self, table: Table) -> Iterator[str]:
        """What a sheet's stream says, its news too, until `hang_up`."""
        with closing(self.connect()) as connection:
            connection.request("GET", f"{table.path}stream/?news", headers=self.headers)
            self.listener = connection.sock
            for line in connection.getresponse():
                if line.startswith(b"data: "):
                    yield line.removeprefix(b"data: ").decode().strip()

    def hang_up(self) -> None:
        if self.listener:
            with suppress(OSError):
                self.listener.shutdown(socket.SHUT_RDWR)


class Gm(Client):
    """Sends the board's form as the page does."""

    def __init__(self, server: Server, table: Table) -> None:
        super().__init__(server, table.gm)
        self.table = table
        self.board = self.get(table.gm.page)

    def attack(self, prefix: str = "", **typed: str) -> Answer:
        fields = {
            name: self.board.find(f'name="{name}" value="([^"]*)"')
            for name in ("key", "revision", "turn")
        }
        self.board = self.post(f"{prefix}{self.table.fight}turn/", do="attack", **fields, **typed)
        return self.board
