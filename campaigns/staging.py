"""Long writes go in short pieces, yet are all or nothing to every reader and across a kill.

They fill a draft, which is a campaign that has no seat and no link. One short transaction then
hands its rows over, or publishes it whole. Deleting runs the other way: what is to go becomes a
draft at once, and is swept afterwards.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import islice
from typing import Any, TypeVar

from django.db import DatabaseError, connection, transaction
from django.db.models import CASCADE, F, ManyToOneRel, Model
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from campaigns.models import Campaign, HistoryStep
from rules.errors import Illegal
from web import progress
from web.pacing import give_way, let_through

M = TypeVar("M", bound=Model)

# A draft this old was left by a process that was killed.
_ABANDONED = timedelta(hours=1)
# The date of one that is being swept, and so can no longer be published.
_DOOMED = datetime(2000, 1, 1, tzinfo=UTC)
_PIECE_SECONDS = 0.01
_FIRST_PIECE, _LARGEST_PIECE = 20, 500
# SQLite has no queue: another process's write finds the lock only by trying while it is free.
_GAP_SECONDS = 0.003
_PAGES_AT_ONCE = 256

_thread = threading.local()
_logger = logging.getLogger(__name__)


def _pieces() -> Iterator[int]:
    """How many rows each piece should take, going by how much work the last one was.

    By the wall clock, waiting for a busy server would shrink the pieces to one row each.
    """
    size = _FIRST_PIECE
    while True:
        began = time.thread_time()
        yield size
        took = max(time.thread_time() - began, _PIECE_SECONDS / 2)
        size = max(1, min(_LARGEST_PIECE, int(size * _PIECE_SECONDS / took)))
        if not connection.in_atomic_block:
            _pause()


def _pause() -> None:
    time.sleep(_GAP_SECONDS)
    let_through()
    if connection.vendor == "sqlite":
        # Or the log grows to megabytes, and whoever's write tips it over has to copy them all.
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")


@contextmanager
def draft(**columns: Any) -> Iterator[Campaign]:
    """Whatever is still in it at the end is swept."""
    columns |= {"invitation": None, "display": None, "draft_since": timezone.now()}
    with transaction.atomic():
        hidden = Campaign.objects.create(**columns)
    try:
        yield hidden
    finally:
        _try_to_sweep(hidden.pk)


def in_pieces(rows: Iterable[M]) -> Iterator[list[M]]:
    """Inserts rows of one model as they are made, and yields each piece with its ids."""
    rows = iter(rows)
    for size in _pieces():
        piece = []
        for row in islice(rows, size):
            piece.append(row)
            give_way()
        if not piece:
            return
        with transaction.atomic():
            made = type(piece[0])._default_manager.bulk_create(piece)
        progress.advance(len(made))
        yield made


def insert(rows: Iterable[M]) -> list[M]:
    return [row for piece in in_pieces(rows) for row in piece]


def _claim(hidden: Campaign, **columns: Any) -> None:
    unswept = Campaign.objects.filter(pk=hidden.pk, draft_since__gt=_DOOMED)
    if not unswept.update(**columns):
        raise Illegal("That took too long, so nothing was saved. Try again.")


def hand_over(hidden: Campaign, to: Campaign | None, *models: type[Model]) -> None:
    """Within the caller's transaction. Rows that point at these come along by themselves."""
    _claim(hidden, draft_since=timezone.now())
    for model in models:
        model._default_manager.filter(campaign=hidden).update(campaign=to)


def publish(hidden: Campaign) -> None:
    """The draft itself becomes a campaign. The caller's transaction gives it a seat."""
    new = Campaign()
    _claim(hidden, draft_since=None, invitation=new.invitation, display=new.display)
    hidden.refresh_from_db()


@transaction.atomic
def discard(campaign: Campaign) -> None:
    """It is gone for everyone at the commit. Its rows go once the request's view has returned."""
    Campaign.objects.filter(pk=campaign.pk).update(
        draft_since=_DOOMED, invitation=None, display=None, access_revision=F("access_revision") + 1
    )
    campaign.seats.all().delete()
    _thread.discarded = True


def sweeping(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[..., HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if vars(_thread).pop("discarded", False):
            sweep_abandoned()
        return response

    return middleware


def sweep_abandoned() -> None:
    old = Campaign.objects.filter(draft_since__lt=timezone.now() - _ABANDONED)
    shelves = HistoryStep.objects.filter(shelf__gt=0).values("shelf")
    for campaign_id in old.exclude(pk__in=shelves).values_list("pk", flat=True):
        _try_to_sweep(campaign_id)


def _try_to_sweep(campaign_id: int) -> None:
    """A draft that stays does no harm, and the next sweep finds it."""
    try:
        _sweep(campaign_id)
    except DatabaseError as error:
        _logger.warning("A draft is left to be swept later: %s", error)


def _sweep(campaign_id: int) -> None:
    hidden = Campaign.objects.filter(pk=campaign_id, draft_since__isnull=False)
    if hidden.update(draft_since=_DOOMED):
        for model, path in _dependants(Campaign, "pk", (Campaign,)):
            delete_in_pieces(model, **{path: campaign_id})
            give_way()
        hidden.delete()
        give_space_back()


@cache
def _dependants(
    model: type[Model], path: str, above: tuple[type[Model], ...]
) -> list[tuple[type[Model], str]]:
    """Leaves first, so that no piece drags a long cascade along."""
    found = []
    for link in model._meta.get_fields(include_hidden=True):
        if isinstance(link, ManyToOneRel) and link.on_delete is CASCADE:
            child, longer = link.field.model, f"{link.field.name}__{path}"
            if child not in above:
                found += [*_dependants(child, longer, (*above, child)), (child, longer)]
    return found


def delete_in_pieces(model: type[Model], **matching: Any) -> None:
    rows = model._default_manager.filter(**matching).order_by()
    for size in _pieces():
        ids = list(rows.values_list("pk", flat=True)[:size])
        if not ids:
            return
        rows.filter(pk__in=ids).delete()


def give_space_back() -> None:
    """SQLite keeps freed pages until it is asked. PostgreSQL's own vacuum sees to its files."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return
    with connection.cursor() as cursor:
        (free,) = cursor.execute("PRAGMA freelist_count").fetchone()
        for _ in range(0, free, _PAGES_AT_ONCE):
            # `execute` would stop after the first page.
            with connection.wrap_database_errors:
                cursor.executescript(f"PRAGMA incremental_vacuum({_PAGES_AT_ONCE})")
            _pause()
