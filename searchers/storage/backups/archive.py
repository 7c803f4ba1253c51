"""A backup file: a zip of a manifest, the database, the secret key and modules' files."""

import errno
import shutil
import sqlite3
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import msgspec

from rules.errors import Illegal, Malformed
from searchers.storage import data_folder
from searchers.storage.backups import modules
from web import safe_write

NAME = "searchers-backup"
VERSION = 1
# The last two have the same names in the data folder.
MANIFEST, DATABASE, SECRET_KEY = "manifest.json", "searchers.sqlite3", "secret-key"
SCRATCH_PREFIX = ".searchers-draft-"
BUSY_SECONDS = 20
SMALL_PART_BYTES = 10_000
# What reading a missing, cut, garbled or encrypted part raises.
UNREADABLE = (BadZipFile, KeyError, EOFError, zlib.error, ValueError, RuntimeError)


class Manifest(msgspec.Struct):
    format: str
    version: int
    made: datetime | None = None
    # When its database was first made, which tells it from a later one in the same folder.
    founded: str | None = None
    # Of an automatic backup, for telling whether anything has changed since.
    fingerprint: str | None = None


class StoredCampaign(NamedTuple):
    name: str
    revision: int
    created: str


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


def is_intact(database: Path) -> bool:
    try:
        with connect(database) as connection:
            return connection.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            return False
        raise


@contextmanager
def working_in(folder: Path) -> Iterator[Path]:
    """A hidden folder, locked while it is in use so that an abandoned one can be told."""
    clear_scratch(folder)
    with (
        tempfile.TemporaryDirectory(prefix=SCRATCH_PREFIX, dir=folder) as scratch,
        data_folder.locked(Path(scratch)),
    ):
        yield Path(scratch)


def clear_scratch(folder: Path) -> None:
    """Those left by a process that was killed. They hold a copy of the database."""
    for scratch in folder.glob(f"{SCRATCH_PREFIX}*"):
        with suppress(OSError):
            # An empty one may be about to be locked.
            if any(path.name != data_folder.LOCK for path in scratch.iterdir()):
                with data_folder.locked(scratch, seconds=0):
                    pass
                shutil.rmtree(scratch)


def manifest_of(file: Path) -> Manifest | None:
    """None if the file is no backup."""
    try:
        with ZipFile(file) as archive, archive.open(MANIFEST) as part:
            manifest = msgspec.json.decode(part.read(SMALL_PART_BYTES), type=Manifest)
    except UNREADABLE:
        return None
    return manifest if manifest.format == NAME else None


def is_backup_of(data: Path, file: Path) -> bool:
    """Whether the file was made from this data, here or on a server that it was moved from."""
    manifest = manifest_of(file)
    if not manifest or manifest.founded not in (None, _founded(data / DATABASE)):
        return False
    try:
        with ZipFile(file) as archive:
            return _key_in(archive) == data_folder.secret_key(data)
    except UNREADABLE:
        return False


def _founded(database: Path) -> str | None:
    with connect(database) as connection:
        if "django_migrations" not in tables_in(connection):
            return None
        first = connection.execute("SELECT applied FROM django_migrations ORDER BY id").fetchone()
    return first[0] if first else None


def _key_in(archive: ZipFile) -> str:
    with archive.open(SECRET_KEY) as part:
        return part.read(SMALL_PART_BYTES).decode("ascii").strip()


def tables_in(connection: sqlite3.Connection) -> set[str]:
    return {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}


def campaigns_in(database: Path) -> dict[int, StoredCampaign]:
    """Each that has a seat, by id."""
    query = """SELECT id, name, revision, created FROM campaigns_campaign
        WHERE id IN (SELECT campaign_id FROM campaigns_membership) ORDER BY id"""
    with connect(database) as connection:
        return {pk: StoredCampaign(*columns) for pk, *columns in connection.execute(query)}


def uploads_in(database: Path) -> set[str]:
    """The names of the files that its adventures were read from."""
    with connect(database) as connection:
        if "adventures_adventure" not in tables_in(connection):
            return set()
        query = "SELECT upload FROM adventures_adventure WHERE upload != ''"
        return {name for (name,) in connection.execute(query)}


def move_into_place(partial: Path, target: Path) -> None:
    """As a file that only its owner can read."""
    partial.chmod(safe_write.PRIVATE)
    safe_write.move_into_place(partial, target)


def write(data: Path, target: Path, fingerprint: str | None = None, *, whole: bool = False) -> None:
    """Unless it is to be `whole`, the modules' files go beside it, for others to share."""
    # Beside the target, so that a full data disk can still be backed up to another.
    with working_in(target.parent) as scratch:
        database, partial = Path(scratch, DATABASE), Path(scratch, "backup.zip")
        try:
            copy_database(data / DATABASE, database)
            intact = is_intact(database)
        except sqlite3.DatabaseError as error:
            if not is_damage(error):
                raise
            intact = False
        if not intact:
            raise DamagedDatabase("The database is damaged, so it was not backed up.")
        uploads = uploads_in(database)
        with ZipFile(partial, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
            made = datetime.now(UTC).replace(microsecond=0)
            manifest = Manifest(NAME, VERSION, made, _founded(database), fingerprint)
            archive.writestr(MANIFEST, msgspec.json.encode(manifest))
            archive.write(data / SECRET_KEY, SECRET_KEY)
            archive.write(database, DATABASE, _compression_for(database))
            modules.pack(archive, uploads, data, whole=whole)
        move_into_place(partial, target)
        if not whole:
            modules.bring(uploads, [data], target.parent)


def _compression_for(database: Path) -> int:
    """Pictures do not shrink, and trying would be most of the time that a backup takes."""
    with connect(database) as connection:
        if "adventures_picture" not in tables_in(connection):
            return ZIP_DEFLATED
        query = "SELECT total(length(data)) FROM adventures_picture"
        picture_bytes = connection.execute(query).fetchone()[0]
    return ZIP_STORED if picture_bytes > 0.8 * database.stat().st_size else ZIP_DEFLATED


def unpack(file: Path, folder: Path) -> None:
    """Leaves an intact database, a secret key and its modules in `folder`, or refuses."""
    try:
        with ZipFile(file) as archive:
            if {part.compress_type for part in archive.filelist} - {ZIP_DEFLATED, ZIP_STORED}:
                raise not_a_backup(file)
            check_manifest(file, archive)
            key = _key_in(archive)
            (folder / SECRET_KEY).write_text(key)
            with archive.open(DATABASE) as part, (folder / DATABASE).open("wb") as database:
                shutil.copyfileobj(part, database)
            modules.unpack(archive, folder)
    except UNREADABLE as error:
        raise not_a_backup(file) from error
    except OSError as error:
        # A garbled offset makes it seek to before the file's start.
        if error.errno == errno.EINVAL:
            raise not_a_backup(file) from error
        raise
    if not key or not is_intact(folder / DATABASE):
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
