"""The folder that holds everything a table stores."""

import secrets
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

LOCK = "lock"
_PATIENCE_SECONDS = 600


@contextmanager
def locked(folder: Path, seconds: float = _PATIENCE_SECONDS) -> Iterator[None]:
    """Against other processes. SQLite's lock works on every system, and ends with its holder."""
    (folder / LOCK).touch()
    with closing(sqlite3.connect(folder / LOCK, timeout=seconds, isolation_level=None)) as lock:
        lock.execute("PRAGMA journal_mode=OFF")
        lock.execute("BEGIN EXCLUSIVE")
        yield


def secret_key(folder: Path) -> str:
    """Made once and kept, so that sign-ins outlive a restart."""
    path = folder / "secret-key"
    if not path.exists():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with locked(folder):
            if not path.exists():
                _write_key(path)
    return path.read_text().strip()


def _write_key(path: Path) -> None:
    # Written aside and moved in, so that a crash cannot leave an empty key.
    with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
        draft.write(secrets.token_urlsafe(50))
    Path(draft.name).replace(path)
