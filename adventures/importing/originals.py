"""The files that modules were read from, each kept for as long as an adventure names it.

They are in the data folder, since writing 50 MB to SQLite would hold up every table. All the files
of one upload are called `CAMPAIGN-NAME.KIND`, after the campaign that it was sent to. An adventure
knows only the name, since it may be copied to another.
"""

import re
import time
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from django.conf import settings

from adventures.models import Adventure
from rules.errors import Illegal
from web import safe_write

FOLDER = "modules"
# The file as it came. The other kinds are made from it.
SOURCE = "source"
_FILE = re.compile(r"\d+-([0-9a-f]+)\.(\w+)")
_KEPT_SECONDS = 24 * 3600


def folder() -> Path:
    return Path(settings.DATA) / FOLDER


def path(campaign_id: int, name: str, kind: str) -> Path:
    return folder() / f"{campaign_id}-{name}.{kind}"


def write(target: Path, data: bytes) -> None:
    try:
        target.parent.mkdir(mode=0o700, exist_ok=True)
        safe_write.write(target, data)
    except OSError as error:
        raise Illegal(f"The server cannot store that: {error.strerror}.") from error


def name_of(file_name: str) -> str | None:
    """The upload's name, if this is what a source file is called."""
    found = _FILE.fullmatch(file_name)
    return found[1] if found and found[2] == SOURCE else None


def among(names: Collection[str], within: Path) -> list[Path]:
    return [file for file in sorted(within.glob("*")) if name_of(file.name) in names]


def find(name: str) -> Path | None:
    return next(iter(among({name}, folder())), None)


def sweep() -> None:
    """Removes each upload that nobody has touched for a day, but for an adventure's source."""
    files, fresh = list(folder().glob("*")), set()
    for file in files:
        with suppress(FileNotFoundError):
            if file.stat().st_mtime > time.time() - _KEPT_SECONDS:
                fresh.add(file.stem)
    # Also of deleted adventures that Undo can still bring back.
    in_use = set(Adventure.objects.values_list("upload", flat=True))
    for file in files:
        if file.stem not in fresh and name_of(file.name) not in in_use:
            with suppress(OSError):
                file.unlink()
