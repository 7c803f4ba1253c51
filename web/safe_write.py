"""Writing a file so that a crash leaves the old one or the new one, never part of one."""

import os
import secrets
import sys
from contextlib import suppress
from pathlib import Path

PRIVATE = 0o600


def write(target: Path, data: bytes, mode: int = PRIVATE) -> None:
    partial = target.with_name(f".{secrets.token_hex(8)}.partial")
    try:
        partial.touch(mode, exist_ok=False)
        partial.write_bytes(data)
        move_into_place(partial, target)
    finally:
        partial.unlink(missing_ok=True)


def move_into_place(partial: Path, target: Path) -> None:
    """Puts a finished file in the place of `target`, which must be on the same disk."""
    with partial.open("r+b") as written:
        os.fsync(written.fileno())
        if sys.platform == "darwin":
            import fcntl

            # Not every file system has it.
            with suppress(OSError):
                fcntl.fcntl(written, fcntl.F_FULLFSYNC)
    partial.replace(target)
