"""What every subject of a campaign file shares: its types, its links and its plainest checks."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence, Sized
from contextlib import contextmanager
from datetime import datetime
from typing import Annotated, Any, TypeVar

import msgspec
from django.db.models import Model, QuerySet
from msgspec import Meta, Struct

from campaigns import staging
from rules import limits
from rules.errors import Malformed, Refusal
from rules.fight.validation import require
from web.pacing import give_way, paced

# A link to another record: its place in its list, from 0.
Position = Annotated[int, Meta(ge=0)]
Clock = Annotated[int, Meta(ge=0, le=limits.CLOCK_TURNS)]
Moment = Annotated[datetime, Meta(tz=True)]
HpLeft = Annotated[int, Meta(ge=0, le=limits.HP)]
Sentence = Annotated[str, Meta(max_length=3 * limits.NAME)]
Description = Annotated[str, Meta(max_length=limits.DESCRIPTION)]
Notes = Annotated[str, Meta(max_length=limits.NOTES)]
# Well inside what Python and both databases can hold in any time zone.
YEARS = range(1970, 9000)


class Record(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A field with a default may be left out, so a released default must never change."""


M = TypeVar("M", bound=Model)
R = TypeVar("R", bound=Struct)


class Positions:
    """While a file is written: the position that each row has in it."""

    def __init__(self) -> None:
        self._by_model: dict[type[Model], dict[int | None, int]] = defaultdict(dict)

    def number(self, rows: QuerySet[M]) -> Iterator[M]:
        """Yields the rows, and notes the position of each."""
        positions = self._by_model[rows.model]
        for position, row in enumerate(paced(rows)):
            positions[row.pk] = position
            yield row

    def of(self, model: type[Model], pk: int | None) -> Any:
        """None for an empty link."""
        return self._by_model[model].get(pk)


class Ids:
    """While a file is loaded: the id of the row that each record became."""

    def __init__(self) -> None:
        self._by_model: dict[type[Model], list[int]] = defaultdict(list)

    def insert(self, rows: Iterable[M]) -> list[M]:
        made = staging.insert(rows)
        for row in made:
            self._by_model[type(row)].append(row.pk)
        return made

    def at(self, model: type[Model], position: int | None) -> Any:
        """None for an empty link."""
        return None if position is None else self._by_model[model][position]


def record(kind: type[R], row: Model, **own: Any) -> R:
    """Makes a row's record. Fields that are not given are the row's columns of the same name."""
    give_way()
    return kind(
        **{name: getattr(row, name) for name in kind.__struct_fields__ if name not in own}, **own
    )


def columns(record: Struct, *but: str) -> dict[str, Any]:
    """A record's fields, to make its row from."""
    return {name: getattr(record, name) for name in record.__struct_fields__ if name not in but}


def as_stored(text: str) -> Any:
    """Passes stored JSON into the file unread, since years of events would take long to decode."""
    give_way()
    return msgspec.Raw(text) if text else []


@contextmanager
def within(part: str) -> Iterator[None]:
    """Names the part of the file in any refusal."""
    try:
        yield
    except Refusal as refusal:
        raise Malformed(f"{part}: {refusal}") from refusal


def check_moment(moment: datetime) -> None:
    require(moment.year in YEARS, f"The year {moment.year} is out of range.")


def check_points_into(records: Sized, position: int | None, noun: str) -> None:
    require(position is None or position < len(records), f"It names {noun} that is not there.")


def check_distinct(keys: Sequence[Hashable], plural: str) -> None:
    require(len(set(keys)) == len(keys), f"Two {plural} are the same.")
