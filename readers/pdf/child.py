"""Runs a job in a process of its own, so that no file can stall or crash the server."""

import logging
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import BoundedSemaphore
from typing import TypeVar

from msgspec import msgpack

from readers.pdf import jobs, limits
from rules.errors import Illegal, Malformed

T = TypeVar("T")
# It is told, again and again, how many scanned pages are done and how many there are, which is 0
# until that is known. If it raises, the work is stopped.
Watcher = Callable[[int, int], None]

_WAIT_SECONDS, _LOOK_SECONDS = 2, 0.25
FEWER_PAGES = "Print the pages that you need to a new PDF, or paste their text."
_places = BoundedSemaphore(limits.FILES_AT_ONCE)
_log = logging.getLogger(__name__)


def run(
    job: jobs.Job, result: type[T], advice: str = FEWER_PAGES, watcher: Watcher | None = None
) -> T:
    if not _places.acquire(timeout=_WAIT_SECONDS):
        raise Illegal("The server is reading other files. Try again in a moment.")
    try:
        with (
            tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
            _start(job, folder) as process,
        ):
            try:
                said, complaint = _finish(process, Path(folder), watcher)
            except BaseException:
                _stop(process)
                raise
    except subprocess.TimeoutExpired as error:
        raise Malformed(f"That took over {limits.SECONDS} seconds to read. {advice}") from error
    finally:
        _places.release()
    if process.returncode == jobs.EXHAUSTED:
        raise Malformed(f"That needs too much memory to read. {advice}")
    if process.returncode:
        _log.warning("A file was not read: %s", complaint.decode(errors="replace")[-2000:])
        raise Malformed(f"That could not be read: it is damaged or too intricate. {advice}")
    answer = msgpack.decode(said, type=jobs.Answer)
    if answer.refusal:
        raise Malformed(answer.refusal)
    return msgpack.decode(answer.result, type=result)


def _start(job: jobs.Job, folder: str) -> "subprocess.Popen[bytes]":
    caps = str(limits.MEMORY_BYTES), str(limits.SECONDS)
    with tempfile.TemporaryFile() as question:
        question.write(msgpack.encode(job))
        question.seek(0)
        return subprocess.Popen(
            # -P and the path: it imports what this process does, whatever is in the current folder.
            [sys.executable, "-P", "-m", "readers.pdf.worker", *caps, folder],
            stdin=question,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            # So that its own children can be stopped with it. A new session would escape `nice`.
            process_group=None if sys.platform == "win32" else 0,
        )


def _finish(
    process: "subprocess.Popen[bytes]", folder: Path, watcher: Watcher | None
) -> tuple[bytes, bytes]:
    """Each scanned page that is done starts the clock afresh."""
    progress, deadline = (0, 0), time.monotonic() + limits.SECONDS
    while (left := deadline - time.monotonic()) > 0:
        with suppress(subprocess.TimeoutExpired):
            return process.communicate(timeout=min(left, _LOOK_SECONDS))
        if (now := jobs.progress_in(folder)) > progress:
            progress, deadline = now, time.monotonic() + limits.SECONDS
        if watcher:
            watcher(*progress)
    raise subprocess.TimeoutExpired(process.args, limits.SECONDS)


def _stop(process: "subprocess.Popen[bytes]") -> None:
    if sys.platform == "win32":
        process.kill()
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()
