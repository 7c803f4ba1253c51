"""Notes each row as it is written.

It watches the statements on their way to the database, since signals miss `update()`, `bulk_*` and
most cascades. Values stay as the database gives them, so no model is built and no JSON is read.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from django.db import connection

from campaigns.history import tables
from campaigns.history.tables import quoted
from campaigns.models import LogEntry, Membership

Row = dict[str, Any]

_WRITE = re.compile(r'\s*(INSERT|UPDATE|DELETE)\b[A-Z ]* "?(\w+)"?', re.IGNORECASE)
_SET_COLUMN = re.compile(r'(?:SET|,) "(\w+)" = ')
_WHERE_OR_BRACKET = re.compile(r" WHERE |[()]")
_PLAIN = (str, int, float, bytes, type(None))


class Write(NamedTuple):
    table: str
    pk: int
    # None for a row that was made, and for one that was deleted.
    before: Row | None
    after: Row | None


class _Statement(NamedTuple):
    verb: str
    table: str
    columns: tuple[str, ...]
    # Reads the rows beforehand, with the statement's parameters from `skipped` on.
    select: str
    skipped: int
    returning: str


@lru_cache(maxsize=1024)
def _understood(sql: str) -> _Statement | None:
    found = _WRITE.match(sql)
    if not found or found[2] not in tables.recorded():
        return None
    verb, name = found[1].upper(), found[2]
    table = tables.recorded()[name]
    if verb == "INSERT":
        if " DO UPDATE " in sql or " OR REPLACE " in found[0]:
            raise NotImplementedError("The history cannot tell what an upsert replaces.")
        columns = tuple(table.parents)
        returning = f"{sql.partition(' RETURNING ')[0]} RETURNING {quoted('id', *columns)}"
        return _Statement(verb, name, columns, "", 0, returning)
    head, where = _split_at_where(sql)
    written = _SET_COLUMN.findall(head) if verb == "UPDATE" else table.columns
    if not written:
        raise NotImplementedError(f"The history cannot tell what this sets: {sql}")
    columns = tuple(dict.fromkeys([*written, *table.parents]))
    listed = quoted("id", *columns)
    select = f"SELECT {listed} FROM {quoted(name)}{where}"
    return _Statement(verb, name, columns, select, head.count("%s"), f"{sql} RETURNING {listed}")


def _split_at_where(sql: str) -> tuple[str, str]:
    depth = 0
    for found in _WHERE_OR_BRACKET.finditer(sql):
        depth += {"(": 1, ")": -1}.get(found[0], 0)
        if found[0] == " WHERE " and not depth:
            return sql[: found.start()], sql[found.start() :]
    return sql, ""


def _by_id(columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> dict[int, Row]:
    """Both databases take a time, a decimal or a UUID back as its text."""
    return {
        pk: {
            column: value if isinstance(value, _PLAIN) else str(value)
            for column, value in zip(columns, values, strict=True)
        }
        for pk, *values in rows
    }


@dataclass
class Recording:
    seat: Membership
    # Whether a fight was running when it began.
    fighting: bool
    writes: list[Write] = field(default_factory=list)
    label: str = ""
    lines: list[LogEntry] = field(default_factory=list)
    needs: set[str] = field(default_factory=set)
    # The id of the fight's step that it played, and whether the rest belongs to that step.
    move: int = 0
    part_of_move: bool = False
    shelf: int = 0
    paused: bool = False
    _savepoints: dict[str, int] = field(default_factory=dict)

    def __call__(
        self, execute: Callable[..., Any], sql: str, params: Any, many: bool, context: Any
    ) -> Any:
        if sql.startswith("SAVEPOINT"):
            self._savepoints[sql.split()[-1]] = len(self.writes)
        elif sql.startswith("ROLLBACK TO"):
            del self.writes[self._savepoints.get(sql.split()[-1], 0) :]
        statement = None if self.paused or sql.startswith("SELECT") else _understood(sql)
        if statement is None:
            return execute(sql, params, many, context)
        cursor, before = context["cursor"], {}
        if statement.verb == "UPDATE":
            execute(statement.select, params[statement.skipped :], many, context)
            before = _by_id(statement.columns, cursor.fetchall())
        result = execute(statement.returning, params, many, context)
        rows = _by_id(statement.columns, cursor.fetchall())
        for pk, row in rows.items():
            old, new = (row, None) if statement.verb == "DELETE" else (before.get(pk), row)
            self.writes.append(Write(statement.table, pk, old, new))
        if statement.verb == "INSERT":
            # Django is about to ask for the new ids, which have just been taken from the cursor.
            ids = [(pk,) for pk in rows]
            cursor.fetchall, cursor.fetchone = lambda: ids, lambda: ids[0] if ids else None
        return result


_current: ContextVar[Recording | None] = ContextVar("recording", default=None)


def current() -> Recording | None:
    return _current.get()


@contextmanager
def recording(seat: Membership) -> Iterator[Recording]:
    """One inside another keeps its writes to itself."""
    inner = Recording(seat, seat.campaign.fighting)
    with paused(), connection.execute_wrapper(inner):
        token = _current.set(inner)
        try:
            yield inner
        finally:
            _current.reset(token)


@contextmanager
def paused() -> Iterator[None]:
    """For writes that have another way back, as a fight's moves have."""
    now = current()
    if now is None or now.paused:
        yield
        return
    now.paused = True
    try:
        yield
    finally:
        now.paused = False
