"""Where a database stands against this version's migrations."""

from collections.abc import Iterable
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from encounters.roster import upgrading
from rules.errors import Illegal
from searchers.storage.backups import automatic


def is_newer(applied: Iterable[tuple[str, str]]) -> bool:
    on_disk = MigrationLoader(None).disk_migrations
    replaced = {key for migration in on_disk.values() for key in migration.replaces}
    return bool(set(applied) - on_disk.keys() - replaced)


def is_due() -> bool:
    executor = MigrationExecutor(connection)
    if is_newer(executor.loader.applied_migrations):
        raise Illegal(
            "This data was last used by a newer Searchers. Upgrade, or restore an earlier backup."
        )
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes())) or upgrading.is_due()


def back_up_first() -> Path | None:
    """Only where there is something to lose, and it is ours to copy."""
    if connection.vendor != "sqlite" or not MigrationLoader(connection).applied_migrations:
        return None
    return automatic.take_before_upgrade(settings.DATA) if is_due() else None
