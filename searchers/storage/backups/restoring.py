"""Putting a backup in place of the data, even under a running server."""

import secrets
import shutil
import sqlite3
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from rules.errors import Illegal, Malformed
from searchers.storage.backups import archive, automatic, modules, upgrades
from searchers.storage.backups.archive import DATABASE, SECRET_KEY

DATABASE_FILES = (DATABASE, f"{DATABASE}-wal", f"{DATABASE}-shm")
JUMP = 10_000_000
# In the data folder: the revisions that the last restore gave, for telling play from its jump.
LAST_RESTORE = "last-restore"

_Campaigns = dict[int, archive.StoredCampaign]


@dataclass(frozen=True)
class Restored:
    # Where the replaced data is; None if there was none.
    kept: Path | None
    needs_restart: bool
    # The campaigns that have been played since the backup, and those that it does not have.
    set_back: tuple[str, ...] = ()
    lost: tuple[str, ...] = ()
    modules_lacking: int = 0


def restore(file: Path, data: Path) -> Restored:
    with archive.working_in(data) as scratch:
        database, key = Path(scratch, DATABASE), Path(scratch, SECRET_KEY)
        archive.unpack(file, Path(scratch))
        check_ours(file, database)
        then, now = archive.campaigns_in(database), {}
        outdate_open_pages(database)
        jumped = archive.campaigns_in(database)
        kept = None
        if (data / DATABASE).exists():
            try:
                kept = automatic.new_path(data, "before-restore")
                archive.write(data, kept)
                keep_ids_unused(data / DATABASE, database)
                if _has_campaigns(data / DATABASE):
                    now = archive.campaigns_in(data / DATABASE)
                    _keep_sign_ins(data / DATABASE, database)
            except archive.DamagedDatabase:
                kept = keep_damaged(data)
        lacking = bring_modules(archive.uploads_in(database), file, scratch, data)
        in_place = overwrite(data, database)
        same_key = (data / SECRET_KEY).read_text().strip() == key.read_text()
        archive.move_into_place(key, data / SECRET_KEY)
    # Another server gives the same ids to other campaigns.
    shared = {pk for pk in now.keys() & then.keys() if now[pk].created == then[pk].created}
    played = {pk for pk in shared if now[pk] != then[pk]} - _as_last_restored(data, then, now)
    with suppress(OSError):
        (data / LAST_RESTORE).write_text("\n".join(_jump(pk, then, jumped) for pk in then))
    return Restored(
        kept,
        needs_restart=not (in_place and same_key),
        set_back=tuple(now[pk].name for pk in sorted(played)),
        lost=tuple(now[pk].name for pk in now if pk not in shared),
        modules_lacking=lacking,
    )


def bring_modules(names: Collection[str], file: Path, unpacked: Path, data: Path) -> int:
    """Out of the backup, or the folder that automatic ones share. Returns how many it lacks."""
    modules.bring(names, [unpacked, file.parent, data / automatic.FOLDER], data)
    return modules.lacking(names, file, data)


def _jump(pk: int, before: _Campaigns, after: _Campaigns) -> str:
    return f"{pk} {before[pk].revision} {after[pk].revision}"


def _as_last_restored(data: Path, then: _Campaigns, now: _Campaigns) -> set[int]:
    """The campaigns that the last restore put in the state of `then`, and are unplayed since."""
    with suppress(OSError):
        jumps = (data / LAST_RESTORE).read_text().splitlines()
        return {pk for pk in now.keys() & then.keys() if _jump(pk, then, now) in jumps}
    return set()


def _has_campaigns(database: Path) -> bool:
    with archive.connect(database) as connection:
        return {"campaigns_membership", "django_session"} <= archive.tables_in(connection)


def _keep_sign_ins(replaced: Path, database: Path) -> None:
    """Whoever has signed in since keeps their open pages, if their account is in the backup."""
    with archive.connect(database) as connection:
        connection.execute("ATTACH ? AS replaced", [str(replaced)])
        connection.execute(
            "INSERT OR REPLACE INTO django_session SELECT * FROM replaced.django_session"
        )


def check_ours(file: Path, database: Path) -> None:
    with archive.connect(database) as connection:
        tables = archive.tables_in(connection)
        if not {"django_migrations", "campaigns_campaign", "encounters_fight"} <= tables:
            raise Malformed(f"{file} does not hold a Searchers database.")
        applied = connection.execute("SELECT app, name FROM django_migrations").fetchall()
    if upgrades.is_newer(applied):
        raise archive.made_by_newer(file)


def outdate_open_pages(database: Path) -> None:
    """Move every revision to a number that no open page holds.

    Pages then refresh, streams ask for access again, and a turn sent from before is stale. The
    jump is random because the revisions being replaced may be unreadable.
    """
    jump = {"by": JUMP + secrets.randbelow(JUMP)}
    with archive.connect(database) as connection:
        connection.execute(
            "UPDATE campaigns_campaign"
            " SET revision = revision + :by, access_revision = access_revision + :by",
            jump,
        )
        connection.execute("UPDATE encounters_fight SET revision = revision + :by", jump)


def keep_ids_unused(replaced: Path, database: Path) -> None:
    """An old tab's button for a lost item or fight must not reach a new one of the same id."""
    with archive.connect(replaced) as connection:
        if "sqlite_sequence" not in archive.tables_in(connection):
            return
        used = connection.execute("SELECT name, seq FROM sqlite_sequence").fetchall()
    with archive.connect(database) as connection:
        last = dict(connection.execute("SELECT name, seq FROM sqlite_sequence"))
        last |= {table: max(seq, last.get(table, 0)) for table, seq in used}
        connection.execute("BEGIN")
        connection.execute("DELETE FROM sqlite_sequence")
        connection.executemany("INSERT INTO sqlite_sequence VALUES (?, ?)", last.items())
        connection.execute("COMMIT")


def keep_damaged(data: Path) -> Path:
    """Byte for byte, since SQLite's own tools may yet get something out of it."""
    folder = automatic.new_path(data, "damaged").with_suffix("")
    folder.mkdir(mode=0o700)
    # Not the -shm file: SQLite rebuilds it, and Windows will not read it while it is locked.
    for name in (DATABASE, f"{DATABASE}-wal", SECRET_KEY):
        if (data / name).exists():
            shutil.copy(data / name, folder)
    return folder


def overwrite(data: Path, database: Path) -> bool:
    """Returns whether it was done in place, where a running server's connections see it."""
    try:
        archive.copy_database(database, data / DATABASE)
    except sqlite3.DatabaseError as error:
        if not archive.is_damage(error):
            raise
        _delete_database(data)
        archive.move_into_place(database, data / DATABASE)
        return False
    return True


def _delete_database(data: Path) -> None:
    try:
        for name in DATABASE_FILES:
            (data / name).unlink(missing_ok=True)
    except PermissionError as error:
        # Windows deletes no file that a program has open.
        raise Illegal(
            f"The damaged database in {data} cannot be replaced while it is in use. "
            "Stop Searchers, then restore again."
        ) from error
