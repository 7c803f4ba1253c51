"""G, in a campaign with years of play behind it."""

from collections.abc import Iterator
from statistics import median

from bench.client import Client
from bench.report import Result, ratio
from bench.server import postgresql, serving
from bench.table import Plan

YEARS = Plan(monsters=0, rooms=300, past_fights=2_000, entries=20_000, roster=10_000)
WARM_UP, SEARCHES = 10, 100


def measure() -> Iterator[Result]:
    yield from _searches("", "SQLite")
    with postgresql() as database:
        yield from _searches(database, "PostgreSQL")


def _searches(database: str, name: str) -> Iterator[Result]:
    with serving(database) as server:
        [table] = server.seed(YEARS)
        gm = Client(server, table.gm)
        for what, typed in (("a key", "26"), ("a common word", "goblin"), ("nothing", "zyzzy")):
            path = f"{table.path}adventure/key/?q={typed}"
            timed = [(gm.baseline(), gm.refresh(path).seconds) for _ in range(WARM_UP + SEARCHES)]
            baselines, searches = zip(*timed[WARM_UP:], strict=True)
            words = f"finding {what} after three years, on {name}, median"
            yield ratio(words, median(searches), baselines, 2)
