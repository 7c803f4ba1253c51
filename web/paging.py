"""Newest-first pages that cost the same however long the list has grown."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from django.http import HttpRequest

T = TypeVar("T")

SIZE = 30
NEWEST = 2**31 - 1


@dataclass(frozen=True)
class Page(Generic[T]):
    rows: Sequence[T]
    # The value of ?before= that leads on; None on the last page.
    older: int | None
    is_first: bool


def number_in(request: HttpRequest, name: str, default: int) -> int:
    text = request.GET.get(name, "")
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else default


def before(request: HttpRequest) -> int:
    return number_in(request, "before", NEWEST)


def page(request: HttpRequest, rows: Sequence[T], key: Callable[[T], int]) -> Page[T]:
    """`rows` are up to SIZE + 1 of those before `before(request)`."""
    older = key(rows[SIZE - 1]) if len(rows) > SIZE else None
    return Page(rows[:SIZE], older, before(request) == NEWEST)
