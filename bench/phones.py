"""Phones that do what `static/table.js` does, and draw nothing."""

from http.client import HTTPException
from threading import Event, Thread

from bench.client import Client, Unexpected
from bench.server import Server
from bench.table import Seat, Table

FAILURES = (Unexpected, HTTPException, OSError)


class Phone(Thread):
    """Holds a stream, and refreshes its page whenever that tells of a new revision."""

    def __init__(self, server: Server, table: Table, seat: Seat) -> None:
        super().__init__(daemon=True)
        self.client, self.table = Client(server, seat), table
        self.listening, self.leaving = Event(), Event()
        self.revision = 0
        self.refreshes: list[float] = []
        self.errors: list[Exception] = []

    def run(self) -> None:
        try:
            for told in self.client.revisions(self.table):
                if not self.listening.is_set():
                    self.revision = int(told)
                    self.listening.set()
                elif int(told) > self.revision:
                    page = self.client.refresh(self.client.seat.page)
                    self.revision = int(page.find(r'data-revision="(\d+)"'))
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
