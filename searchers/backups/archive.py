"""A backup file: a zip of a manifest, the database and the secret key."""

import errno
import os
import shutil
import sqlite3
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import msgspec

from rules.errors import Illegal, Malformed
from searchers import datafolder

NAME = "searchers-backup"
VERSION = 1
# The last two have the same names in the data folder.
MANIFEST, DATABASE, SECRET_KEY = "manifest.json", "searchers.sqlite3", "secret-key"
DRAFT_PREFIX = ".searchers-draft-"
BUSY_SECONDS = 20
SMALL_PART_BYTES = 10_000
# What reading a missing, cut, garbled or encrypted part raises.
UNREADABLE = (BadZipFile, KeyError, EOFError, zlib.error, ValueError, RuntimeError)


class Manifest(msgspec.Struct):
    format: str
    version: int
    made: datetime | None = None


class DamagedDatabase(Malformed):
    pass


def connect(database: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(database, timeout=BUSY_SECONDS, isolation_level=None))


def copy_database(source: Path, target: Path) -> None:
    """One moment of `source`, in one transaction on `target`, whoever else has either open."""

    def give_up_if_busy(status: int, remaining: int, total: int) -> None:
        if status == sqlite3.SQLITE_BUSY:
            raise Illegal("Another program holds the database locked. Try again.")

    with connect(source) as reader, connect(target) as writer:
        reader.backup(writer, progress=give_up_if_busy)


def is_damage(error: sqlite3.DatabaseError) -> bool:
    return error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def is_sound(database: Path) -> bool:
    try:
        with connect(database) as connection:
            return connection.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            return False
        raise


def drafts_in(folder: Path) -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix=DRAFT_PREFIX, dir=folder)


@contextmanager
def working_in(folder: Path) -> Iterator[Path]:
    """A hidden folder, locked while it is in use so that an abandoned one can be told."""
    clear_drafts(folder)
    with drafts_in(folder) as drafts, datafolder.locked(Path(drafts)):
        yield Path(drafts)


def clear_drafts(folder: Path) -> None:
    """Those left by a process that was killed. They hold a copy of the database."""
    for lock in folder.glob(f"{DRAFT_PREFIX}*/{datafolder.LOCK}"):
        with suppress(sqlite3.Error, OSError):
            if len(list(lock.parent.iterdir())) > 1:
                with datafolder.locked(lock.parent, seconds=0):
                    pass
                shutil.rmtree(lock.parent)


def manifest_of(file: Path) -> Manifest | None:
    """None if the file is no backup."""
    try:
        with ZipFile(file) as archive, archive.open(MANIFEST) as part:
            manifest = msgspec.json.decode(part.read(SMALL_PART_BYTES), type=Manifest)
    except UNREADABLE:
        return None
    return manifest if manifest.format == NAME else None


def campaigns_in(database: Path) -> dict[int, tuple[str, int]]:
    """The name and revision of each that has a seat, by id."""
    query = """SELECT id, name, revision FROM campaigns_campaign
        WHERE id IN (SELECT campaign_id FROM campaigns_membership) ORDER BY id"""
    with connect(database) as connection:
        return {pk: (name, revision) for pk, name, revision in connection.execute(query)}


def move_into_place(draft: Path, target: Path) -> None:
    """A crash leaves the old file or the new one, never part of one."""
    draft.chmod(0o600)
    with draft.open("r+b") as written:
        os.fsync(written.fileno())
        if sys.platform == "darwin":
            import fcntl

            # Not every file system has it.
            with suppress(OSError):
                fcntl.fcntl(written, fcntl.F_FULLFSYNC)
    draft.replace(target)


def write(data: Path, target: Path) -> None:
    # Beside the target, so that a full data disk can still be backed up to another.
    with working_in(target.parent) as drafts:
        database, draft = Path(drafts, DATABASE), Path(drafts, "backup.zip")
        try:
            copy_database(data / DATABASE, database)
            sound = is_sound(database)
        except sqlite3.DatabaseError as error:
            if not is_damage(error):
                raise
            sound = False
        if not sound:
            raise DamagedDatabase("The database is damaged, so it was not backed up.")
        with ZipFile(draft, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
            manifest = Manifest(NAME, VERSION, datetime.now(UTC).replace(microsecond=0))
            archive.writestr(MANIFEST, msgspec.json.encode(manifest))
            archive.write(data / SECRET_KEY, SECRET_KEY)
            archive.write(database, DATABASE)
        move_into_place(draft, target)


def unpack(file: Path, folder: Path) -> None:
    """Leaves a sound database and a secret key in `folder`, or refuses."""
    try:
        with ZipFile(file) as archive:
            if {part.compress_type for part in archive.filelist} - {ZIP_DEFLATED, ZIP_STORED}:
                raise not_a_backup(file)
            check_manifest(file, archive)
            with archive.open(SECRET_KEY) as part:
                key = part.read(SMALL_PART_BYTES).decode("ascii").strip()
            (folder / SECRET_KEY).write_text(key)
            with archive.open(DATABASE) as part, (folder / DATABASE).open("wb") as database:
                shutil.copyfileobj(part, database)
    except UNREADABLE as error:
        raise not_a_backup(file) from error
    except OSError as error:
        # A garbled offset makes it seek to before the file's start.
        if error.errno == errno.EINVAL:
            raise not_a_backup(file) from error
        raise
    if not key or not is_sound(folder / DATABASE):
        raise Malformed(f"{file} is damaged: its database or secret key cannot be used.")


def check_manifest(file: Path, archive: ZipFile) -> None:
    with archive.open(MANIFEST) as part:
        text = part.read(SMALL_PART_BYTES)
    manifest = msgspec.json.decode(text, type=Manifest)
    if manifest.format != NAME:
        raise not_a_backup(file)
    if manifest.version > VERSION:
        raise made_by_newer(file)


def not_a_backup(file: Path) -> Malformed:
    hint = " A campaign file goes in by “Load a campaign”." if file.suffix == ".json" else ""
    return Malformed(f"{file} is damaged, or is not a Searchers backup.{hint}")


def made_by_newer(file: Path) -> Malformed:
    return Malformed(f"{file} was made by a newer Searchers. Upgrade, then restore it.")
