"""The GM's attack, from the form to the whole new board."""

from collections.abc import Iterator
from statistics import median

from bench.client import Gm
from bench.report import Result, ratio
from bench.server import serving
from bench.table import Plan

WARM_UP, ATTACKS = 50, 500


def queries(gm: Gm) -> int:
    """Of a miss: a hit on a character also writes to the sheet, in a fight of any size."""
    return int(gm.attack("/counted", d20="1").headers["Queries"])


def measure() -> Iterator[Result]:
    with serving() as server:
        tables = server.seed(Plan(), Plan(powers=True), Plan(pcs=1, monsters=1))
        gm, cursed, duel = (Gm(server, table) for table in tables)
        timed = [
            (gm.baseline(), gm.attack().seconds, cursed.attack().seconds)
            for _ in range(WARM_UP + ATTACKS)
        ]
        many, few = queries(gm), queries(duel)
    baselines, attacks, with_powers = zip(*timed[WARM_UP:], strict=True)
    yield ratio("an attack, 6 PCs v 20 monsters, median", median(attacks), baselines, 1.7)
    yield ratio("the same with conditions and powers", median(with_powers), baselines, 1.9)
    yield Result(
        "an attack's queries",
        f"{many} after {len(timed)} attacks; {few} at the start of a duel",
        "do not grow with the fight",
        many <= few,
    )
