"""A forecast that has not been asked for before, from the request to its figures."""

from collections.abc import Iterator
from statistics import median
from time import perf_counter

from bench.client import Client
from bench.report import Result, ratio
from bench.server import serving
from bench.table import Plan

# The first one starts the forecasting process.
WARM_UP, FORECASTS = 1, 30
BASELINES_BETWEEN = 20


def forecast(gm: Client, encounter: str) -> float:
    began = perf_counter()
    while (answer := gm.refresh(f"{encounter}forecast/")).status == 204:
        pass
    seconds = perf_counter() - began
    answer.find("From 1,000 fights")
    return seconds


def measure() -> Iterator[Result]:
    with serving() as server:
        [table] = server.seed(Plan(pcs=4, monsters=0, encounters=WARM_UP + FORECASTS))
        gm = Client(server, table.gm)
        baselines, forecasts = [], []
        for encounter in table.encounters:
            baselines += [gm.baseline() for _ in range(BASELINES_BETWEEN)]
            forecasts.append(forecast(gm, encounter))
    words = "a forecast of 1,000 fights, four level-1 PCs v six orcs, median"
    yield ratio(words, median(forecasts[WARM_UP:]), baselines, 60)
