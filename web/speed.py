"""What is done only for speed. None of it changes an answer, and none of it can go stale.

docs/performance.md says what each saves.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import cached_property, lru_cache
from inspect import signature
from threading import local
from typing import Any, Generic, TypeVar

from django.contrib.staticfiles.storage import staticfiles_storage
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BigIntegerField, Expression, Model, QuerySet
from django.db.models.sql import UpdateQuery
from django.forms.renderers import TemplatesSetting
from django.template import Context
from django.template.loader import get_template
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

Row = TypeVar("Row")
Saved = TypeVar("Saved", bound=Model)


# Room for the boards and sheets of 150 tables.
@lru_cache(maxsize=16_384, typed=True)
def show(row: Hashable, template_name: str) -> SafeString:
    """Render an immutable row, once. Most rows of a page are the same as a moment ago."""
    template: Any = get_template(template_name)
    # It spares each number a look-up of the locale, of which there is only one.
    html = template.template.render(Context({"row": row}, use_l10n=False))
    return mark_safe(" ".join(html.split()))


@lru_cache(maxsize=4096)
def form_tag(name: str, *args: int | str, **attrs: str) -> SafeString:
    """The opening tag of a form that posts to the named URL."""
    return format_html(
        '<form method="post" action="{0}" hx-post="{0}" novalidate{1}>',
        url(name, *args),
        format_html_join("", ' {}="{}"', ((k.replace("_", "-"), v) for k, v in attrs.items())),
    )


@lru_cache(maxsize=4096, typed=True)
def url(name: str, *args: int | str) -> str:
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


class _BuiltOnce:
    """The ORM takes several times longer to write a query than the database takes to answer it.

    So a function from keys to a queryset runs only once, with blanks for its arguments,
    which it may only pass to filters. Only the query is remembered, never its answer.
    """

    def __init__(self, query: Callable[..., QuerySet[Any, Any]], keys: int = 0) -> None:
        """`keys` says how many arguments it gets, if it takes any number."""
        self.query, self.keys = query, keys or len(signature(query).parameters)

    @cached_property
    def rows(self) -> Any:
        return self.query(*map(_Blank, range(self.keys)))

    def compile(self) -> Any:
        return self.rows.query.get_compiler(DEFAULT_DB_ALIAS)

    @cached_property
    def written(self) -> tuple[Any, str, tuple[Any, ...]]:
        compiler = self.compile()
        text, params = compiler.as_sql()
        return compiler, text, params

    def filled(self, keys: tuple[int | str, ...]) -> tuple[str, list[Any]]:
        # A URL can hold a larger number than SQLite will take, and no row has the largest.
        fit = [
            key if isinstance(key, str) else min(key, BigIntegerField.MAX_BIGINT) for key in keys
        ]
        _, text, params = self.written
        return text, [fit[p.position] if isinstance(p, _Blank) else p for p in params]


class built_once(_BuiltOnce, Generic[Row]):
    """Decorates a function that gives a queryset. A call then gives its rows, read afresh."""

    def __init__(self, query: Callable[..., QuerySet[Any, Row]], keys: int = 0) -> None:
        super().__init__(query, keys)
        self.thread = local()

    def copies(self) -> tuple[Any, Any]:
        """For one thread, since each has its own connection and keys."""
        rows, compiler = self.rows.using(DEFAULT_DB_ALIAS), copy(self.written[0])
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        compiler.get_converters = lambda columns: converters
        rows.query.get_compiler = lambda *args, **kwargs: compiler
        return rows._iterable_class(rows), compiler

    def __call__(self, *keys: int | str) -> list[Row]:
        if not hasattr(self.thread, "copies"):
            self.thread.copies = self.copies()
        rows, compiler = self.thread.copies
        compiler.connection = connections[DEFAULT_DB_ALIAS]
        compiler.as_sql = lambda: self.filled(keys)
        return list(rows)


class update_built_once(_BuiltOnce):
    """A call does `query(*keys).update(**values)`, for a query on one table."""

    def __init__(self, query: Callable[..., QuerySet[Any, Any]], **values: Any) -> None:
        super().__init__(query)
        self.values = values

    def compile(self) -> Any:
        update = self.rows.query.chain(UpdateQuery)
        update.add_update_values(self.values)
        return update.get_compiler(DEFAULT_DB_ALIAS)

    def __call__(self, *keys: int | str) -> None:
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(*self.filled(keys))


@lru_cache(maxsize=256)
def _writing(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[Any]]:
    """The statement that updates the named fields, or with none that adds a row, and its fields."""
    quote, meta = connections[DEFAULT_DB_ALIAS].ops.quote_name, model._meta
    table, pk = quote(meta.db_table), quote(meta.pk.name)
    every = {field.name: field for field in meta.fields if field is not meta.auto_field}
    fields = [every[name] for name in names or every]
    columns = [quote(str(field.column)) for field in fields]
    if names:
        return f"UPDATE {table} SET {' = %s, '.join(columns)} = %s WHERE {pk} = %s", fields
    blanks = ", ".join(["%s"] * len(fields))
    clash = "" if meta.auto_field else " ON CONFLICT DO NOTHING"
    into = f"{table} ({', '.join(columns)})"
    return f"INSERT INTO {into} VALUES ({blanks}){clash} RETURNING {pk}", fields


def _write(row: Model, names: tuple[str, ...]) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    text, fields = _writing(type(row), names)
    values = [
        field.get_db_prep_save(field.pre_save(row, not names), connection) for field in fields
    ]
    with connection.cursor() as cursor:
        cursor.execute(text, [*values, row.pk] if names else values)
        if not names:
            [(row.pk,)] = cursor.fetchall() or [(None,)]


def save(row: Model, *fields: str) -> None:
    """`row.save(update_fields=fields)`, for plain values and a model with no `save` of its own."""
    if fields:
        _write(row, fields)


def store(row: Model) -> None:
    """`row.save()`, likewise."""
    if row.pk and not row._state.adding:
        _write(row, tuple(field.name for field in row._meta.fields if not field.primary_key))
    else:
        _write(row, ())
        row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


@contextmanager
def saving(row: Model) -> Iterator[None]:
    """Saves the fields that the block gave another value."""
    before = dict(vars(row))
    yield
    save(row, *(f.name for f in row._meta.fields if vars(row)[f.attname] != before[f.attname]))


def create(model: type[Saved], **values: Any) -> Saved:
    """`model.objects.create(**values)`, likewise."""
    row = model(**values)
    store(row)
    return row


_PLAIN, _LONGEST = (str, SafeString, int, bool, type(None)), 200


def _frozen(value: Any) -> Hashable:
    """With its types, since safe text is drawn otherwise than the same text that is not."""
    kind = type(value)
    if kind is dict:
        return kind, tuple(value), *map(_frozen, value.values())
    if kind in (list, tuple):
        return kind, *map(_frozen, value)
    if kind not in _PLAIN or (isinstance(value, str) and len(value) > _LONGEST):
        raise TypeError
    return kind, value


@lru_cache(maxsize=512)
def drawn_widgets(template_name: str, context: Hashable) -> list[str]:
    """Where that widget's HTML is kept."""
    return []


class FormRenderer(TemplatesSetting):
    """Draws a widget of plain, short values only once. Its template sees nothing else."""

    def render(self, template_name: str, context: Any, request: Any = None) -> str:
        try:
            kept = drawn_widgets(template_name, _frozen(context))
        except TypeError:
            kept = []
        if not kept:
            kept.append(super().render(template_name, context, request))
        return kept[0]
