"""Runs a job in a process of its own, so that no file can stall or crash the server."""

import logging
import os
import subprocess
import sys
from threading import BoundedSemaphore
from typing import TypeVar

from msgspec import msgpack

from readers.pdf import jobs, limits
from rules.errors import Illegal, Malformed

T = TypeVar("T")

_WAIT_SECONDS = 2
FEWER_PAGES = "Print the pages that you need to a new PDF, or paste their text."
_places = BoundedSemaphore(limits.FILES_AT_ONCE)
_log = logging.getLogger(__name__)


def run(job: jobs.Job, result: type[T], advice: str = FEWER_PAGES) -> T:
    if not _places.acquire(timeout=_WAIT_SECONDS):
        raise Illegal("The server is reading other files. Try again in a moment.")
    try:
        done = subprocess.run(
            # -P and the path: it imports what this process does, whatever is in the current folder.
            [sys.executable, "-P", "-m", "readers.pdf.worker", *_caps()],
            input=msgpack.encode(job),
            capture_output=True,
            timeout=limits.SECONDS,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
    except subprocess.TimeoutExpired as error:
        raise Malformed(f"That took over {limits.SECONDS} seconds to read. {advice}") from error
    finally:
        _places.release()
    if done.returncode == jobs.EXHAUSTED:
        raise Malformed(f"That needs too much memory to read. {advice}")
    if done.returncode:
        _log.warning("A file was not read: %s", done.stderr.decode(errors="replace")[-2000:])
        raise Malformed(f"That could not be read: it is damaged or too intricate. {advice}")
    answer = msgpack.decode(done.stdout, type=jobs.Answer)
    if answer.refusal:
        raise Malformed(answer.refusal)
    return msgpack.decode(answer.result, type=result)


def _caps() -> list[str]:
    return [str(limits.MEMORY_BYTES), str(limits.SECONDS)]
