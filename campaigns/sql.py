"""Plain SQL, for the few reads that every screen makes after every change.

The ORM takes several times longer to build one of these than the database takes to answer it.
"""

from typing import Any, TypeVar

from django.db import connection
from django.db.models import BigIntegerField, Model
from django.http import Http404

M = TypeVar("M", bound=Model)


def rows(query: str, *params: int | str) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(query, params)
        return list(cursor.fetchall())


def matching(model: type[M], **ids: int) -> list[M]:
    """`model.objects.filter(**ids).order_by("id")`, where each name is a column's."""
    # A URL can hold a larger number than SQLite will take.
    if max(ids.values()) > BigIntegerField.MAX_BIGINT:
        return []
    where = " AND ".join(f"{column} = %s" for column in ids)
    query = f"SELECT * FROM {model._meta.db_table} WHERE {where} ORDER BY id"
    return list(model._default_manager.raw(query, list(ids.values())))


def one_or_404(model: type[M], **ids: int) -> M:
    found = matching(model, **ids)
    if not found:
        raise Http404
    return found[0]
