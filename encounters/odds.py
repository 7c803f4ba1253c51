"""Forecasts, played in another process so that they never hold up an attack."""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from multiprocessing import get_context
from typing import Any

import msgspec

from encounters import odds_worker
from rules import forecast
from rules.fight import state
from rules.fight.commands import Join
from rules.forecast import Forecast
from rules.rulesets import Ruleset

KEPT = 256
# A request waits this long for an answer, then frees its thread; the page asks again.
PATIENCE_SECONDS = 0.25
# More would leave a busy server no threads for attacks.
WAITING_REQUESTS = 2
CHART_ROUNDS = 12
BAR_HEIGHT = 36


class Busy(Exception):
    """The forecast is in the queue, but too many requests are waiting already."""


class Forecaster:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.waiting = threading.Semaphore(WAITING_REQUESTS)
        self.pool: ProcessPoolExecutor | None = None
        self.jobs: OrderedDict[bytes, Future[Forecast]] = OrderedDict()
        self.latest: dict[object, Future[Forecast]] = {}

    def ask(self, asker: object, play: Callable[..., Forecast], *inputs: Any) -> Forecast | None:
        """None while it is still being played. The inputs are the key, and the seed as well."""
        key = hashlib.sha256(msgspec.json.encode(inputs)).digest()
        try:
            with self.lock:
                job = self.job(key, play, inputs)
                outdated = self.latest.pop(asker, None)
                if outdated and outdated is not job:
                    outdated.cancel()
                if not job.done():
                    self.latest[asker] = job
            if not job.done():
                self.wait_for(job)
            return job.result() if job.done() and not job.cancelled() else None
        except BrokenProcessPool:
            with self.lock:
                self.pool = None
                self.jobs.clear()
            raise

    def wait_for(self, job: Future[Forecast]) -> None:
        if not self.waiting.acquire(blocking=False):
            raise Busy
        try:
            wait([job], PATIENCE_SECONDS)
        finally:
            self.waiting.release()

    def job(self, key: bytes, play: Callable[..., Forecast], inputs: Any) -> Future[Forecast]:
        if self.pool is None:
            self.pool = ProcessPoolExecutor(1, get_context("spawn"), odds_worker.begin)
        if key not in self.jobs or self.jobs[key].cancelled():
            self.jobs[key] = self.pool.submit(play, *inputs, int.from_bytes(key[:8]))
        self.jobs.move_to_end(key)
        if len(self.jobs) > KEPT:
            self.jobs.popitem(last=False)
        return self.jobs[key]

    def close(self) -> None:
        with self.lock:
            pool, self.pool = self.pool, None
        if pool:
            pool.shutdown(cancel_futures=True)


forecaster = Forecaster()


def of_encounter(asker: object, ruleset: Ruleset, joiners: Join) -> Forecast | None:
    return forecaster.ask(asker, odds_worker.of_encounter, ruleset.key, ruleset.switches, joiners)


def of_fight(asker: object, now: state.Fight) -> Forecast | None:
    return forecaster.ask(asker, forecast.of_fight, now)


@dataclass(frozen=True)
class Bar:
    label: str
    share: float
    x: int
    height: int

    @property
    def y(self) -> int:
        return BAR_HEIGHT - self.height


def bars(played: Forecast) -> list[Bar]:
    """How many fights took 1, 2, 3… rounds; the last bar takes in all the longer ones."""
    counts = [played.rounds.get(rounds, 0) for rounds in range(1, CHART_ROUNDS)]
    counts.append(played.fights - sum(counts))
    return [
        Bar(
            f"{at + 1}{'+' if at + 1 == CHART_ROUNDS else ''}",
            count / played.fights,
            x=at * 20,
            height=-(-BAR_HEIGHT * count // max(counts)),
        )
        for at, count in enumerate(counts)
    ]
