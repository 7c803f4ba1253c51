"""Long work lets short requests go first, since a process runs one thread's Python at a time."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

from django.db import connection

T = TypeVar("T")

# Long work runs this long between two looks, and on a busy server then waits this long at most.
_TURN_SECONDS = 0.002
_LONGEST_WAIT = 0.015
_NAP_SECONDS = 0.0002
# A write that finds SQLite locked sleeps up to 25 ms between its first tries.
_LONGEST_WAIT_AFTER_A_WRITE = 0.05

_hurried: set[object] = set()
_request: ContextVar[object] = ContextVar("request", default=None)
_thread = threading.local()


@contextmanager
def serving() -> Iterator[None]:
    """A request counts as short until it gives way or steps aside."""
    request = object()
    token = _request.set(request)
    _hurried.add(request)
    try:
        yield
    finally:
        _hurried.discard(request)
        _request.reset(token)


def step_aside() -> None:
    """Nothing need wait for this request any longer."""
    _hurried.discard(_request.get())


def give_way() -> None:
    """Cheap enough for every turn of a loop. It never waits with a transaction open."""
    now = time.monotonic()
    if now < getattr(_thread, "turn_ends", 0) or connection.in_atomic_block:
        return
    step_aside()
    # Even with nobody waiting, the event loop needs a moment to take a new request in.
    time.sleep(_NAP_SECONDS)
    while _hurried and time.monotonic() < now + _LONGEST_WAIT:
        time.sleep(5 * _NAP_SECONDS)
    _thread.turn_ends = time.monotonic() + _TURN_SECONDS


def let_through() -> None:
    """Between two writes of a long job, waits for the requests that the first held up."""
    step_aside()
    held_up, until = set(_hurried), time.monotonic() + _LONGEST_WAIT_AFTER_A_WRITE
    while held_up & _hurried and time.monotonic() < until:
        time.sleep(5 * _NAP_SECONDS)


def paced(rows: Any) -> Iterator[Any]:
    """A queryset's rows, giving way between them."""
    for row in rows.iterator(20):
        yield row
        give_way()


class Paced(list[T]):
    """A long list that gives way between its items, even to a template's loop."""

    def __iter__(self) -> Iterator[T]:
        for item in super().__iter__():
            give_way()
            yield item
