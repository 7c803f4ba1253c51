"""A two-column PDF, from its upload to the page on which it is reviewed."""

from collections.abc import Iterator
from statistics import median

from bench import printing
from bench.client import Client
from bench.report import Result, ratio
from bench.server import serving
from bench.table import Plan

_PAGES, _LONGER, _RUNS, _MOST_SECONDS = 48, 4, 5, 3
# More than fit on a page.
_ROOMS_A_PAGE = 8


def measure() -> Iterator[Result]:
    def read(pages: int) -> float:
        pdf = printing.book(printing.module(pages * _ROOMS_A_PAGE), "A module", most=pages)
        sent = gm.upload(f"{table.path}adventure/add/", "module.pdf", pdf)
        return sent.seconds + gm.get(sent.headers["HX-Redirect"]).seconds

    with serving() as server:
        [table] = server.seed(Plan(monsters=0))
        gm = Client(server, table.gm)
        short, long = zip(
            *[(read(_PAGES), read(_LONGER * _PAGES)) for _ in range(_RUNS)], strict=True
        )
    seconds = median(short)
    words = f"a module of {_PAGES} pages, from file to preview"
    yield Result(words, f"{seconds:.2f} s", f"under {_MOST_SECONDS} s", seconds < _MOST_SECONDS)
    yield ratio(f"one of {_LONGER * _PAGES} pages", median(long), short, 4.4, " that")
