"""What the history adds to the database, and what an undo costs when it is full."""

from collections.abc import Callable, Iterator
from itertools import cycle
from secrets import token_hex
from statistics import median

from bench.report import Result, ratio
from bench.rows.exploring import Explorer
from bench.server import Server, serving
from bench.table import Plan
from rules import limits

_STEPS = 200


def _added(server: Server, what: str, step: Callable[[], object]) -> Result:
    """With its log line, and the receipt of its form."""
    before = server.bytes_in_use()
    for _ in range(_STEPS):
        step()
    added = (server.bytes_in_use() - before) / _STEPS / 1000
    return Result(f"what {what} adds", f"{added:.2f} kB", "≤ 1 kB", added <= 1)


def _undo_cost(gm: Explorer, path: str, steps: int) -> Result:
    """Both answer with the Adventure page."""

    def undo() -> float:
        revision = gm.shown.find(r'name="revision" value="(\d+)"')
        gm.shown = gm.post(f"{path}undo/", key=token_hex(8), revision=revision)
        # That took back only the passing of what had wandered in.
        return undo() if 'id="meeting"' in gm.shown.text else gm.shown.seconds

    timed = [(gm.turn(), undo()) for _ in range(_STEPS)]
    turns, undos = zip(*timed, strict=True)
    return ratio(f"undoing a turn after {steps:,} steps, median", median(undos), turns, 2, " turn")


def measure() -> Iterator[Result]:
    with serving() as server:
        [table] = server.seed(Plan(monsters=0, rooms=30))
        gm, path = Explorer(server, table), table.path
        first = int(gm.get(f"{gm.page}key/").find(r"room=(\d+)"))
        rooms = cycle((first + 2, first + 3))

        def move() -> None:
            gm.post(f"{path}rooms/{next(rooms)}/do/", key=token_hex(8), do="enter")
            if 'id="meeting"' in gm.get(gm.page).text:
                gm.post(f"{gm.page}meeting/", do="pass")

        gm.post(f"{path}loot/add/", finds="a 5 gp gem")
        idol = gm.get(f"{path}loot/").find(r"/items/(\d+)/")
        taker = gm.get(f"{path}party/").find(r"/characters/(\d+)/")
        ways = cycle((("take", taker), ("give", "pile")))

        def hand_over() -> None:
            way, to = next(ways)
            gm.post(f"{path}items/{idol}/{way}/", key=token_hex(8), to=to)

        yield _added(server, "an item's move", hand_over)
        yield _added(server, "a move to another room", move)
        yield _added(server, "a turn of exploring", gm.turn)
        yield _undo_cost(gm, path, 3 * _STEPS)
        for _ in range(limits.HISTORY_STEPS):
            gm.turn()
        yield _undo_cost(gm, path, limits.HISTORY_STEPS)
