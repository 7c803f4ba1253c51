"""`python -m bench [ROW…]` prints the table, and fails if a target is missed."""

import sys
from argparse import ArgumentParser

from bench import report
from bench.rows import (
    attack,
    crowd,
    exploring,
    finding,
    forecast,
    growth,
    history,
    journey,
    maps,
    neighbour,
    reading,
    redraw,
    sheet,
    sweep,
    tricks,
    undo,
    visit,
    workers,
)

ROWS = {
    "attack": attack.measure,
    "sheet": sheet.measure,
    "redraw": redraw.measure,
    "visit": visit.measure,
    "finding": finding.measure,
    "history": history.measure,
    "crowd": crowd.measure,
    "postgresql": crowd.on_postgresql,
    "workers": workers.measure,
    "forecast": forecast.measure,
    "exploring": exploring.measure,
    "journey": journey.measure,
    "maps": maps.measure,
    "undo": undo.measure,
    "reading": reading.measure,
    "growth": growth.measure,
    "neighbour": neighbour.measure,
    "sweep": sweep.measure,
    "tricks": tricks.measure,
}


def main() -> None:
    parser = ArgumentParser("python -m bench", description="Measure the real server.")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"{', '.join(ROWS)} (default: all)")
    names = parser.parse_args().rows or ROWS
    for name in names:
        if name not in ROWS:
            parser.error(f"there is no row “{name}”; choose from {', '.join(ROWS)}")
    print(report.HEAD, flush=True)
    all_hold = True
    for name in names:
        for result in ROWS[name]():
            print(result, flush=True)
            all_hold &= result.holds
    print(f"\n{report.machine()}")
    sys.exit(0 if all_hold else 1)


if __name__ == "__main__":
    main()
