"""The child process: `python -m readers.pdf.worker BYTES SECONDS FOLDER`. It imports no Django."""

import gc
import os
import shutil
import signal
import sys
import tempfile
import threading
import time
from functools import partial
from importlib import import_module
from pathlib import Path

from msgspec import Raw, msgpack

from readers import generators
from readers.modules import read_adventure
from readers.modules.printed import Document
from readers.pdf import jobs
from rules.errors import Malformed

_GRACE_SECONDS = 5


def _report(folder: Path, done: int, total: int) -> None:
    if not done and sys.platform != "win32":
        # Recognition takes every core. Any lower, and a busy machine would let it run out of time.
        os.nice(5)
    jobs.note_progress(folder, done, total)


def _read(job: jobs.Read, folder: Path) -> jobs.Reading:
    if generators.is_json(job.text):
        read, drawn = generators.read(job.text, job.roster, job.title)
        return jobs.Reading(read, drawn=drawn)
    source: str | Document = job.text
    pages = job.pages
    if pages:
        source = msgpack.decode(pages, type=Document)
    elif job.pdf is not None:
        from readers.pdf import extraction

        source = extraction.document_of(job.pdf, partial(_report, folder))
        pages = msgpack.encode(source)
    read = read_adventure(
        source, job.roster, title=job.title, without=job.without, lessons=job.lessons
    )
    return jobs.Reading(read, pages)


def _do(job: jobs.Job, folder: Path) -> object:
    if isinstance(job, jobs.Read):
        return _read(job, folder)
    if isinstance(job, jobs.Encode):
        from readers import images

        return images.encode(job.picture)
    # Loading PDFium takes longer than reading most texts.
    from readers.pdf import pdfium

    match job:
        case jobs.Count():
            return len(pdfium.opened(job.pdf))
        case jobs.Labels():
            from readers.pdf import extraction

            return extraction.labels_of(job.pdf, job.page)
        case jobs.Render():
            return pdfium.pictures(job.pdf, job.pages, job.longest)


def _cap(memory: int, seconds: float, folder: Path) -> None:
    # First, since a thread that finds no memory never reports that it has started.
    threading.Thread(target=_watch, args=(memory, seconds, folder), daemon=True).start()
    if sys.platform == "linux":
        import resource

        allowed = resource.getrlimit(resource.RLIMIT_AS)[1]
        most = memory if allowed == resource.RLIM_INFINITY else min(memory, allowed)
        resource.setrlimit(resource.RLIMIT_AS, (most, most))


def _watch(memory: int, seconds: float, folder: Path) -> None:
    """A server that is killed cannot stop its child, and macOS enforces no limit on memory."""
    parent, progress = os.getppid(), (0, 0)
    deadline = time.monotonic() + seconds + _GRACE_SECONDS
    while time.monotonic() < deadline and os.getppid() == parent:
        time.sleep(0.1)
        if (now := jobs.progress_in(folder)) > progress:
            progress, deadline = now, time.monotonic() + seconds + _GRACE_SECONDS
        if sys.platform == "darwin":
            import resource

            if resource.getrusage(resource.RUSAGE_SELF).ru_maxrss > memory:
                break
    _give_up(folder)


def _give_up(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(jobs.EXHAUSTED)


def _wait_for_a_job(folder: Path) -> bytes:
    """Its input is closed when the job is there, or when the server has gone."""
    if not (folder / jobs.FILE).exists():
        # There is time to spare.
        import_module("readers.pdf.extraction")
    patience = threading.Timer(jobs.WAITS_SECONDS, _give_up, [folder])
    patience.daemon = True
    patience.start()
    sys.stdin.buffer.read()
    patience.cancel()
    if not (folder / jobs.FILE).exists():
        _give_up(folder)
    return (folder / jobs.FILE).read_bytes()


def _main() -> None:
    # The parent removes it, however this process ends.
    tempfile.tempdir = sys.argv[3]
    folder = Path(sys.argv[3])
    job = _wait_for_a_job(folder)
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    _cap(int(sys.argv[1]), float(sys.argv[2]), folder)
    # Nearly all that is made here is kept to the end, so looking for garbage finds little.
    gc.set_threshold(100_000)
    try:
        result, refusal = _do(msgpack.decode(job, type=jobs.Job), folder), ""
    except Malformed as error:
        result, refusal = None, str(error)
    except MemoryError:
        os._exit(jobs.EXHAUSTED)
    sys.stdout.buffer.write(msgpack.encode(jobs.Answer(Raw(msgpack.encode(result)), refusal)))
    sys.stdout.buffer.flush()
    # The GM is waiting, and there is nothing to tidy.
    os._exit(0)


if __name__ == "__main__":
    _main()
