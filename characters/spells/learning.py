"""How a wizard comes by spells: two at first, one with each level, and any from a scroll."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db import transaction

from campaigns import log
from characters.models import Character, Item, Spell
from characters.sheets import party
from rules import effects, spells
from rules.dice import Roller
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
    chosen = sum(not learned.from_scroll for learned in character.learned)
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
        if scroll.spell:
            spell = current.get(scroll.spell.name.casefold(), scroll.spell)
            # A spell that the GM made up for one scroll is on no list.
            if their_list in spell.lists or not spell.lists:
                found.append(Lesson(spell, scroll))
    known = {learned.spell.name.casefold() for learned in character.learned}
    return [lesson for lesson in found if lesson.spell.name.casefold() not in known]


def keep(character: Character, learned: Iterable[Learned]) -> None:
    character.learned = tuple(learned)
    character.save(update_fields=["learned"])


def choose_at_random(character: Character, roller: Roller) -> None:
    """Gives a new character every spell that their level brings."""
    open_to = [lesson.spell for lesson in lessons(character)]
    chosen = []
    for _ in range(min(owed(character), len(open_to))):
        chosen.append(roller.pick(open_to))
        open_to.remove(chosen[-1])
    if chosen:
        keep(character, map(Learned, chosen))


def look_up(campaign_id: int, named: Iterable[tuple[str, bool]]) -> tuple[list[Learned], list[str]]:
    """The spells of a copied line that are on the campaign's list, and the names that are not."""
    listed = {spell.name.casefold(): spell for spell in Spell.values_in(campaign_id)}
    found, unknown = {}, []
    for name, from_scroll in named:
        if spell := listed.get(name.casefold()):
            found[spell.name] = Learned(spell, from_scroll)
        else:
            unknown.append(name)
    if len(found) > spells.MOST_LEARNED:
        raise Illegal(f"Nobody knows more than {spells.MOST_LEARNED} spells. Forget one first.")
    return list(found.values()), unknown


@transaction.atomic
def learn(character: Character, lesson: Lesson) -> str:
    party.check_not_fighting(character)
    party.check_standing(character)
    if len(character.learned) >= spells.MOST_LEARNED:
        raise Illegal(f"Nobody knows more than {spells.MOST_LEARNED} spells. Forget one first.")
    keep(character, [*character.learned, Learned(lesson.spell, bool(lesson.scroll))])
    source = lesson.scroll.title if lesson.scroll else ""
    if lesson.scroll:
        lesson.scroll.delete()
    return log.tell(character.campaign, SpellLearned(character.name, lesson.spell.name, source))


@transaction.atomic
def forget(character: Character, name: str) -> str:
    party.check_not_fighting(character)
    keep(character, [learned for learned in character.learned if learned.spell.name != name])
    return log.tell(character.campaign, SpellForgotten(character.name, name))
