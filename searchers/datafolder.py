"""The folder that holds everything a table stores."""

import secrets
import tempfile
from pathlib import Path


def secret_key(folder: Path) -> str:
    """Made once and kept, so that sign-ins outlive a restart."""
    path = folder / "secret-key"
    if not path.exists():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Written aside and moved in, so that a crash cannot leave an empty key.
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
        Path(draft.name).replace(path)
    return path.read_text().strip()
