"""A player's whole page. Something changes at the table, then each of six players loads theirs."""

from collections.abc import Callable, Iterator
from statistics import median

from bench.client import Client, Gm
from bench.report import Result, ratio
from bench.server import Server, serving
from bench.table import Plan, Table

WARM_UP, CHANGES = 10, 100


def timed(
    server: Server, table: Table, change: Callable[[], object]
) -> tuple[float, tuple[float, ...]]:
    players = [Client(server, seat) for seat in table.players]
    pairs = []
    for _ in range(WARM_UP + CHANGES):
        change()
        pairs += [(player.baseline(), player.get(player.seat.page).seconds) for player in players]
    baselines, sheets = zip(*pairs[WARM_UP * len(players) :], strict=True)
    return median(sheets), baselines


def measure() -> Iterator[Result]:
    with serving() as server:
        resting, fighting = server.seed(Plan(monsters=0), Plan())
        gm = Client(server, resting.gm)
        at_rest = timed(server, resting, lambda: gm.post(f"{resting.path}dice/", dice="3d6"))
        in_fight = timed(server, fighting, Gm(server, fighting).attack)
    yield ratio("a player's sheet, median", *at_rest, 0.9)
    yield ratio("a player's sheet in a fight, median", *in_fight, 1.0)
