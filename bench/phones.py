"""Phones that do what `static/table.js` does, and draw nothing."""

import json
from html import unescape
from http.client import HTTPException
from threading import Event, Thread
from time import perf_counter
from typing import Any

from bench.client import Answer, Client, Unexpected
from bench.server import Server
from bench.table import Seat, Table

FAILURES = (Unexpected, HTTPException, OSError)


class Phone(Thread):
    """Holds a stream, takes the news that it can, and refreshes for any other new revision."""

    def __init__(self, server: Server, table: Table, seat: Seat) -> None:
        super().__init__(daemon=True)
        self.client, self.table = Client(server, seat), table
        self.listening, self.leaving = Event(), Event()
        self.revision = 0
        # Its fighters' names, or None while the page is one that takes no news.
        self.ours: set[str] | None = None
        self.refreshes: list[float] = []
        # When the news of each revision was taken.
        self.news_at: dict[int, float] = {}
        self.errors: list[Exception] = []

    def draw(self, page: Answer) -> None:
        self.revision = page.revision
        waiting = 'id="waiting"' in page.text and 'id="alert"' not in page.text
        self.ours = set(json.loads(unescape(page.find('data-ours="([^"]*)"')))) if waiting else None

    def take(self, news: dict[str, Any]) -> None:
        follows = news["revision"] == self.revision + 1
        if follows and self.ours is not None and self.ours.isdisjoint(news["concerns"]):
            self.revision += 1
            self.news_at[self.revision] = perf_counter()

    def run(self) -> None:
        try:
            self.draw(self.client.get(self.client.seat.page))
            for told in self.client.revisions(self.table):
                self.listening.set()
                if told.startswith("{"):
                    self.take(json.loads(told))
                elif int(told) > self.revision:
                    page = self.client.refresh(self.client.seat.page)
                    self.draw(page)
                    self.refreshes.append(page.seconds)
            raise Unexpected("The stream ended.")
        except FAILURES as error:
            if not self.leaving.is_set():
                self.errors.append(error)
        finally:
            self.listening.set()

    def __enter__(self) -> "Phone":
        self.start()
        self.listening.wait()
        return self

    def __exit__(self, *exception: object) -> None:
        self.leaving.set()
        self.client.hang_up()
        self.join()
