"""Gives stored monsters the powers that the release which stored them could not read.

No migration may run the reader, which changes. So one leaves an empty table as a mark, and the
reading is done here, on today's models, in the transaction that drops the mark.
"""

from collections.abc import Callable
from typing import Any

from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from msgspec.structs import replace

from encounters.models import Encounter, Monster
from encounters.roster import roster
from readers import statlines
from rules.monsters import stats

Reader = Callable[[stats.Monster], stats.Monster]
MARKS: dict[str, Reader] = {
    "encounters_unread": statlines.with_powers,
    "encounters_unmended": statlines.mended,
}


def is_due() -> bool:
    return bool(MARKS.keys() & connection.introspection.table_names())


def read_powers(using: str, **_: Any) -> None:
    if using != connection.alias or not is_due():
        return
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    with transaction.atomic(), connection.cursor() as cursor:
        tables = connection.introspection.table_names()
        for mark in filter(tables.__contains__, MARKS):
            _read_all(MARKS[mark])
            cursor.execute(f"DROP TABLE {mark}")


def _read_all(reader: Reader) -> None:
    for row in list(Monster.objects.prefetch_related("attacks").iterator(500)):
        stored = row.stats()
        if (read := reader(stored)) != stored:
            roster.rewrite(row, read)
    for column in ("monsters", "stocked"):
        for pk, groups in Encounter.objects.values_list("pk", column):
            reread = tuple(replace(group, monster=reader(group.monster)) for group in groups or ())
            if groups and reread != groups:
                Encounter.objects.filter(pk=pk).update(**{column: reread})
