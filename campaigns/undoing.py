"""Undo outside a fight: note how an action changes some rows, and put them back on request.

    with undoing.recording(campaign, "drop", "Drop the rope", Watch(campaign.items.all())):
        ...
    undoing.take_back(campaign, undoing.latest(campaign, "drop"))

Only what the action changed is put back, and only while it still is as the action left it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from django.apps import apps
from django.db import IntegrityError, transaction
from django.db.models import Field, ForeignKey, Model, QuerySet

from campaigns.models import Campaign, LogEntry, Undo
from rules.errors import Illegal
from web.speed import built_once
from web.typed_json import plain

UNDOS_KEPT = 40

_Row = dict[str, Any]


class Watch(NamedTuple):
    """Every row that the action may change or delete: any other that it brings in counts as new.

    With `columns` only those are watched, and no row may be made or deleted. A row that is
    changed must also keep its `steady` columns until the undo.
    """

    rows: QuerySet[Any]
    columns: tuple[str, ...] = ()
    steady: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return str(self.rows.model._meta.label)

    def read(self, also: set[int] | None = None) -> dict[int, _Row]:
        rows = self.rows.model._base_manager.filter(pk__in=also) if also else self.rows
        columns = ("id", *self.columns, *self.steady) if self.columns else ()
        return {row.pop("id"): row for row in plain(list(rows.order_by().values(*columns)))}


class Held(NamedTuple):
    """Columns of one row, changed only through this object. Watching it takes no query."""

    row: Model
    columns: tuple[str, ...]
    steady: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return self.row._meta.label

    def read(self, also: set[int] | None = None) -> dict[int, _Row]:
        names = (*self.columns, *self.steady)
        return {self.row.pk: plain({name: getattr(self.row, name) for name in names})}


@built_once
def _last_ids(campaign_id: int) -> QuerySet[LogEntry, int]:
    return LogEntry.objects.filter(campaign=campaign_id).values_list("pk", flat=True)[:1]


def _last_line(campaign: Campaign) -> int:
    return max(_last_ids(campaign.pk), default=0)


@contextmanager
def recording(campaign: Campaign, kind: str, label: str, *watches: Watch | Held) -> Iterator[Undo]:
    """The block may still set the record's `label` and `details`."""
    undo = Undo(campaign=campaign, kind=kind, label=label, fighting=campaign.fighting)
    first_line = _last_line(campaign)
    earlier = [watch.read() for watch in watches]
    yield undo
    for watch, before in zip(watches, earlier, strict=True):
        after = watch.read()
        if gone := before.keys() - after.keys():
            after |= watch.read(gone)
        for pk in sorted(before.keys() | after.keys()):
            old, new = before.get(pk), after.get(pk)
            if old and new:
                differing = [column for column in old if old[column] != new[column]]
                kept = (*differing, *watch.steady)
                old, new = ({column: row[column] for column in kept} for row in (old, new))
            if old != new:
                undo.changes.append([watch.label, pk, old, new])
    undo.lines = [first_line, _last_line(campaign)]
    undo.save()
    # Now and then is often enough, and spares most actions the query.
    if not undo.pk % 8:
        campaign.undos.filter(pk__in=campaign.undos.values("pk")[UNDOS_KEPT:]).delete()


def latest(campaign: Campaign, *kinds: str) -> Undo | None:
    return campaign.undos.filter(kind__in=kinds).first()


def forget(campaign: Campaign, *kinds: str) -> None:
    campaign.undos.filter(kind__in=kinds).delete()


def take_back(campaign: Campaign, undo: Undo | None, *, erase: bool = True) -> None:
    """With `erase` its lines leave the log. Models loaded before are stale, but for `campaign`."""
    if undo is None:
        raise Illegal("There is nothing to undo.")
    if undo.fighting != campaign.fighting:
        since = "begun" if campaign.fighting else "ended"
        raise Illegal(f"“{undo.label}” cannot be undone: a fight has {since} since.")
    changes = [(apps.get_model(label), pk, old, new) for label, pk, old, new in undo.changes]
    for model, pk, _, new in changes:
        if new is not None:
            _check_untouched(undo, model, pk, new)
    try:
        with transaction.atomic():
            _put_back(undo, changes)
    except IntegrityError:
        raise Illegal(f"“{undo.label}” cannot be undone: something has taken its place.") from None
    if erase:
        campaign.log.filter(pk__gt=undo.lines[0], pk__lte=undo.lines[1]).delete()
    Undo.objects.filter(pk=undo.pk).delete()
    campaign.refresh_from_db()


def turn_round(campaign: Campaign, undo: Undo) -> None:
    """Takes the action back, and keeps a record whose own turning round does it again."""
    take_back(campaign, undo, erase=False)
    undo.pk, undo.changes = None, [[label, pk, new, old] for label, pk, old, new in undo.changes]
    undo.save()


def _check_untouched(undo: Undo, model: type[Model], pk: int, left: _Row) -> None:
    rows = model._base_manager.filter(pk=pk)
    if plain(rows.values(*left).first()) != plain(_values(model, left)):
        found = rows.first()
        what = found or f"its {model._meta.verbose_name}"
        raise Illegal(f"Too much has happened to {what} since, so “{undo.label}” stands.")


def _put_back(undo: Undo, changes: list[tuple[type[Model], int, _Row | None, _Row | None]]) -> None:
    # Old rows point away from the new ones before those go, so that no deletion cascades to them.
    for model, pk, old, new in changes:
        if old and new:
            model._base_manager.filter(pk=pk).update(**_values(model, old))
    for model, pk, old, _ in changes:
        if old is None:
            model._base_manager.filter(pk=pk).delete()
    for model, pk, old, new in changes:
        if old and new is None:
            model._base_manager.bulk_create([model(pk=pk, **_values(model, old))])
    for model, _, old, _ in changes:
        for column, value in (old or {}).items():
            field = _field(model, column)
            if isinstance(field, ForeignKey) and value is not None:
                parent = field.target_field.model
                if not parent._base_manager.filter(pk=value).exists():
                    gone = parent._meta.verbose_name
                    raise Illegal(f"“{undo.label}” cannot be undone: its {gone} has gone since.")


def _field(model: type[Model], column: str) -> "Field[Any, Any]":
    return next(field for field in model._meta.fields if column in (field.attname, field.name))


def _values(model: type[Model], row: _Row) -> _Row:
    return {column: _field(model, column).to_python(value) for column, value in row.items()}
