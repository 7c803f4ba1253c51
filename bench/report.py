"""The table that is printed, in Markdown."""

import os
import platform
import sqlite3
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

import django

HEAD = "| measure | measured | target | holds |\n|---|---|---|---|"


class Result(NamedTuple):
    measure: str
    measured: str
    target: str
    holds: bool

    def __str__(self) -> str:
        holds = "yes" if self.holds else "**no**"
        return f"| {self.measure} | {self.measured} | {self.target} | {holds} |"


def ratio(
    measure: str, seconds: float, against: Sequence[float], most: float, of: str = " baseline"
) -> Result:
    """Gives both times, since a ratio alone hides which of them moved."""
    base = median(against)
    measured = f"{seconds / base:.2f} × ({1000 * seconds:.2f} ms / {1000 * base:.2f} ms)"
    return Result(measure, measured, f"≤ {most} ×{of}", seconds / base <= most)


def machine() -> str:
    return (
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
        f"Python {platform.python_version()}, Django {django.get_version()}, "
        f"SQLite {sqlite3.sqlite_version}."
    )
