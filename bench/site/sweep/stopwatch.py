"""Times each request that passes through it, and a baseline after it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import mean, median
from time import perf_counter

import httpx

from bench.client import IDLE_SECONDS, Client


class Stopwatch(httpx.BaseTransport):
    """It sends by the benchmark's own client, since httpx's time would pad every figure."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self.lap: list[float] = []
        self.met: Counter[tuple[str, str]] = Counter()
        # By scene, words and which time it is in that scene: seconds, and the baseline's.
        self.times: dict[tuple[str, str, int], list[tuple[float, float]]] = defaultdict(list)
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
        self.times[key].append((mean(self.lap), self.client.baseline()))

    def figures(self, passes: int) -> tuple[float, dict[str, float]]:
        """The baseline's best pass, and each request's at its dearest place in the scenes."""
        found: dict[str, float] = defaultdict(float)
        baselines = []
        for (_, words, _), times in self.times.items():
            # Dice decide how often some are sent.
            if len(times) == passes:
                seconds, baseline = map(min, zip(*times, strict=True))
                found[words] = max(found[words], seconds)
                baselines.append(baseline)
        return median(baselines), found
