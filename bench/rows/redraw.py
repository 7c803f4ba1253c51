"""From the GM's click in one Chromium page to the new sheet in another."""

import os
from collections.abc import Iterator
from contextlib import ExitStack
from statistics import median

from bench import chromium
from bench.client import Client
from bench.phones import Phone
from bench.report import Result, ratio
from bench.server import serving
from bench.table import Plan

WARM_UP, CLICKS = 10, 60
BASELINES_BETWEEN = 10
PAUSE_MS = 250
# Both pages read the machine's clock.
NOTE_CLICKS = """() => {
  window.times = [];
  addEventListener("click", (click) => times.push(performance.timeOrigin + click.timeStamp), true);
}"""
NOTE_REDRAWS = """() => {
  window.times = [];
  document.body.addEventListener("redrawn", () => {
    document.body.getBoundingClientRect();
    times.push(performance.timeOrigin + performance.now());
  });
}"""


def measure() -> Iterator[Result]:
    REAL = int(os.environ.get("REAL", 1))
    with serving() as server, chromium.launched() as browser, ExitStack() as others:
        [table] = server.seed(Plan())
        laptop = chromium.device(browser, server.port, table.gm, chromium.LAPTOP)
        chromium.visit(laptop, table.gm.page)
        laptop.evaluate(NOTE_CLICKS)
        phones = []
        for seat in table.players[:REAL]:
            phone = chromium.device(browser, server.port, seat, chromium.PHONE)
            chromium.visit(phone, seat.page)
            phone.evaluate(NOTE_REDRAWS)
            phones.append(phone)
        for seat in table.players[REAL:]:
            others.enter_context(Phone(server, table, seat))
        gm, baselines = Client(server, table.gm), []
        for _ in range(WARM_UP + CLICKS):
            laptop.click("#attack")
            laptop.wait_for_timeout(PAUSE_MS)
            baselines += [gm.baseline() for _ in range(BASELINES_BETWEEN)]
        clicks = laptop.evaluate("times")
        delays = []
        for phone in phones:
            delays += [
                (b - a) / 1000 for a, b in zip(clicks, phone.evaluate("times"), strict=True)
            ][WARM_UP:]
    yield ratio(
        "GM's click until a phone has redrawn, 6 phones, median", median(delays), baselines, 15
    )
