"""How far a long request has come, for `static/uploads.js` to ask while it waits.

It is kept in files, since the question may reach another process.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from functools import wraps
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.cache.backends.filebased import FileBasedCache
from django.http import HttpRequest, HttpResponse, JsonResponse

from rules.errors import Illegal

_View = Callable[..., HttpResponse]

# The page makes up a name for its request, and asks by that name.
HEADER = "Searchers-Progress"
# With this too, it asks for that request to be stopped.
CANCEL = "Searchers-Cancel"
_SAVE_SECONDS = 0.25


class _Job:
    def __init__(self, name: str) -> None:
        self.store = FileBasedCache(str(Path(settings.DATA) / "progress"), {})
        self.name, self.label = name, ""
        self.cancel_name = f"{name}-cancelled"
        self.done = self.total = 0
        self.saved_at = 0.0

    def save(self) -> None:
        self.saved_at = time.monotonic()
        # The work matters more than the news of it.
        with suppress(OSError):
            self.store.set(self.name, {"label": self.label, "done": self.done, "total": self.total})


_job: ContextVar[_Job | None] = ContextVar("job", default=None)


def stage(label: str, total: int = 0) -> None:
    """Begins a part of the work, which has `total` steps if that is known."""
    if job := _job.get():
        job.label, job.done, job.total = label, 0, total
        job.save()


def advance(steps: int = 1) -> None:
    if job := _job.get():
        job.done = min(job.done + steps, job.total)
        if time.monotonic() > job.saved_at + _SAVE_SECONDS:
            job.save()


def reach(label: str, done: int, total: int) -> None:
    """For work that keeps its own count."""
    if (job := _job.get()) and (label, done, total) != (job.label, job.done, job.total):
        job.label, job.done, job.total = label, done, total
        job.save()


def stop_if_cancelled() -> None:
    if (job := _job.get()) and job.store.has_key(job.cancel_name):
        raise Illegal("Cancelled. Nothing was kept.")


def reported(view: _View) -> _View:
    """Records the progress of a POST, and answers with it to a GET that has the same header."""

    @wraps(view)
    def wrapped(request: HttpRequest, **route: Any) -> HttpResponse:
        name = request.headers.get(HEADER, "")
        if not (name.isascii() and name.isalnum() and len(name) < 100):
            return view(request, **route)
        job = _Job(name)
        if request.method != "POST":
            if CANCEL in request.headers and job.store.has_key(name):
                job.store.set(job.cancel_name, True)
            return JsonResponse(job.store.get(name, {}), headers={"Cache-Control": "no-store"})
        job.save()
        token = _job.set(job)
        try:
            return view(request, **route)
        finally:
            _job.reset(token)
            with suppress(OSError):
                job.store.delete_many([name, job.cancel_name])

    return wrapped
