"""Runs a job in a process of its own, so that no file can stall or crash the server."""

import logging
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from threading import BoundedSemaphore, Lock
from typing import TypeVar

from msgspec import msgpack

from readers.pdf import jobs, limits
from rules.errors import Illegal, Malformed

T = TypeVar("T")
# It is told, again and again, how many scanned pages are done and how many there are, which is 0
# until that is known. If it raises, the work is stopped.
Watcher = Callable[[int, int], None]

_WAIT_SECONDS, _LOOK_SECONDS, _NICENESS = 2, 0.25, 5
FEWER_PAGES = "Print the pages that you need to a new PDF, or paste their text."
_places = BoundedSemaphore(limits.FILES_AT_ONCE)
_log = logging.getLogger(__name__)


class _Child:
    """It loads the reader, and then waits for one job."""

    def __init__(self) -> None:
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._began = time.monotonic()
        arguments = str(limits.MEMORY_BYTES), str(limits.SECONDS), self._folder.name
        self.process = subprocess.Popen(
            # -P and the path: it imports what this process does, whatever is in the current folder.
            [sys.executable, "-P", "-m", "readers.pdf.worker", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            # Where processors are few, attacks go first.
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )
        if sys.platform != "win32":
            with suppress(ProcessLookupError):
                os.setpriority(os.PRIO_PROCESS, self.process.pid, _NICENESS)

    @property
    def is_waiting(self) -> bool:
        fresh = time.monotonic() < self._began + jobs.WAITS_SECONDS - limits.SECONDS
        return fresh and self.process.poll() is None

    def do(self, job: jobs.Job, watcher: Watcher | None) -> tuple[bytes, bytes]:
        """Its output and its complaints. Each scanned page that is done starts the clock afresh."""
        folder = Path(self._folder.name)
        (folder / jobs.FILE).write_bytes(msgpack.encode(job))
        progress, deadline = (0, 0), time.monotonic() + limits.SECONDS
        while (left := deadline - time.monotonic()) > 0:
            # This closes its input, which is its sign to begin.
            with suppress(subprocess.TimeoutExpired):
                return self.process.communicate(timeout=min(left, _LOOK_SECONDS))
            if (now := jobs.progress_in(folder)) > progress:
                progress, deadline = now, time.monotonic() + limits.SECONDS
            if watcher:
                watcher(*progress)
        raise subprocess.TimeoutExpired(self.process.args, limits.SECONDS)

    def close(self) -> None:
        with self._folder, self.process:
            # Asked first, so that it can stop its own children.
            self.process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(_WAIT_SECONDS)
            self.process.kill()


_spares: list[_Child] = []
_spares_lock = Lock()


def get_ready() -> None:
    """Starts the next job's process now, since loading the reader takes as long as many pages."""
    with _spares_lock, suppress(OSError):
        _spares.append(_spare_or_new())


def _spare_or_new() -> _Child:
    if _spares and not _spares[0].is_waiting:
        _spares.pop().close()
    return _spares.pop() if _spares else _Child()


def run(
    job: jobs.Job, result: type[T], advice: str = FEWER_PAGES, watcher: Watcher | None = None
) -> T:
    if not _places.acquire(timeout=_WAIT_SECONDS):
        raise Illegal("The server is reading other files. Try again in a moment.")
    try:
        with _spares_lock:
            child = _spare_or_new()
        with closing(child):
            said, complaint = child.do(job, watcher)
    except subprocess.TimeoutExpired as error:
        raise Malformed(f"That took over {limits.SECONDS} seconds to read. {advice}") from error
    finally:
        _places.release()
    if child.process.returncode == jobs.EXHAUSTED:
        raise Malformed(f"That needs too much memory to read. {advice}")
    if child.process.returncode:
        _log.warning("A file was not read: %s", complaint.decode(errors="replace")[-2000:])
        raise Malformed(f"That could not be read: it is damaged or too intricate. {advice}")
    answer = msgpack.decode(said, type=jobs.Answer)
    if answer.refusal:
        raise Malformed(answer.refusal)
    return msgpack.decode(answer.result, type=result)
