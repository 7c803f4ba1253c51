"""What each trick for speed saves against plain Django, as a share of its page."""

import subprocess
from collections.abc import Iterator

from msgspec import json

from bench.report import Result
from bench.server import MANAGE, serving

_LEAST = 1 / 20


def measure() -> Iterator[Result]:
    with serving() as server:
        printed = subprocess.check_output([*MANAGE, "tricks"], env=server.env)
    for words, saved, page in json.decode(printed, type=list[tuple[str, float, float]]):
        measured = f"{saved / page:.0%} ({1000 * saved:.2f} ms of {1000 * page:.2f} ms)"
        yield Result(f"saved by {words}", measured, f"≥ {_LEAST:.0%}", saved / page >= _LEAST)
