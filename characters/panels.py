"""The parts of a sheet, as immutable rows, so that a part that has not changed is not redrawn."""

from typing import NamedTuple

from campaigns import sql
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


def carried(character: Character) -> list[Item]:
    items = sql.matching(Item, character_id=character.pk)
    for item in items:
        item.campaign = character.campaign
    return items


def pile_size(campaign_id: int) -> int:
    query = "SELECT COUNT(*) FROM characters_item WHERE campaign_id = %s AND holder = %s"
    return int(sql.rows(query, campaign_id, Item.Holder.PILE.value)[0][0])


def of(character: Character, *, for_gm: bool) -> dict[str, Vitals | Pack | About]:
    items = carried(character)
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
            pile_size(character.campaign_id),
        ),
        "about": About(
            *ids, sheet, progress, can_level, character.description, character.notes, for_gm
        ),
    }
