"""One table attacks without a pause while another does something long."""

from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import median

from bench import printing
from bench.client import Client, Gm
from bench.report import Result, ratio
from bench.rows.growth import YEARS
from bench.server import Server, serving
from bench.table import Plan, Table

_WARM_UP, _USUAL, _RUNS = 50, 100, 3
_ROSTER_ROWS, _MODULE_ROOMS = 1_000, 300
_IMPORT = "/admin/encounters/monster/import/"
# What the process that does the long things remembers from one to the next.
_kept: dict[str, str] = {}


def _download(gm: Client, table: Table, run: int) -> None:
    _kept["file"] = gm.get(f"{table.path}campaign.json").text


def _load(gm: Client, table: Table, run: int) -> None:
    loaded = gm.upload("/campaigns/load/", "Keep.json", _kept["file"].encode())
    _kept[f"copy {run}"] = loaded.headers["HX-Redirect"]


def _delete(gm: Client, table: Table, run: int) -> None:
    gm.post(f"{_kept[f'copy {run}']}delete/", name="The Sunken Keep")


def _import(gm: Client, table: Table, run: int) -> None:
    rows = (f"Beast {run}-{number},6,2,1,1d6\n" for number in range(_ROSTER_ROWS))
    data = f"Name,AC,HD,Attacks,Damage\n{''.join(rows)}".encode()
    agreed = gm.upload(_IMPORT, "beasts.csv", data).find(r'name="agreed" value="([^"]*)"')
    assert gm.upload(_IMPORT, "beasts.csv", data, agreed=agreed).headers["HX-Redirect"]


def _read(gm: Client, table: Table, run: int) -> None:
    pdf = printing.book(printing.module(_MODULE_ROOMS), "A module")
    review = gm.upload(f"{table.path}adventure/add/", "module.pdf", pdf).headers["HX-Redirect"]
    gm.get(review).find(f"{_MODULE_ROOMS} rooms")
    gm.post(review, title="A module", sections="1")


_Job = Callable[[Client, Table, int], None]
_JOBS: dict[str, tuple[_Job, int]] = {
    "a three-year campaign's download": (_download, 5),
    "its load": (_load, 15),
    "its deletion": (_delete, 15),
    f"an import of {_ROSTER_ROWS:,} monsters": (_import, 15),
    f"the reading and saving of a module of {_MODULE_ROOMS} rooms": (_read, 15),
}


def _do(job: _Job, server: Server, table: Table, run: int) -> None:
    job(Client(server, table.gm), table, run)


def measure() -> Iterator[Result]:
    # In a process of its own, since unpacking a large answer here would be timed as the server's.
    with serving() as server, ProcessPoolExecutor(1, get_context("spawn")) as other:
        busy, *quiet = server.seed(YEARS, *[Plan()] * len(_JOBS))
        other.submit(_do, _download, server, busy, 0).result()
        for table, (words, (job, most)) in zip(quiet, _JOBS.items(), strict=True):
            gm, worst = Gm(server, table), []
            usual = [gm.attack().seconds for _ in range(_WARM_UP + _USUAL)][_WARM_UP:]
            for run in range(_RUNS):
                long, times = other.submit(_do, job, server, busy, run), [gm.attack().seconds]
                while not long.done():
                    times.append(gm.attack().seconds)
                long.result()
                worst.append(max(times))
            words = f"another table's worst attack during {words}"
            yield ratio(words, median(worst), usual, most, " its usual")
