"""Reads the powers of monsters that were stored before there were any.

No migration may run the reader, which changes. So one leaves an empty table as a mark, and the
reading is done here, on today's models, in the transaction that drops the mark.
"""

from typing import Any

import msgspec
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from msgspec.structs import replace

from encounters import roster
from encounters.models import Encounter, Monster
from rules.statlines import with_powers

MARK = "encounters_unread"


def is_due() -> bool:
    return MARK in connection.introspection.table_names()


def read_powers(using: str, **_: Any) -> None:
    if using != connection.alias or not is_due():
        return
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    with transaction.atomic(), connection.cursor() as cursor:
        for row in list(Monster.objects.prefetch_related("attacks").iterator(500)):
            stored = row.stats()
            if (read := with_powers(stored)) != stored:
                roster.rewrite(row, read)
        for encounter in Encounter.objects.all():
            groups = [replace(g, monster=with_powers(g.monster)) for g in encounter.groups]
            encounter.monsters = msgspec.to_builtins(groups)
            encounter.save(update_fields=["monsters"])
        cursor.execute(f"DROP TABLE {MARK}")
