"""Times each page with a trick for speed, and with plain Django in its place."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from functools import partial
from statistics import median
from time import process_time
from typing import Any
from unittest.mock import patch

from django.conf import settings
from django.test import Client
from msgspec import json

from bench.site import seeding
from bench.table import Plan, Seat
from campaigns.accounts import sessions
from encounters.models import Fight
from searchers.management.base import DatabaseCommand
from table.screens import memory
from web import speed

_RUNS = 200
_Job = Callable[[], float]
_Without = Callable[[], AbstractContextManager[object]]


def _request(seat: Seat, path: str, fields: Callable[[], Any] | None = None) -> _Job:
    """A job gives its processor time. With `fields` it posts them."""
    client = Client(headers={"HX-Request": "true", "Host": "localhost"})
    client.cookies[settings.SESSION_COOKIE_NAME] = seat.session

    def timed() -> float:
        send = partial(client.post, path, fields()) if fields else partial(client.get, path)
        began = process_time()
        assert send().status_code == 200
        return process_time() - began

    return timed


@contextmanager
def _forgetting(forget: Callable[[], None]) -> Iterator[None]:
    forget()
    yield


def _forget_addresses() -> None:
    speed.form_tag.cache_clear()
    speed.url.cache_clear()


@contextmanager
def _building_every_query() -> Iterator[None]:
    def rows(self: Any, *keys: int | str) -> list[Any]:
        return list(self.query(*keys))

    def update(self: Any, *keys: int | str) -> None:
        self.query(*keys).update(**self.values)

    def write(row: Any, names: tuple[str, ...]) -> None:
        row.save(update_fields=names or None, force_insert=not names)

    with ExitStack() as stack:
        stack.enter_context(patch.object(speed.built_once, "__call__", rows))
        stack.enter_context(patch.object(speed.update_built_once, "__call__", update))
        stack.enter_context(patch.object(speed, "_write", write))
        yield


def _saved(job: _Job, without: _Without) -> tuple[float, float]:
    def timed(setting: _Without) -> float:
        with setting():
            return job()

    runs = [(timed(nullcontext), timed(without)) for _ in range(_RUNS)]
    quick, slow = map(median, zip(*runs, strict=True))
    return slow - quick, quick


def _measured() -> Iterator[tuple[str, float, float]]:
    table = seeding.table(Plan())
    fight = Fight.objects.filter(pk=Fight.objects.latest("pk").pk).values("revision")
    pages = {
        "a sheet": _request(table.players[0], table.players[0].page),
        "an attack": _request(table.gm, f"{table.fight}turn/", fight.get),
        "the dialog for an item": _request(table.gm, f"{table.players[0].page}pack/"),
    }
    tricks: list[tuple[str, str, _Without]] = [
        ("the remembered reading", "a sheet", partial(_forgetting, memory.forget)),
        ("`show`", "a sheet", partial(_forgetting, speed.show.cache_clear)),
        ("`show`", "an attack", partial(_forgetting, speed.show.cache_clear)),
        ("`built_once`", "a sheet", _building_every_query),
        ("`built_once`, `save` and `create`", "an attack", _building_every_query),
        ("`form_tag` and `url`", "a sheet", partial(_forgetting, _forget_addresses)),
        (
            "`FormRenderer`",
            "the dialog for an item",
            partial(_forgetting, speed.drawn_widgets.cache_clear),
        ),
        ("`user_of`", "a sheet", lambda: patch.object(sessions, "user_of", lambda r: r.user)),
    ]
    for trick, page, without in tricks:
        yield f"{trick}, on {page}", *_saved(pages[page], without)


class Command(DatabaseCommand):
    help = "Print what each trick saves and what its page takes, in seconds, as JSON."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(json.encode(list(_measured())).decode())
