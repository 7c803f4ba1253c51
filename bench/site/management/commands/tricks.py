"""Times each trick for speed beside what plain Django would do in its place."""

from collections.abc import Callable, Iterator
from statistics import median
from time import perf_counter
from typing import Any

from django.conf import settings
from django.test import Client
from msgspec import json

from bench.site import seeding
from bench.table import Plan, Seat
from campaigns import log
from campaigns.models import Campaign
from encounters.fights import fights
from rules.fight.commands import Attack
from searchers.management.base import DatabaseCommand
from web import speed

_RUNS = 200
_Job = Callable[[], object]


def _seconds(*jobs: _Job) -> list[float]:
    def timed(job: _Job) -> float:
        began = perf_counter()
        job()
        return perf_counter() - began

    return [median(runs) for runs in zip(*([*map(timed, jobs)] for _ in range(_RUNS)), strict=True)]


def _loading(seat: Seat, path: str = "") -> _Job:
    client = Client(headers={"HX-Request": "true", "Host": "localhost"})
    client.cookies[settings.SESSION_COOKIE_NAME] = seat.session
    assert client.get(path or seat.page).status_code == 200
    return lambda: client.get(path or seat.page)


def _forgetting(cached: Any, load: _Job) -> _Job:
    def afresh() -> object:
        cached.cache_clear()
        return load()

    return afresh


def _measured() -> Iterator[tuple[str, float, float]]:
    fighting = seeding.table(Plan())
    campaign = Campaign.objects.latest("pk")
    exploring = seeding.table(Plan(monsters=0, rooms=30))
    fight = campaign.fights.get()
    for _ in range(30):
        fights.play(fight, Attack())
        log.write(campaign, "A line.")
    pages = {
        "sheet": _loading(fighting.players[0]),
        "board": _loading(fighting.gm),
        "Adventure page": _loading(exploring.gm, f"{exploring.path}adventure/"),
    }
    pairs: dict[tuple[str, str], tuple[_Job, _Job]] = {
        ("`show`", "board"): (pages["board"], _forgetting(speed.show, pages["board"])),
        ("`show`", "sheet"): (pages["sheet"], _forgetting(speed.show, pages["sheet"])),
    }
    for (words, page), (trick, plain) in pairs.items():
        quick, slow, whole = _seconds(trick, plain, pages[page])
        yield f"{words}, on the {page}", slow - quick, whole


class Command(DatabaseCommand):
    help = "Print what each trick saves and what its page takes, in seconds, as JSON."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(json.encode(list(_measured())).decode())
