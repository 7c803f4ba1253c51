"""Modules' texts, read without a child process, which takes half a second to start."""

from msgspec import msgpack

from readers.pdf import child, jobs, worker

in_child, get_ready = child.run, child.get_ready


def stay_idle():
    """In place of `child.get_ready`, since most who open its page add no file."""


def run(job, result, *advice, **watching):
    """In place of `child.run`. PDFs and pictures still get their child."""
    if not isinstance(job, jobs.Read) or job.pdf is not None:
        return in_child(job, result, *advice, **watching)
    read = worker._do(msgpack.decode(msgpack.encode(job), type=jobs.Job), folder=None)
    return msgpack.decode(msgpack.encode(read), type=result)
