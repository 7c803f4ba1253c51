"""Many tables in mid-fight. Each GM attacks, and every screen does as it would."""

import random
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import islice
from statistics import quantiles
from time import monotonic, perf_counter, sleep

import psutil

from bench.client import Client, Gm
from bench.phones import FAILURES, Phone
from bench.report import Result, ratio
from bench.server import Server, postgresql, serving
from bench.table import Plan, Table

TABLES, ACTIONS, EVERY_SECONDS = 50, 6, 10
BASELINES = 500
MOST_MB = 200
# As the board's template has it.
ODDS_LATER_SECONDS = 3
_STAGE = r'data-stage="([^"]*)"'


class Game:
    """One table's GM and phones, and what they have measured."""

    def __init__(self, server: Server, table: Table, screens: ExitStack) -> None:
        self.gm = Gm(server, table)
        # So that the tables' rounds do not all end together, or none within the run.
        for _ in range(random.Random(table.path).randrange(26)):
            self.gm.attack()
        self.phones = [
            screens.enter_context(Phone(server, table, player)) for player in table.players
        ]
        self.attacks: list[float] = []
        # When the attack that made each revision was sent.
        self.sent_at: dict[int, float] = {}
        self.errors: list[Exception] = []

    def play(self, first: float) -> None:
        """The board asks for the odds again when the round changes or someone falls."""
        for action in range(ACTIONS):
            due = first + action * EVERY_SECONDS
            sleep(max(0, due - monotonic()))
            try:
                stage = self.gm.board.find(_STAGE)
                self.sent_at[self.gm.board.revision + 1] = perf_counter()
                self.attacks.append(self.gm.attack().seconds)
                if self.gm.board.find(_STAGE) != stage:
                    self.ask_for_odds(until=due + EVERY_SECONDS - 1)
            except FAILURES as error:
                self.errors.append(error)

    def ask_for_odds(self, until: float) -> None:
        path = f"{self.gm.table.fight}forecast/"
        while monotonic() < until and (answer := self.gm.refresh(path)).status == 204:
            if "later" in answer.headers["HX-Trigger"]:
                sleep(max(0, min(ODDS_LATER_SECONDS, until - monotonic())))

    def times(self) -> list[float]:
        """News is no request, so it is timed from the sending of its attack."""
        times = list(self.attacks)
        for phone in self.phones:
            times += phone.refreshes
            times += [at - self.sent_at[revision] for revision, at in phone.news_at.items()]
        return times

    def failures(self) -> list[object]:
        revision = self.gm.board.revision
        behind = ["A phone is behind." for phone in self.phones if phone.revision != revision]
        return [*self.errors, *behind, *(error for phone in self.phones for error in phone.errors)]


def start_every_thread(server: Server, game: Game) -> None:
    """The server starts its fixed set of threads only as it needs them."""
    game.ask_for_odds(until=monotonic() + EVERY_SECONDS)
    clients = [Client(server, game.gm.seat) for _ in range(TABLES)]
    with ThreadPoolExecutor(len(clients)) as burst:
        list(burst.map(Client.baseline, clients))
        list(burst.map(lambda phone: phone.get(phone.seat.page), clients))


def measure() -> Iterator[Result]:
    with serving() as server:
        yield from _crowd(server, TABLES, 20)


def on_postgresql() -> Iterator[Result]:
    with postgresql() as database, serving(database, workers=2) as server:
        yield from islice(_crowd(server, 3 * TABLES, 25, " on PostgreSQL with two workers"), 2)


def _crowd(server: Server, count: int, most: int, where: str = "") -> Iterator[Result]:
    with ExitStack() as screens:
        tables, process = server.seed(*[Plan()] * count), psutil.Process(server.pid)
        games = [Game(server, tables[0], screens)]
        start_every_thread(server, games[0])
        few_threads = process.num_threads()
        # Before and after: under the load, the baseline would be slowed by it.
        baselines = [games[0].gm.baseline() for _ in range(BASELINES)]
        games += [Game(server, table, screens) for table in tables[1:]]
        moment, threads, memory = random.Random(TABLES).uniform, 0, 0
        with ThreadPoolExecutor(count) as gms:
            plays = [
                gms.submit(game.play, monotonic() + moment(0, EVERY_SECONDS)) for game in games
            ]
            while not all(play.done() for play in plays):
                sleep(1)
                threads = max(threads, process.num_threads())
                memory = max(memory, *(p.memory_info().rss for p in (process, *process.children())))
        for play in plays:
            play.result()
        failures = [failure for game in games for failure in game.failures()]
        times = [seconds for game in games for seconds in game.times()]
        baselines += [games[0].gm.baseline() for _ in range(BASELINES)]
    for failure in set(map(repr, failures)):
        print(failure, file=sys.stderr)

    streams = len(games[0].phones)
    yield Result(
        f"{count} tables × {streams} phones{where}, an action per table every {EVERY_SECONDS} s",
        f"{len(failures)} errors in {len(times):,} attacks and redraws",
        "no errors",
        not failures,
    )
    yield ratio("the same, p95", quantiles(times, n=20)[-1], baselines, most)
    yield Result(
        "the same, largest process",
        f"{memory / 1e6:.0f} MB",
        f"≤ {MOST_MB} MB",
        memory <= MOST_MB * 1e6,
    )
    yield Result(
        "the same, threads",
        f"{threads} with {streams * count} streams; {few_threads} with {streams}",
        "do not grow with streams",
        threads <= few_threads,
    )
