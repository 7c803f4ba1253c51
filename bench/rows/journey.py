"""A week's journey, with its checks, nights and rations."""

import re
from collections.abc import Iterator
from secrets import token_hex
from statistics import median

from bench.client import Client
from bench.report import Result, ratio
from bench.server import serving
from bench.table import Plan

_WARM_UP, _JOURNEYS = 10, 60


def measure() -> Iterator[Result]:
    with serving() as server:
        [table] = server.seed(Plan(monsters=0, road=True))
        gm, travel = Client(server, table.gm), f"{table.path}adventure/travel/"
        timed = []
        for _ in range(_WARM_UP + _JOURNEYS):
            to = re.findall(r'value="(\d+)">The (?:Barrow|Drove Road)', gm.get(travel).text)[0]
            timed.append(
                (gm.baseline(), gm.post(travel, key=token_hex(8), to=to, days="7").seconds)
            )
    baselines, journeys = zip(*timed[_WARM_UP:], strict=True)
    yield ratio("a week's journey, median", median(journeys), baselines, 3)
