"""How fast the database grows."""

from collections.abc import Iterator

from bench.client import Gm
from bench.report import Result
from bench.server import serving
from bench.table import Plan

_ATTACKS = 300
# A long fight each week for three years, with a log and a ledger to match.
YEARS = Plan(monsters=0, past_fights=156, past_attacks=240, entries=5_000, owner=True)
_MOST_MB = 30


def measure() -> Iterator[Result]:
    for monsters, most in ((20, 1), (194, 4)):
        with serving() as server:
            gm = Gm(server, *server.seed(Plan(monsters=monsters)))
            before = server.bytes_in_use()
            for _ in range(_ATTACKS):
                gm.attack()
            added = (server.bytes_in_use() - before) / _ATTACKS / 1000
        words = f"what an attack adds, 6 v {monsters}"
        yield Result(words, f"{added:.2f} kB", f"≤ {most} kB", added <= most)
    with serving() as server:
        server.seed(YEARS)
        size = server.bytes_in_use() / 1e6
    words = "the database after three years of weekly long fights"
    yield Result(words, f"{size:.1f} MB", f"≤ {_MOST_MB} MB", size <= _MOST_MB)
