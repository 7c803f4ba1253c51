"""The folder that holds everything a table stores."""

import secrets
from pathlib import Path

from filelock import BaseFileLock, FileLock

from web import safe_write

LOCK = "lock"
_PATIENCE_SECONDS = 600


def locked(folder: Path, seconds: float = _PATIENCE_SECONDS) -> BaseFileLock:
    """A lock that keeps other processes out of the folder, and ends with its holder."""
    return FileLock(folder / LOCK, timeout=seconds)


def secret_key(folder: Path) -> str:
    """Made once and kept, so that sign-ins outlive a restart."""
    path = folder / "secret-key"
    if not path.exists():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with locked(folder):
            if not path.exists():
                safe_write.write(path, secrets.token_urlsafe(50).encode())
    return path.read_text().strip()
