"""The parts of a sheet, as immutable rows, so that a part that has not changed is not redrawn."""

from typing import NamedTuple

from characters.items import packs
from characters.items.packs import Pack
from characters.models import Character, Item
from characters.spells import learning
from readers.character_lines import Copied
from rules.characters import classes
from rules.characters.experience import Progress
from rules.characters.sheets import Sheet
from rules.effects import Spell


class Vitals(NamedTuple):
    campaign_id: int
    pk: int
    sheet: Sheet
    state: str
    back_at: int | None


class About(NamedTuple):
    campaign_id: int
    pk: int
    sheet: Sheet
    progress: Progress
    can_level: bool
    description: str
    notes: str
    line: Copied
    for_gm: bool


class Calling(NamedTuple):
    """What a class gives, and the spells that go with it."""

    campaign_id: int
    pk: int
    gifts: str
    # Each with whether there is enough left today to cast it.
    spells: tuple[tuple[Spell, bool], ...]
    spell_levels_left: int
    spell_levels: int
    learns: bool
    owed: int
    for_gm: bool


def calling(character: Character, sheet: Sheet, *, for_gm: bool) -> Calling | None:
    if not (sheet.class_shown or sheet.spell_levels):
        return None
    left = character.spell_levels_left
    most = min(left, sheet.top_spell_level)
    return Calling(
        character.campaign_id,
        character.pk,
        " · ".join(classes.gifts(sheet.character_class)),
        tuple((spell, spell.level <= most) for spell in character.known_spells),
        left,
        sheet.spell_levels,
        learning.learns(character),
        learning.owed(character),
        for_gm,
    )


def carried(character: Character) -> list[Item]:
    items = list(character.items.order_by("pk"))
    for item in items:
        item.campaign = character.campaign
    return items


def pile_size(campaign_id: int) -> int:
    return Item.objects.filter(campaign_id=campaign_id, holder=Item.Holder.PILE).count()


def of(character: Character, *, for_gm: bool) -> dict[str, Vitals | Pack | About | Calling | None]:
    items = carried(character)
    ids = character.campaign_id, character.pk
    sheet, progress = character.sheet, character.progress
    can_level = progress.can_level and character.active and not character.campaign.fighting
    line = Copied(
        sheet,
        character.xp,
        tuple((known.spell.name, known.from_scroll) for known in character.learned),
    )
    return {
        "vitals": Vitals(*ids, sheet, character.state, character.back_at),
        "calling": calling(character, sheet, for_gm=for_gm),
        "pack": packs.of(character, items),
        "about": About(
            *ids, sheet, progress, can_level, character.description, character.notes, line, for_gm
        ),
    }
