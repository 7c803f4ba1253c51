"""Forecasts, played in another process so that they never hold up an attack."""

import hashlib
import logging
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import CancelledError, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from ctypes import c_bool
from dataclasses import dataclass
from multiprocessing import get_context
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from campaigns.models import Campaign
from characters.spells import spell_list
from encounters.fights import fighters
from encounters.forecasts import odds_worker
from rules.errors import Refusal
from rules.fight import aftermath, state
from rules.fight.commands import Join
from rules.forecast import Forecast
from rules.monsters.stats import Group
from rules.rulesets import Ruleset
from web import pacing

KEPT = 256
# A request waits this long for an answer, then frees its thread; the page asks again.
PATIENCE_SECONDS = 0.25
# More would leave a busy server no threads for attacks.
WAITING_REQUESTS = 2
CHART_ROUNDS = 12
BAR_HEIGHT = 36
_ROUGH_KEPT = 20_000
_WATCHED_SECONDS = 20
_UNPLAYED = -1.0

K = TypeVar("K")
_logger = logging.getLogger(__name__)


class Busy(Exception):
    """The forecast is in the queue, but too many requests are waiting already."""


def _key(*inputs: Any) -> bytes:
    return hashlib.sha256(msgspec.json.encode(inputs)).digest()


class Forecaster:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.waiting = threading.Semaphore(WAITING_REQUESTS)
        self.pool: ProcessPoolExecutor | None = None
        self.closing = c_bool()
        self.jobs: OrderedDict[bytes, Future[Forecast]] = OrderedDict()
        self.latest: dict[object, Future[Forecast]] = {}

    def ask(self, asker: object, play: Callable[..., Forecast], *inputs: Any) -> Forecast | None:
        """None while it is still being played. The inputs are the key, and the seed as well."""
        with self.lock:
            job = self.job(_key(*inputs), play, inputs)
            outdated = self.latest.pop(asker, None)
            if outdated and outdated is not job:
                outdated.cancel()
            if not job.done():
                self.latest[asker] = job
        return self._answer(job)

    def _answer(self, job: Future[Forecast]) -> Forecast | None:
        if not job.done():
            self.wait_for(job)
        return job.result() if job.done() and not _lost(job) else None

    def wait_for(self, job: Future[Forecast]) -> None:
        if not self.waiting.acquire(blocking=False):
            raise Busy
        try:
            pacing.step_aside()
            wait([job], PATIENCE_SECONDS)
        finally:
            self.waiting.release()

    def job(self, key: bytes, play: Callable[..., Forecast], inputs: Any) -> Future[Forecast]:
        if key not in self.jobs or _lost(self.jobs[key]):
            self.jobs[key] = self.submit(play, *inputs, int.from_bytes(key[:8]))
        self.jobs.move_to_end(key)
        if len(self.jobs) > KEPT:
            self.jobs.popitem(last=False)
        return self.jobs[key]

    def submit(self, play: Callable[..., Forecast], *inputs: Any) -> Future[Forecast]:
        """With the lock held. A worker that has died is replaced."""
        if self.pool:
            with suppress(BrokenProcessPool):
                return self.pool.submit(play, *inputs)
        spawning = get_context("spawn")
        self.closing = spawning.RawValue(c_bool)
        self.pool = ProcessPoolExecutor(1, spawning, odds_worker.begin, (self.closing,))
        return self.pool.submit(play, *inputs)

    def close(self) -> None:
        _background.drop_all()
        with self.lock:
            pool, self.pool = self.pool, None
            # On a busy machine the worker would take minutes to finish. Killing it is no way out:
            # before Python 3.12 that can hang its pool.
            self.closing.value = True
        if pool:
            pool.shutdown(cancel_futures=True)


def _lost(job: Future[Forecast]) -> bool:
    """Through no fault of its own, so that asking again plays it again."""
    if job.cancelled():
        return True
    return job.done() and isinstance(job.exception(), BrokenProcessPool | CancelledError)


class _Background:
    """Feeds the worker one small forecast at a time, so that any other waits for one at most."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.feeding = False
        # For each campaign, when it last asked and what it still wants.
        self.wanted: dict[int, tuple[float, dict[bytes, tuple[Ruleset, Join]]]] = {}
        # None where there is no figure worth showing.
        self.known: OrderedDict[bytes, float | None] = OrderedDict()

    def want(self, campaign_id: int, lineups: dict[bytes, tuple[Ruleset, Join]]) -> None:
        with self.lock:
            self.wanted[campaign_id] = time.monotonic(), lineups
            if not self.feeding:
                self.feeding = True
                threading.Thread(target=self.feed, name="odds", daemon=True).start()

    def drop_all(self) -> None:
        with self.lock:
            self.wanted.clear()

    def next(self) -> tuple[bytes, Ruleset, Join] | None:
        """Campaigns take turns, and one whose page has stopped asking is dropped."""
        with self.lock:
            for campaign_id in list(self.wanted):
                asked, lineups = self.wanted.pop(campaign_id)
                if lineups and time.monotonic() - asked < _WATCHED_SECONDS:
                    self.wanted[campaign_id] = asked, lineups
                    key = next(iter(lineups))
                    return key, *lineups.pop(key)
            self.feeding = False
            return None

    def feed(self) -> None:
        while wanted := self.next():
            key, ruleset, joiners = wanted
            if key in self.known:
                continue
            try:
                with forecaster.lock:
                    seed = int.from_bytes(key[:8])
                    job = forecaster.submit(odds_worker.roughly, _rules(ruleset), joiners, seed)
                played = job.result()
                self.known[key] = played.win if is_telling(played) else None
            except (BrokenProcessPool, CancelledError):
                continue
            except Exception as error:
                self.known[key] = None
                if not isinstance(error, Refusal):
                    _logger.exception("A forecast failed.")
            if len(self.known) > _ROUGH_KEPT:
                self.known.popitem(last=False)


forecaster = Forecaster()
_background = _Background()


def _rules(ruleset: Ruleset) -> odds_worker.Rules:
    return ruleset.key, ruleset.switches, ruleset.kit


def is_telling(played: Forecast) -> bool:
    return not (played.too_big or played.main_threat_ignored)


def of_encounter(
    asker: object, ruleset: Ruleset, joiners: Join, surprised: tuple[state.Side, ...] = ()
) -> Forecast | None:
    return forecaster.ask(asker, odds_worker.of_lineup, _rules(ruleset), joiners, surprised)


def of_fight(asker: object, now: state.Fight) -> Forecast | None:
    return forecaster.ask(asker, odds_worker.of_fight, now)


def in_background(
    campaign: Campaign, lineups: Mapping[K, Sequence[Group]]
) -> dict[K, float | None]:
    """The share of fights that the party wins against each, played in the order given.

    It never waits: a lineup still to be played has None. One with no telling figure is left out.
    """
    ruleset, party = campaign.ruleset, fighters.available(campaign, ()).command(campaign)
    party = replace(party, spells=spell_list.whole_list(campaign))
    of_party = _key(_rules(ruleset), party).hex()
    shares: dict[K, float | None] = {}
    wanted = {}
    for name, lineup in lineups.items():
        groups = aftermath.as_met_again(lineup, campaign.clock)
        key = _key(of_party, groups)
        share = _background.known.get(key, _UNPLAYED)
        if share == _UNPLAYED:
            shares[name] = None
            wanted[key] = ruleset, replace(party, groups=(*party.groups, *groups))
        elif share is not None:
            shares[name] = share
    if wanted:
        _background.want(campaign.pk, wanted)
    return shares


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
