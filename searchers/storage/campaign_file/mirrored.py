"""The tables that a campaign file mirrors column for column, so that a new column needs no code.

A model gives the type of each JSON column in `SHAPES`, and in `STAYS` those that do not travel.
Its `check_loaded` looks at what types cannot say. A link to a row is that row's position.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime
from decimal import Decimal
from typing import Annotated, Any, NamedTuple

import msgspec
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Model
from msgspec import Meta

from adventures.limits import ADVENTURE_TEXT
from adventures.maps import pictures
from adventures.models import Adventure, Expedition, KeyedRoom, Picture, RollTable, Section
from campaigns import staging
from campaigns.models import Campaign, Evening
from characters.models import Haul, Shop, Spell, Worn
from rules import limits
from rules.errors import Malformed
from rules.fight.validation import require
from web.pacing import give_way, paced

# For each model, from a row's id to its position, and the other way.
Positions = dict[type[Model], dict[Any, int]]
Ids = dict[type[Model], list[int]]

_TYPES: dict[str, Any] = {
    "BooleanField": bool,
    "BinaryField": bytes,
    "DateTimeField": Annotated[datetime, Meta(tz=True)],
    "DecimalField": Decimal,
    "ForeignKey": Annotated[int, Meta(ge=0)],
    "OneToOneField": Annotated[int, Meta(ge=0)],
    "PositiveIntegerField": Annotated[int, Meta(ge=0, le=limits.CLOCK_TURNS)],
    "PositiveSmallIntegerField": Annotated[int, Meta(ge=0, le=limits.LEVEL)],
}


class Table(NamedTuple):
    model: type[Model]
    # How it is reached from its campaign.
    path: str = "campaign"
    # No two rows have the same value in this column.
    unique: str = ""

    @property
    def columns(self) -> list[Any]:
        staying = ("id", "campaign", *getattr(self.model, "STAYS", ()))
        return [field for field in self.model._meta.fields if field.name not in staying]


# Each comes after those that it must point to.
TABLES = {
    "spells": Table(Spell, unique="name"),
    "worn": Table(Worn, "character__campaign"),
    "hauls": Table(Haul, "award__campaign", "award"),
    "shops": Table(Shop, unique="campaign"),
    "evenings": Table(Evening, unique="number"),
    "adventures": Table(Adventure),
    "pictures": Table(Picture, "adventure__campaign"),
    "sections": Table(Section, "adventure__campaign"),
    "tables": Table(RollTable, "section__adventure__campaign"),
    "rooms": Table(KeyedRoom, "section__adventure__campaign", "encounter"),
    "expeditions": Table(Expedition, unique="campaign"),
}


def _type_of(field: Any) -> Any:
    if isinstance(field, models.JSONField):
        return getattr(field, "shape")  # noqa: B009
    text = Annotated[str, Meta(max_length=field.max_length or ADVENTURE_TEXT)]
    kind = _TYPES.get(field.get_internal_type(), text)
    return kind | None if field.null else kind


def _default_of(field: Any) -> Any:
    """A file may leave out a column that a migration could add without asking for a value."""
    if field.has_default() or field.null or (field.blank and field.empty_strings_allowed):
        kind = _type_of(field)
        return msgspec.field(default_factory=lambda: msgspec.convert(field.get_default(), kind))
    return msgspec.NODEFAULT


def _record_of(table: Table) -> Any:
    fields = [(field.name, _type_of(field), _default_of(field)) for field in table.columns]
    return msgspec.defstruct(table.model.__name__, fields, kw_only=True, forbid_unknown_fields=True)


_RECORDS = {name: _record_of(table) for name, table in TABLES.items()}
More: Any = msgspec.defstruct(
    "More",
    [(name, list[record], []) for name, record in _RECORDS.items()],  # type: ignore[valid-type]
    omit_defaults=True,
    forbid_unknown_fields=True,
)


def write(campaign: Campaign, positions: Positions) -> Any:
    found = {}
    for name, table in TABLES.items():
        rows = table.model._default_manager.filter(**{table.path: campaign}).order_by("pk")
        found[name] = list(paced(rows.values("id", *(field.name for field in table.columns))))
        positions[table.model] = {row.pop("id"): at for at, row in enumerate(found[name])}
    for name, table in TABLES.items():
        for field in filter(lambda one: one.is_relation, table.columns):
            for row in found[name]:
                row[field.name] = positions[field.related_model].get(row[field.name])
    return More(**{name: [_RECORDS[name](**row) for row in found[name]] for name in TABLES})


def _row(table: Table, record: Any, ids: Mapping[type[Model], Sequence[int]]) -> Model:
    """A link to a table that is not in `ids` yet is left empty."""
    values = {}
    for field in table.columns:
        value = getattr(record, field.name)
        if field.is_relation:
            known = value is not None and field.related_model in ids
            value = ids[field.related_model][value] if known else None
        values[field.attname] = value
    return table.model(**values)


def count(more: Any) -> int:
    return sum(len(getattr(more, name)) for name in TABLES)


def check(more: Any, sizes: dict[type[Model], int]) -> None:
    """`sizes` are those of the file's other lists."""
    sizes = sizes | {table.model: len(getattr(more, name)) for name, table in TABLES.items()}
    ids = {model: range(size) for model, size in sizes.items()}
    for name, table in TABLES.items():
        records = getattr(more, name)
        distinct = {getattr(record, table.unique, None) for record in records}
        require(not table.unique or len(distinct) == len(records), f"Two {name} are the same.")
        for record in records:
            try:
                _check_row(table, _row(table, record, ids))
            except IndexError:
                raise Malformed(f"One of its {name} names something that is not there.") from None
            give_way()
    sectioned = {section.adventure for section in more.sections}
    require(len(sectioned) == len(more.adventures), "An adventure has no section.")
    for picture in more.pictures:
        pictures.size_of(picture.data)


def _check_row(table: Table, row: Model) -> None:
    for field in table.columns:
        value = getattr(row, field.attname)
        try:
            if not field.is_relation and value not in field.empty_values:
                field.clean(value, row)
        except ValidationError as error:
            raise Malformed(
                f"{row._meta.verbose_name}, {field.name}: {error.messages[0]}"
            ) from None
    if check_loaded := getattr(row, "check_loaded", None):
        check_loaded()


def load(more: Any, campaign: Campaign, ids: Ids) -> None:
    made = {}
    for name, table in TABLES.items():
        made[name] = [_row(table, record, ids) for record in getattr(more, name)]
        for row in made[name] if table.path == "campaign" else ():
            setattr(row, "campaign", campaign)  # noqa: B010
        ids[table.model] = [row.pk for row in staging.insert(made[name])]
    # Sections and tables point at each other.
    for section, record in zip(made["sections"], more.sections, strict=True):
        if record.wandering is not None:
            Section.objects.filter(pk=section.pk).update(wandering=ids[RollTable][record.wandering])
