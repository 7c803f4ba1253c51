"""A turn on the Adventure page, from Space to the new page."""

from collections.abc import Iterator
from secrets import token_hex
from statistics import median

from bench.client import Client
from bench.report import Result, ratio
from bench.server import Server, serving
from bench.table import Plan, Table

_WARM_UP, _TURNS = 50, 400


class Explorer(Client):
    def __init__(self, server: Server, table: Table) -> None:
        super().__init__(server, table.gm)
        self.page = f"{table.path}adventure/"
        self.headers["HX-Current-URL"] = self.page
        self.shown = self.get(self.page)

    def turn(self) -> float:
        revision = self.shown.find(r'name="revision" value="(\d+)"')
        answer = self.shown = self.post(f"{self.page}turn/", key=token_hex(8), revision=revision)
        if 'id="meeting"' in answer.text:
            self.shown = self.post(f"{self.page}meeting/", do="pass")
        return answer.seconds


def measure() -> Iterator[Result]:
    with serving() as server:
        tables = server.seed(Plan(monsters=0, rooms=300), Plan(monsters=0, rooms=30))
        large, small = (Explorer(server, table) for table in tables)
        timed = [(large.baseline(), large.turn(), small.turn()) for _ in range(_WARM_UP + _TURNS)]
    baselines, many, few = zip(*timed[_WARM_UP:], strict=True)
    yield ratio("a turn of exploring among 300 rooms, median", median(many), baselines, 1.6)
    yield ratio("the same", median(many), few, 1.3, " that among 30")
