"""Seeds a campaign on a running server, and times everything on it several times over."""

import sqlite3
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import count
from typing import Any

from django.db import connection
from django.db.models import F, Value
from django.db.models.functions import Concat
from msgspec import json

from bench.client import Client
from bench.rows.sweep import Swept, in_play, name_in
from bench.server import Server
from bench.site import seeding
from bench.site.sweep import pages
from bench.site.sweep.actions import TimedEvening
from bench.site.sweep.stopwatch import Stopwatch
from bench.table import Plan
from campaigns.models import Campaign, User
from searchers.management.base import DatabaseCommand
from tests import subjects
from tests.searchers.access import expected

_PASSES = 5


@contextmanager
def snapshot() -> Iterator[Callable[[], None]]:
    """Gives what puts the database back as it is now."""
    restores = count(1)

    def restore() -> None:
        kept.backup(connection.connection)
        # The server remembers some things by revision.
        Campaign.objects.update(revision=F("revision") + 100_000 * next(restores))

    with closing(sqlite3.connect(":memory:")) as kept:
        connection.connection.backup(kept)
        yield restore


def _measured(server: Server, plan: Plan) -> Swept:
    table = seeding.table(plan)
    campaign = Campaign.objects.get()
    # The plays need the names for characters of their own, and a GM who may make campaigns.
    campaign.characters.update(name=Concat("name", Value(" II")))
    Campaign.objects.update(name="Keep")
    User.objects.filter(is_superuser=True).update(runs_campaigns=True)
    watch = Stopwatch(Client(server, table.gm))
    with snapshot() as restore:
        for _ in range(_PASSES):
            for subject, play in subjects.defining("play").items():
                watch.begin(subject)
                play(TimedEvening(watch, campaign.pk))
                restore()
    names = list(expected.stated())
    for scene, fill in pages.scenes(Campaign.objects.get()):
        for _ in range(_PASSES):
            watch.begin(scene)
            pages.visit(watch, table, fill, names)
        names = [name for name in names if in_play(name)]
    baseline, ratios = watch.figures(_PASSES)
    untimed = sorted(expected.stated().keys() - set(map(name_in, ratios)))
    return Swept(User.objects.get(is_superuser=True).username, baseline, ratios, untimed)


class Command(DatabaseCommand):
    help = "Print each request's ratio to the baseline, as JSON."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("port", type=int)
        parser.add_argument("plan")

    def handle(self, *args: Any, port: int, plan: str, **options: Any) -> None:
        figures = _measured(Server(0, port, {}, []), json.decode(plan, type=Plan))
        self.stdout.write(json.encode(figures).decode())
