"""Writing a file so that a crash leaves the old one or the new one, never part of one."""

import os
import secrets
import sys
from contextlib import suppress
from pathlib import Path

PRIVATE = 0o600


def write(target: Path, data: bytes, mode: int = PRIVATE) -> None:
    draft = target.with_name(f".{secrets.token_hex(8)}.partial")
    try:
        draft.touch(mode, exist_ok=False)
        draft.write_bytes(data)
        move_into_place(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def move_into_place(draft: Path, target: Path) -> None:
    """Puts a finished file in the place of `target`, which must be on the same disk."""
    with draft.open("r+b") as written:
        os.fsync(written.fileno())
        if sys.platform == "darwin":
            import fcntl

            # Not every file system has it.
            with suppress(OSError):
                fcntl.fcntl(written, fcntl.F_FULLFSYNC)
    draft.replace(target)
