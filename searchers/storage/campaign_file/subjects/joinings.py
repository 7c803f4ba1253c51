"""Where the monsters that joined the latest fight came from, for its undo to put them back.

These are the only steps of the history that a file holds.
"""

import json
from collections.abc import Sized
from typing import TYPE_CHECKING, Any, Literal

import msgspec
from django.db.models import BooleanField, Field, Model

from adventures.models import Expedition, Section
from campaigns.history import changes
from campaigns.history.changes import Change, Changes
from campaigns.models import Campaign, HistoryStep
from encounters.models import Encounter
from rules.errors import Malformed
from rules.exploring import validation
from rules.fight.validation import require
from rules.monsters.stats import Group
from searchers.storage.campaign_file.records import (
    Ids,
    Position,
    Positions,
    Record,
    check_points_into,
    within,
)
from searchers.storage.campaign_file.subjects.encounters import check_group
from web.typed_json import TypedJSONField, plain

if TYPE_CHECKING:
    from searchers.storage.campaign_file.format import CampaignFile

Kind = Literal["encounter", "section", "expedition"]
_MODELS: dict[Kind, type[Model]] = {
    "encounter": Encounter,
    "section": Section,
    "expedition": Expedition,
}
_COLUMNS = ("monsters", "stocked", "played", "at_large", "meeting")


class Source(Record):
    kind: Kind
    position: Position
    # As they were on the other side of the step.
    columns: dict[str, Any]


class Joining(Record):
    step: Position
    sources: list[Source]


def _in_order(campaign: Campaign) -> dict[Kind, list[int]]:
    sections = Section.objects.filter(adventure__campaign=campaign)
    return {
        "section": list(sections.order_by("adventure", "position").values_list("pk", flat=True)),
        "expedition": list(
            Expedition.objects.filter(campaign=campaign).values_list("pk", flat=True)
        ),
    }


def _field(kind: Kind, column: str) -> "Field[Any, Any]":
    found = {field.name: field for field in _MODELS[kind]._meta.fields}.get(column)
    if column not in _COLUMNS or not isinstance(found, TypedJSONField | BooleanField):
        raise Malformed(f"No {kind} has “{column}” to put back.")
    return found


def write(file: "CampaignFile", campaign: Campaign, positions: Positions) -> None:
    latest, ids = campaign.fights.first(), _in_order(campaign)
    numbers = dict(latest.steps.values_list("pk", "number")) if latest else {}
    kinds = {model._meta.db_table: kind for kind, model in _MODELS.items()}

    def position(kind: Kind, pk: int) -> int | None:
        if kind == "encounter":
            return positions.of(Encounter, pk)  # type: ignore[no-any-return]
        return ids[kind].index(pk) if pk in ids[kind] else None

    file.more.joinings = [
        Joining(
            numbers[step.move],
            [
                Source(kind, at, {name: _read(value) for name, value in change.before.items()})
                for change in changes.unpacked(step.changes).rows
                if (kind := kinds.get(change.table))
                and (at := position(kind, change.pk)) is not None
            ],
        )
        for step in campaign.history.filter(move__gt=0).reverse()
        if step.move in numbers
    ]


def _read(stored: object) -> object:
    if isinstance(stored, str):
        return json.loads(stored)
    return stored if stored is None else bool(stored)


def _value(kind: Kind, column: str, value: object) -> object:
    field = _field(kind, column)
    require(value is not None or field.null, f"“{column}” is empty.")
    try:
        if isinstance(field, BooleanField):
            return msgspec.convert(value, bool)
        return field.to_python(value)
    except msgspec.ValidationError as error:
        raise Malformed(f"“{column}” is damaged: {error}") from None


@within("The monsters that joined the fight")
def check(file: "CampaignFile") -> None:
    more = file.more
    lists: dict[Kind, Sized] = {
        "encounter": file.encounters,
        "section": more.sections,
        "expedition": more.expeditions,
    }
    for joining in more.joinings:
        check_points_into(file.fights[-1].steps if file.fights else (), joining.step, "a step")
        for source in joining.sources:
            check_points_into(lists[source.kind], source.position, "a place")
            for column, stored in source.columns.items():
                value = _value(source.kind, column, stored)
                validation.check(value)
                for group in value if isinstance(value, tuple) else ():
                    if isinstance(group, Group):
                        check_group(group)


def load(file: "CampaignFile", campaign: Campaign, ids: Ids) -> None:
    latest = campaign.fights.first()
    if not (latest and file.more.joinings):
        return
    rows, moves = _in_order(campaign), dict(latest.steps.values_list("number", "pk"))

    def change(source: Source) -> Change:
        kind, at = source.kind, source.position
        pk = ids.at(Encounter, at) if kind == "encounter" else rows[kind][at]
        values = {name: _value(kind, name, value) for name, value in source.columns.items()}
        before = {
            name: value if isinstance(value, bool | None) else json.dumps(plain(value))
            for name, value in values.items()
        }
        return Change(_MODELS[kind]._meta.db_table, pk, "changed", before)

    for joining in file.more.joinings:
        changed = [change(source) for source in joining.sources if source.columns]
        HistoryStep.objects.create(
            campaign=campaign,
            label="Their joining in",
            clock=campaign.clock,
            fighting=True,
            move=moves[joining.step],
            changes=Changes(changed, set(), set()).packed(),
        )
