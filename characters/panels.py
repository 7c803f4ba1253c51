"""The parts of a sheet, as immutable rows, so that a part that has not changed is not redrawn."""

from collections.abc import Sequence
from typing import NamedTuple

from characters import inventory
from characters.models import Character, Item
from rules.carrying import Load
from rules.experience import Progress
from rules.sheets import Sheet


class Vitals(NamedTuple):
    campaign_id: int
    pk: int
    sheet: Sheet
    state: str
    back_at: int | None


class Slot(NamedTuple):
    pk: int
    name: str
    detail: str


class Pack(NamedTuple):
    campaign_id: int
    pk: int
    load: Load
    slots_sum: str
    items: tuple[Slot, ...]
    heaps: tuple[Slot, ...]
    in_pile: int


class About(NamedTuple):
    campaign_id: int
    pk: int
    sheet: Sheet
    progress: Progress
    can_level: bool
    description: str
    notes: str
    for_gm: bool


def of(
    character: Character, items: Sequence[Item], in_pile: int, *, for_gm: bool
) -> dict[str, Vitals | Pack | About]:
    ids = character.campaign_id, character.pk
    sheet, progress = character.sheet, character.progress
    can_level = progress.can_level and character.active and not character.campaign.fighting
    return {
        "vitals": Vitals(*ids, sheet, character.state, character.back_at),
        "pack": Pack(
            *ids,
            inventory.load(character, items),
            sheet.slots_sum,
            tuple(Slot(item.pk, item.name, item.detail) for item in items if not item.tiny),
            tuple(Slot(item.pk, str(item), item.detail) for item in items if item.tiny),
            in_pile,
        ),
        "about": About(
            *ids, sheet, progress, can_level, character.description, character.notes, for_gm
        ),
    }
