"""How a wizard comes by spells: two at first, one with each level, and any from a scroll."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec
from django.db import transaction

from campaigns import log
from characters import party
from characters.models import Character, Item, Spell
from rules import effects, spells
from rules.errors import Illegal
from rules.events.party import SpellForgotten, SpellLearned
from rules.spells import Learned


class Lesson(NamedTuple):
    spell: effects.Spell
    scroll: Item | None = None


def learns(character: Character) -> bool:
    theirs = character.campaign.ruleset.class_named(character.class_name)
    return bool(theirs.spells) and not theirs.knows_whole_list


def owed(character: Character) -> int:
    """How many spells their levels have brought that are not chosen yet."""
    if not learns(character):
        return 0
    chosen = sum(not one.from_scroll for one in character.learned_spells)
    return max(0, spells.FIRST_SPELLS + character.level - 1 - chosen)


def lessons(character: Character) -> list[Lesson]:
    """What could be learned now."""
    if not learns(character):
        return []
    sheet, listed = character.sheet, Spell.values_in(character.campaign_id)
    their_list = sheet.character_class.spells
    found: list[Lesson] = []
    if owed(character):
        found += map(Lesson, spells.on_list(listed, their_list, sheet.top_spell_level))
    current = {spell.name.casefold(): spell for spell in listed}
    for scroll in character.items.filter(kind=Item.Kind.SCROLL):
        if scroll.magic:
            spell = current.get(scroll.magic.name.casefold(), scroll.magic)
            # A spell that the GM made up for one scroll is on no list.
            if their_list in spell.lists or not spell.lists:
                found.append(Lesson(spell, scroll))
    known = {one.spell.name.casefold() for one in character.learned_spells}
    return [one for one in found if one.spell.name.casefold() not in known]


def _keep(character: Character, learned: Iterable[Learned]) -> None:
    character.learned = msgspec.json.decode(msgspec.json.encode(list(learned)))
    character.save(update_fields=["learned"])


def begin_with(character: Character, chosen: Iterable[effects.Spell]) -> None:
    _keep(character, map(Learned, chosen))


@transaction.atomic
def learn(character: Character, lesson: Lesson) -> str:
    party.check_not_fighting(character)
    party.check_standing(character)
    if len(character.learned) >= spells.MOST_LEARNED:
        raise Illegal(f"Nobody knows more than {spells.MOST_LEARNED} spells.")
    _keep(character, [*character.learned_spells, Learned(lesson.spell, bool(lesson.scroll))])
    source = lesson.scroll.name if lesson.scroll else ""
    if lesson.scroll:
        lesson.scroll.delete()
    return log.tell(character.campaign, SpellLearned(character.name, lesson.spell.name, source))


@transaction.atomic
def forget(character: Character, name: str) -> str:
    party.check_not_fighting(character)
    _keep(character, [one for one in character.learned_spells if one.spell.name != name])
    return log.tell(character.campaign, SpellForgotten(character.name, name))
