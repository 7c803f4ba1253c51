"""Each worker remembers campaigns by itself, so a write through one must show through the other."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from bench.client import Client, Unexpected
from bench.report import Result
from bench.server import Server, serving
from bench.table import Plan, Seat

WRITES = 200
_AT_ONCE, _TRIES = 8, 200


def _worker_of(client: Client) -> str:
    return client.get("/worker/").text


def _on_each_worker(server: Server, seat: Seat) -> dict[str, Client]:
    """A connection stays with the worker that accepted it."""
    found: dict[str, Client] = {}
    with ThreadPoolExecutor(_AT_ONCE) as threads:
        for _ in range(_TRIES):
            clients = [Client(server, seat) for _ in range(_AT_ONCE)]
            found |= zip(threads.map(_worker_of, clients), clients, strict=True)
            if len(found) == 2:
                return found
    raise Unexpected("One worker took every connection.")


def measure() -> Iterator[Result]:
    with serving(workers=2) as server:
        [table] = server.seed(Plan(monsters=0))
        [player, *_] = table.players
        phones = _on_each_worker(server, player)
        (writer, reader), stale = phones.values(), 0
        for number in range(WRITES):
            reader.refresh(player.page)
            writer.post(f"{table.path}dice/", dice=f"1d6 omen-{number}-end")
            stale += f"omen-{number}-end" not in reader.refresh(player.page).text
            writer, reader = reader, writer
        if any(_worker_of(phone) != worker for worker, phone in phones.items()):
            raise Unexpected("A connection changed its worker.")
    words = "a sheet from one worker, just after a write through the other"
    yield Result(words, f"{stale} stale in {WRITES}", "none stale", not stale)
