"""Plain SQL, for the few reads that every screen makes after every change.

The ORM takes several times longer to build one of these than the database takes to answer it.
"""

from functools import cache
from typing import Any, TypeVar

from django.db import connection
from django.db.models import BigIntegerField, Model
from django.http import Http404

M = TypeVar("M", bound=Model)


def rows(query: str, *params: int | str) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(query, params)
        return list(cursor.fetchall())


def matching(model: type[M], *flags: str, **ids: int) -> list[M]:
    """Like `filter(**ids).order_by("id")`, by columns' names. Each of `flags` must be true."""
    # A URL can hold a larger number than SQLite will take.
    if max(ids.values()) > BigIntegerField.MAX_BIGINT:
        return []
    where = " AND ".join([*flags, *(f"{column} = %s" for column in ids)])
    select, names, converters = _columns(model)
    found = []
    for row in map(list, rows(f"{select} WHERE {where} ORDER BY id", *ids.values())):
        for at, column, convert in converters:
            row[at] = convert(row[at], column, connection)
        found.append(model.from_db(connection.alias, names, row))
    return found


@cache
def _columns(model: type[Model]) -> tuple[str, list[str], list[tuple[int, Any, Any]]]:
    """What `raw` would work out afresh for every query."""
    table, fields = model._meta.db_table, model._meta.concrete_fields
    converters = [
        (at, column, convert)
        for at, column in enumerate(field.get_col(table) for field in fields)
        for convert in connection.ops.get_db_converters(column)
        + column.get_db_converters(connection)
    ]
    listed = ", ".join(f'"{field.column}"' for field in fields)
    return f"SELECT {listed} FROM {table}", [field.attname for field in fields], converters


def one_or_404(model: type[M], **ids: int) -> M:
    found = matching(model, **ids)
    if not found:
        raise Http404
    return found[0]
