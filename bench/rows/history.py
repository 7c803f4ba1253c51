"""The same pages from two servers, one with ten times the other's past."""

from collections.abc import Callable, Iterator
from statistics import median

from bench.client import Answer, Client
from bench.report import Result, ratio
from bench.server import Server, serving
from bench.table import Plan

YEARS = Plan(past_fights=2_000, entries=20_000, roster=10_000)
TENTH = Plan(past_fights=200, entries=2_000, roster=1_000)
WARM_UP, LOADS = 20, 200


def pages(server: Server, plan: Plan) -> dict[str, Callable[[], Answer]]:
    [table] = server.seed(plan)
    gm, player = Client(server, table.gm), Client(server, table.players[0])
    return {
        "board": lambda: gm.get(gm.seat.page),
        "dashboard": lambda: gm.get(table.path),
        "sheet": lambda: player.get(player.seat.page),
        "ledger": lambda: gm.get(f"{table.path}ledger/"),
        "roster search": lambda: gm.refresh(f"{table.path}roster/?q=goblin"),
        "roster search while adding to a fight": lambda: gm.post(
            f"{table.path}lineup/", lineup="join", search="goblin"
        ),
    }


def measure() -> Iterator[Result]:
    with serving() as older, serving() as younger:
        old, young = pages(older, YEARS), pages(younger, TENTH)
        for name in old:
            pairs = [(old[name]().seconds, young[name]().seconds) for _ in range(WARM_UP + LOADS)]
            long, short = zip(*pairs[WARM_UP:], strict=True)
            words = f"{name} after 2,000 fights, 20,000 entries and 10,000 monsters"
            yield ratio(words, median(long), short, 1.3, " a tenth of that")
