"""The parts of a sheet, as immutable rows, so that a part that has not changed is not redrawn."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from campaigns.models import Campaign
from characters.items import packs
from characters.items.packs import Pack
from characters.models import Character, Spell
from characters.spells import learning
from readers.character_lines import Copied
from rules import effects
from rules.characters import classes
from rules.characters.experience import Progress
from rules.characters.sheets import Sheet
from rules.spells import Learned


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
    for_gm: bool = False


class Calling(NamedTuple):
    """What a class gives, and the spells that go with it."""

    campaign_id: int
    pk: int
    gifts: str
    spell_levels_left: int
    spell_levels: int
    learns: bool
    owed: int
    # Each with whether there is enough left today to cast it.
    spells: tuple[tuple[effects.Spell, bool], ...] = ()
    for_gm: bool = False


class Panels(NamedTuple):
    vitals: Vitals
    pack: Pack
    about: About
    calling: Calling | None
    learned: tuple[Learned, ...]

    def shown(self, *, for_gm: bool) -> dict[str, Any]:
        """Adds what depends on the viewer, and on the spell list, which campaigns share."""
        calling, sheet = self.calling, self.vitals.sheet
        if calling and sheet.character_class.spells:
            most = min(calling.spell_levels_left, sheet.top_spell_level)
            known = Spell.known(calling.campaign_id, sheet, self.learned)
            castable = tuple((spell, spell.level <= most) for spell in known)
            calling = calling._replace(spells=castable, for_gm=for_gm)
        about = self.about._replace(for_gm=for_gm)
        return {"vitals": self.vitals, "pack": self.pack, "about": about, "calling": calling}


def _calling(character: Character, sheet: Sheet) -> Calling | None:
    if not (sheet.class_shown or sheet.spell_levels):
        return None
    return Calling(
        character.campaign_id,
        character.pk,
        " · ".join(classes.gifts(sheet.character_class)),
        character.spell_levels_left,
        sheet.spell_levels,
        learning.learns(character),
        learning.owed(character),
    )


def of(campaign: Campaign, characters: Sequence[Character]) -> list[Panels]:
    """In the same few queries for any number of characters."""
    return list(map(_panels, characters, packs.of(campaign, characters)))


def _panels(character: Character, pack: Pack) -> Panels:
    ids = character.campaign_id, character.pk
    sheet, progress = character.sheet.as_known, character.progress
    can_level = progress.can_level and character.active and not character.campaign.fighting
    line = Copied(
        sheet,
        character.xp,
        tuple((known.spell.name, known.from_scroll) for known in character.learned),
    )
    return Panels(
        Vitals(*ids, sheet, character.state, character.back_at),
        pack,
        About(*ids, sheet, progress, can_level, character.description, character.notes, line),
        _calling(character, sheet),
        character.learned,
    )
