"""What a phone downloads to show its sheet in mid-fight, the first time and the next."""

from collections.abc import Iterator

from bench import chromium
from bench.client import Gm
from bench.report import Result
from bench.server import serving
from bench.table import Plan
from bench.wire import tapped

MOST_BYTES, MOST_REQUESTS = 35_000, 8
ATTACKS_SO_FAR = 10
SETTLE_MS = 1000
# Browsers differ in which of these they ask for, so count them all.
FETCH_ICONS = """() => Promise.all(
  [...document.querySelectorAll("link[rel*=icon], link[rel=manifest]")]
    .map(async ({ href }) => void (await (await fetch(href)).blob())))"""


def measure() -> Iterator[Result]:
    with serving() as server, tapped(server.port) as wire, chromium.launched() as browser:
        [table] = server.seed(Plan())
        gm, seat = Gm(server, table), table.players[0]
        for _ in range(ATTACKS_SO_FAR):
            gm.attack()
        phone = chromium.device(browser, wire.port, seat, chromium.PHONE)
        visits = []
        for _ in range(2):
            chromium.visit(phone, seat.page)
            phone.wait_for_timeout(SETTLE_MS)
            phone.evaluate(FETCH_ICONS)
            phone.goto("about:blank")
            visits.append(wire.take())
    (first, first_bytes), (later, later_bytes) = visits
    yield Result(
        "a phone's first visit to its sheet",
        f"{first_bytes / 1000:.1f} kB, {len(first)} requests",
        f"≤ {MOST_BYTES // 1000} kB on the wire, ≤ {MOST_REQUESTS} requests",
        first_bytes <= MOST_BYTES and len(first) <= MOST_REQUESTS,
    )
    yield Result(
        "a later visit",
        f"{later_bytes / 1000:.1f} kB, {len(later)} requests",
        "only the page and the stream",
        later == [seat.page, f"{table.path}stream/?news"],
    )
