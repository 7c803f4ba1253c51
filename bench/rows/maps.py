"""What the players' map costs the GM and a phone, when nearly all of it has been explored."""

import re
from collections.abc import Iterator
from secrets import token_hex
from statistics import median

from bench import chromium
from bench.client import Client
from bench.report import Result, ratio
from bench.rows.visit import FETCH_ICONS, MOST_BYTES, SETTLE_MS
from bench.server import Server, serving
from bench.table import Plan, Table
from bench.wire import tapped

_WARM_UP, _MOVES = 20, 150
_MOST_FOR_A_REVEAL = 2_000


class Guide(Client):
    """Takes the party into the fifth room, which it has not seen, and undoes that."""

    def __init__(self, server: Server, table: Table) -> None:
        super().__init__(server, table.gm)
        self.path, self.page = table.path, f"{table.path}adventure/"
        self.room = self.get(self.page).find(r'room=(\d+)" data-key="arrowright"')
        self.headers["HX-Current-URL"] = f"{self.page}?room={self.room}"
        found = re.search(r'data-url="([^"]*/)map/', self.get(self.page).text)
        self.picture = found[1] if found else ""
        if self.picture:
            digest = self.get(f"{self.picture}map/").find(r'"digest":"(\w+)"')
            self.chart = f"{self.picture}map/?spoilers&plan={digest}"

    def enter(self) -> float:
        """With all that the page then asks for."""
        answers = [
            self.post(f"{self.path}rooms/{self.room}/do/", key=token_hex(8), do="enter"),
            self.refresh(f"{self.page}key/?room={self.room}"),
            *([self.get(self.chart)] if self.picture else []),
        ]
        self.post(f"{self.path}undo/", key=token_hex(8))
        return sum(answer.seconds for answer in answers)

    def reveal(self) -> None:
        self.post(f"{self.picture}part/", key=token_hex(8), do="reveal", room=self.room)


def measure() -> Iterator[Result]:
    with serving() as server:
        for rooms in (30, 300):
            plans = (Plan(monsters=0, rooms=rooms, mapped=on) for on in (True, False))
            tables = server.seed(*plans)
            mapped, plain = (Guide(server, table) for table in tables)
            timed = [(mapped.enter(), plain.enter()) for _ in range(_WARM_UP + _MOVES)]
            with_map, without = zip(*timed[_WARM_UP:], strict=True)
            what = f"entering a room among {rooms} with the players' map on, median"
            yield ratio(what, median(with_map), without, 1.2, " with no map")
            yield from _on_a_phone(server, tables[0], mapped, rooms)


def _on_a_phone(server: Server, table: Table, gm: Guide, rooms: int) -> Iterator[Result]:
    with tapped(server.port) as wire, chromium.launched() as browser:
        phone = chromium.device(browser, wire.port, table.players[0], chromium.PHONE)
        chromium.visit(phone, table.players[0].page)
        phone.locator("#players-map .room").nth(rooms - 2).wait_for(state="attached")
        phone.wait_for_timeout(SETTLE_MS)
        phone.evaluate(FETCH_ICONS)
        first = wire.take()[1]
        gm.reveal()
        phone.locator("#players-map .room").nth(rooms - 1).wait_for(state="attached")
        phone.wait_for_timeout(SETTLE_MS)
        reveal = wire.take()[1]
    for what, sent, most in (
        (f"a phone's first visit, with a map of {rooms} rooms", first, MOST_BYTES),
        ("what a reveal then sends it", reveal, _MOST_FOR_A_REVEAL),
    ):
        yield Result(
            what, f"{sent / 1000:.1f} kB", f"≤ {most // 1000} kB on the wire", sent <= most
        )
