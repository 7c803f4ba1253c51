"""Modules read without a child process, which takes longer to start than most take to read."""

import threading

from msgspec import msgpack

from readers.pdf import child, jobs, worker

in_child, get_ready = child.run, child.get_ready
# PDFium serves one thread at a time.
_alone = threading.Lock()


def stay_idle():
    """In place of `child.get_ready`, since most who open its page add no file."""


def run(job, result, *advice, **watching):
    """In place of `child.run`, unless a test asks for the `real_reader`, as any scan must."""
    with _alone:
        read = worker._do(msgpack.decode(msgpack.encode(job), type=jobs.Job), folder=None)
    return msgpack.decode(msgpack.encode(read), type=result)
