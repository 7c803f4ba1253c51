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
from django.db.models.sql import UpdateQuery
from django.template.loader import get_template
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

Row = TypeVar("Row")


@lru_cache(maxsize=4096, typed=True)
def show(row: Hashable, template_name: str) -> SafeString:
    """Render an immutable row, once. Most rows of a page are the same as a moment ago."""
    html = get_template(template_name).render({"row": row})
    return mark_safe(" ".join(html.split()))


@lru_cache(maxsize=4096)
def form_tag(name: str, *args: int | str, **attrs: str) -> SafeString:
    """The opening tag of a form that posts to the named URL."""
    return format_html(
        '<form method="post" action="{0}" hx-post="{0}" novalidate{1}>',
        reverse(name, args=args),
        format_html_join("", ' {}="{}"', ((k.replace("_", "-"), v) for k, v in attrs.items())),
    )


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


class _BuiltOnce:
    """The ORM takes several times longer to write a query than the database takes to answer it.

    So a function from whole numbers to a queryset runs only once, with blanks for its arguments,
    which it may only pass to filters. Only the query is remembered, never its answer.
    """

    def __init__(self, query: Callable[..., QuerySet[Any, Any]]) -> None:
        self.query = query

    @cached_property
    def rows(self) -> Any:
        return self.query(*map(_Blank, range(len(signature(self.query).parameters))))

    def compile(self) -> Any:
        return self.rows.query.get_compiler(DEFAULT_DB_ALIAS)

    @cached_property
    def written(self) -> tuple[Any, str, tuple[Any, ...]]:
        compiler = self.compile()
        text, params = compiler.as_sql()
        return compiler, text, params

    def filled(self, numbers: tuple[int, ...]) -> tuple[str, list[Any]]:
        # A URL can hold a larger number than SQLite will take, and no row has the largest.
        fit = [min(number, BigIntegerField.MAX_BIGINT) for number in numbers]
        _, text, params = self.written
        return text, [fit[p.position] if isinstance(p, _Blank) else p for p in params]


class built_once(_BuiltOnce, Generic[Row]):
    """Decorates a function that gives a queryset. A call then gives its rows, read afresh."""

    def __init__(self, query: Callable[..., QuerySet[Any, Row]]) -> None:
        super().__init__(query)

    @cached_property
    def converters(self) -> Any:
        compiler = self.written[0]
        return compiler.get_converters([column for column, *_ in compiler.select])

    def __call__(self, *numbers: int) -> list[Row]:
        # Copies, since threads share the originals and each has its own connection.
        rows, compiler = self.rows.all(), copy(self.written[0])
        compiler.connection = connections[DEFAULT_DB_ALIAS]
        compiler.as_sql = lambda: self.filled(numbers)
        compiler.get_converters = lambda columns: self.converters
        rows.query.get_compiler = lambda *args, **kwargs: compiler
        return list(rows)


class update_built_once(_BuiltOnce):
    """A call does `query(*numbers).update(**values)`, for a query on one table."""

    def __init__(self, query: Callable[..., QuerySet[Any, Any]], **values: Any) -> None:
        super().__init__(query)
        self.values = values

    def compile(self) -> Any:
        update = self.rows.query.chain(UpdateQuery)
        update.add_update_values(self.values)
        return update.get_compiler(DEFAULT_DB_ALIAS)

    def __call__(self, *numbers: int) -> None:
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(*self.filled(numbers))
