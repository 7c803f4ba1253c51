"""From the GM's click in one Chromium page to the new sheet in another.

The other five phones are scripted: they load the server as real ones do, but real phones would not
share this machine's processor for their drawing.
"""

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
    with serving() as server, chromium.launched() as browser, ExitStack() as others:
        [table] = server.seed(Plan())
        watched, *scripted = table.players
        laptop = chromium.device(browser, server.port, table.gm, chromium.LAPTOP)
        chromium.visit(laptop, table.gm.page)
        laptop.evaluate(NOTE_CLICKS)
        phone = chromium.device(browser, server.port, watched, chromium.PHONE)
        chromium.visit(phone, watched.page)
        phone.evaluate(NOTE_REDRAWS)
        for seat in scripted:
            others.enter_context(Phone(server, table, seat))
        gm, baselines = Client(server, table.gm), []
        for _ in range(WARM_UP + CLICKS):
            laptop.click("#attack")
            laptop.wait_for_timeout(PAUSE_MS)
            baselines += [gm.baseline() for _ in range(BASELINES_BETWEEN)]
        moments = zip(laptop.evaluate("times"), phone.evaluate("times"), strict=True)
    delays = [(redrawn - clicked) / 1000 for clicked, redrawn in moments][WARM_UP:]
    words = "GM's click until a phone has redrawn, 6 phones, median"
    yield ratio(words, median(delays), baselines, 6)
