"""The subjects' plays, with each form sent once and timed."""

from contextlib import ExitStack
from types import SimpleNamespace
from typing import Any

import httpx
from django.conf import settings
from django.urls import resolve

from bench.client import CSRF_COOKIE, SESSION_COOKIE
from bench.server import HOST
from bench.site.sweep.stopwatch import Stopwatch
from bench.table import Seat
from tests.searchers.storage.evening import Evening
from tests.searchers.storage.outside import Tab


def tab(watch: Stopwatch, seat: Seat | None = None) -> Any:
    opened = Tab(f"http://{HOST}:{watch.client.server.port}", transport=watch)
    if seat:
        opened.cookies.set(SESSION_COOKIE, seat.session, HOST)
        opened.cookies.set(CSRF_COOKIE, watch.client.csrf, HOST)
    return opened


class TimedEvening(Evening):  # type: ignore[misc]
    def __init__(self, watch: Stopwatch, campaign_id: int) -> None:
        self.watch, self.campaign = watch, campaign_id
        server = SimpleNamespace(folder=settings.DATA, env={"DATABASE_URL": ""})
        super().__init__(server, ExitStack())
        self.gm = tab(watch, watch.client.seat)

    def new_tab(self) -> Any:
        return tab(self.watch)

    def do(self, name: str, /, *ids: object, **data: Any) -> httpx.Response:
        return self.at_once(self.gm, self.at(name, *ids), **data)[0]

    def at_once(self, tab: Any, path: str, /, copies: int = 1, **data: Any) -> list[httpx.Response]:
        request = tab.form(path, **data)
        with self.watch.timing(f"POST {resolve(path).view_name} {data.get('do', '')}".strip()):
            answer: httpx.Response = tab.send(request)
        assert answer.status_code < 400, (path, answer.text)
        return [answer]
