"""The child process: `python -m readers.pdf.worker BYTES SECONDS`. It imports no Django."""

import os
import sys
import threading
import time

from msgspec import Raw, msgpack

from readers.modules import read_adventure
from readers.pdf import jobs
from rules.errors import Malformed

_GRACE_SECONDS = 5


def _do(job: jobs.Job) -> object:
    if isinstance(job, jobs.Read) and job.pdf is None:
        return read_adventure(job.text, job.roster, title=job.title, without=job.without)
    if isinstance(job, jobs.Encode):
        from readers import images

        return images.encode(job.picture)
    # Loading PDFium takes longer than reading most texts.
    from readers.pdf import extraction, pdfium

    match job:
        case jobs.Read():
            text = extraction.document_of(job.pdf or b"")
            return read_adventure(text, job.roster, title=job.title, without=job.without)
        case jobs.Count():
            return len(pdfium.opened(job.pdf))
        case jobs.Render():
            return pdfium.pictures(job.pdf, job.pages, job.longest)


def _cap(memory: int, seconds: float) -> None:
    if sys.platform != "win32":
        # Where processors are few, attacks go first.
        os.nice(5)
    if sys.platform == "linux":
        import resource

        allowed = resource.getrlimit(resource.RLIMIT_AS)[1]
        most = memory if allowed == resource.RLIM_INFINITY else min(memory, allowed)
        resource.setrlimit(resource.RLIMIT_AS, (most, most))
    threading.Thread(target=_watch, args=(memory, seconds), daemon=True).start()


def _watch(memory: int, seconds: float) -> None:
    """A server that is killed cannot stop its child, and macOS enforces no limit on memory."""
    deadline = time.monotonic() + seconds + _GRACE_SECONDS
    while time.monotonic() < deadline:
        time.sleep(0.1)
        if sys.platform == "darwin":
            import resource

            if resource.getrusage(resource.RUSAGE_SELF).ru_maxrss > memory:
                break
    os._exit(jobs.EXHAUSTED)


def _main() -> None:
    _cap(int(sys.argv[1]), float(sys.argv[2]))
    try:
        result, refusal = _do(msgpack.decode(sys.stdin.buffer.read(), type=jobs.Job)), ""
    except Malformed as error:
        result, refusal = None, str(error)
    except MemoryError:
        os._exit(jobs.EXHAUSTED)
    sys.stdout.buffer.write(msgpack.encode(jobs.Answer(Raw(msgpack.encode(result)), refusal)))


if __name__ == "__main__":
    _main()
