"""What is done only for speed. None of it changes an answer, and none of it can go stale.

docs/performance.md says what each saves.
"""

from collections.abc import Callable, Hashable
from copy import copy
from functools import cached_property, lru_cache
from inspect import signature
from typing import Any, Generic, TypeVar

from django.contrib.staticfiles.storage import staticfiles_storage
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BigIntegerField, Expression, QuerySet
from django.template.loader import get_template
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

Row = TypeVar("Row")


@lru_cache(maxsize=4096, typed=True)
def show(row: Hashable, template_name: str) -> SafeString:
    """Render an immutable row, once. Most rows of a page are the same as a moment ago."""
    html = get_template(template_name).render({"row": row})
    return mark_safe(" ".join(html.split()))


@lru_cache(maxsize=4096)
def address(name: str, *args: int | str) -> str:
    """Django's `reverse`, remembered."""
    return reverse(name, args=args)


@lru_cache(maxsize=64)
def static(path: str) -> str:
    """Django's tag of that name, remembered."""
    return staticfiles_storage.url(path)


class _Blank(Expression):
    """Stands in the built query for one of the function's arguments."""

    def __init__(self, position: int) -> None:
        super().__init__(BigIntegerField())
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class built_once(Generic[Row]):
    """Decorates a function from whole numbers to a queryset. A call then gives its rows, fresh.

    The ORM takes several times longer to write a query than the database takes to answer it. So
    the function runs only once, with blanks for its arguments, and may only pass them to filters.
    """

    def __init__(self, query: Callable[..., QuerySet[Any, Row]]) -> None:
        self.query = query

    @cached_property
    def _built(self) -> tuple[Any, Any, str, tuple[Any, ...]]:
        rows = self.query(*map(_Blank, range(len(signature(self.query).parameters))))
        compiler = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        text, params = compiler.as_sql()
        return rows, compiler, text, params

    def __call__(self, *numbers: int) -> list[Row]:
        # A URL can hold a larger number than SQLite will take.
        if max(numbers) > BigIntegerField.MAX_BIGINT:
            return []
        rows, compiler, text, params = self._built
        filled = [numbers[p.position] if isinstance(p, _Blank) else p for p in params]
        # Copies, since threads share the originals and each has its own connection.
        rows, compiler = rows.all(), copy(compiler)
        compiler.connection = connections[DEFAULT_DB_ALIAS]
        compiler.as_sql = lambda: (text, filled)
        rows.query.get_compiler = lambda *args, **kwargs: compiler
        return list(rows)
