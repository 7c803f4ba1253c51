"""The modules' own files in backups.

Every backup lists those that its adventures were read from. One that is asked for also holds them.
The automatic ones share a folder beside them, so that each file takes its space once.
"""

import os
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from zipfile import ZIP_STORED, ZipFile, is_zipfile

from adventures.importing import originals
from adventures.importing.originals import FOLDER
from web import safe_write

_LIST = "modules.txt"


def pack(archive: ZipFile, names: Collection[str], data: Path, *, whole: bool) -> None:
    # An adventure that came from an adventure file has a name, but no module.
    if listed := _held(names, data):
        archive.writestr(_LIST, "\n".join(sorted(listed)))
    for file in originals.among(names, data / FOLDER) if whole else ():
        archive.write(file, f"{FOLDER}/{file.name}", ZIP_STORED)


def _held(names: Collection[str], data: Path) -> set[str]:
    return {originals.name_of(file.name) or "" for file in originals.among(names, data / FOLDER)}


def lacking(names: Collection[str], backup: Path, data: Path) -> int:
    """How many of these the backup lists, and the data folder does not have."""
    if not is_zipfile(backup):
        return 0
    with ZipFile(backup) as archive:
        return len(set(names).intersection(listed_in(archive)) - _held(names, data))


def unpack(archive: ZipFile, folder: Path) -> None:
    for part in archive.namelist():
        if part.startswith(f"{FOLDER}/") and originals.name_of(part.removeprefix(f"{FOLDER}/")):
            archive.extract(part, folder)


def listed_in(archive: ZipFile) -> list[str]:
    return archive.read(_LIST).decode().split() if _LIST in archive.namelist() else []


def bring(names: Collection[str], sources: Iterable[Path], to: Path) -> None:
    """Gives the `modules` of `to` those that it lacks, from that of the first source with them."""
    folder = to / FOLDER
    for source in sources:
        for file in originals.among(names, source / FOLDER):
            if not (folder / file.name).exists():
                folder.mkdir(mode=0o700, exist_ok=True)
                _copy(file, folder / file.name)


def _copy(file: Path, target: Path) -> None:
    """Neither is ever changed, so on one disk they can be the same bytes."""
    try:
        os.link(file, target)
    except OSError:
        safe_write.write(target, file.read_bytes())
    target.chmod(safe_write.PRIVATE)
    # Or it might be swept before the database that names it is in place.
    target.touch()


def keep_only(names: Collection[str], beside: Path) -> None:
    for file in (beside / FOLDER).glob("*"):
        if originals.name_of(file.name) not in (None, *names):
            with suppress(FileNotFoundError):
                file.unlink()
