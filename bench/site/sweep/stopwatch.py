"""Times each request that passes through it, and a baseline after it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import mean, median
from time import perf_counter

import httpx

from bench.client import IDLE_SECONDS, Client

_NEAR = 5


class Stopwatch(httpx.BaseTransport):
    """It sends by the benchmark's own client, since httpx's time would pad every figure."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self.lap: list[float] = []
        self.met: Counter[tuple[str, str]] = Counter()
        # A request's scene, its words, and which time it is in that scene; and its seconds.
        self.times: list[tuple[tuple[str, str, int], float]] = []
        self.baselines: list[float] = []
        self.scene = ""

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        connection, path = self.client.connection, request.url.raw_path.decode()
        if perf_counter() - self.client.used > IDLE_SECONDS:
            connection.close()
        began = perf_counter()
        connection.request(request.method, path, request.read(), dict(request.headers))
        answer = connection.getresponse()
        content = answer.read()
        self.client.used = perf_counter()
        if answer.status < 400:
            self.lap.append(self.client.used - began)
        return httpx.Response(answer.status, headers=answer.getheaders(), content=content)

    def begin(self, scene: str) -> None:
        self.scene = scene
        self.met.clear()

    @contextmanager
    def timing(self, words: str) -> Iterator[None]:
        """The mean of the requests in the block. A refusal is not timed."""
        self.lap.clear()
        yield
        if not self.lap:
            return
        self.met[self.scene, words] += 1
        key = self.scene, words, self.met[self.scene, words]
        self.times.append((key, mean(self.lap)))
        self.baselines.append(self.client.baseline())

    def figures(self, passes: int) -> tuple[float, dict[str, float]]:
        """The baseline's seconds, and each request's median ratio to it in its dearest scene."""
        ratios = defaultdict(list)
        for at, (key, seconds) in enumerate(self.times):
            # The machine's speed drifts, so only the baselines around it count.
            ratios[key].append(seconds / median(self.baselines[max(0, at - _NEAR) : at + _NEAR]))
        found: dict[str, float] = defaultdict(float)
        for (_, words, _), each in ratios.items():
            # Dice decide how often some are sent.
            if len(each) == passes:
                found[words] = max(found[words], median(each))
        return median(self.baselines), found
