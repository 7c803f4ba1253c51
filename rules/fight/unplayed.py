"""What monsters are printed to do that the engine leaves to the GM, for a forecast to own up to."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.fight import choices, riders
from rules.fight.state import Combatant, Fight
from rules.monsters.stats import Monster

# What decides fights, and the powers that would mean that it is played after all.
_GRAVE = {
    r"swallow\w*|engulf\w*|dissolv\w*|disintegrat\w*|instant(?:ly)? (?:death|kill\w*)": (),
    r"death (?:ray|touch|gaze)|eye ?(?:rays?|stalks?)|invisib\w*|incorporeal|confus\w*": (),
    r"summons?|splits?|divides?|lycanthropy|mummy rot|causes? fear|fear aura|stench": (),
    r"charm(?:s|ing)?|song|hypnoti\w*|mesmeri\w*": ("spell",),
    r"casts?|spell-?cast\w*|spells": ("spell",),
    r"breath\w*": ("breath",),
    r"gaze": ("breath", "petrification"),
    r"petrif\w*|to stone": ("petrification",),
    r"paraly\w*": ("paralysis",),
    r"poison\w*|venom\w*": ("poison",),
    r"drains?|draining": ("energy drain", "blood drain"),
    r"regenerat\w*": ("regeneration",),
    r"(?:harmed|hurt|hit|damaged) only|only (?:be )?(?:harmed|hurt|hit|damaged)": (
        "only silver",
        "only magic",
    ),
}
_DENIED = re.compile(
    r"\b(?:immun\w*|unaffected|resist\w*|not?|never|cannot|against|vs\.?|sees?|detects?)\b", re.I
)
_LONGEST = 60


class Unplayed(NamedTuple):
    ignored: tuple[str, ...] = ()
    main_threat: bool = False


def of(fight: Fight) -> Unplayed:
    """Something grave is the main threat if its owners are a fair part of the monsters' levels."""
    monsters = [combatant for combatant in fight.side("monsters") if combatant.standing]
    found: dict[str, bool] = {}
    grave_kinds = set()
    of_each_kind = {monster.kind: monster for monster in monsters if monster.kind is not None}
    for kind, example in of_each_kind.items():
        monster = fight.kinds[kind]
        for what, grave in (
            *_attacks(fight, example, monster),
            *_spells(example),
            *_notes(monster),
        ):
            found[f"{monster.name}: {what[:_LONGEST]}"] = grave
            if grave:
                grave_kinds.add(kind)
    feared = sum(monster.level for monster in monsters if monster.kind in grave_kinds)
    return Unplayed(tuple(found), 5 * feared >= sum(monster.level for monster in monsters) > 0)


def _attacks(fight: Fight, combatant: Combatant, monster: Monster) -> Iterator[tuple[str, bool]]:
    if not monster.routines and not combatant.traits.spells:
        yield "no attack is printed", bool(monster.notes)
    played = choices.weapons(fight, combatant)[:1]
    for number, routine in enumerate(monster.routines):
        breath = choices.breath_of(fight, combatant, routine)
        for blow in routine:
            if riders.on(monster, blow) and (blow.effect or not breath):
                continue
            harms = blow.damage or (breath and breath.deals_own_hp)
            effect = choices.left_to_gm(blow, breath)
            if effect or not harms:
                what = effect or blow.name or "an attack with no damage"
                grave = not harms or _is_grave(what, monster) or "death" in what.lower()
                yield what, grave and (bool(breath) or number in played or bool(effect))


def _spells(combatant: Combatant) -> Iterator[tuple[str, bool]]:
    for spell in dict.fromkeys(combatant.traits.spells):
        if not spell.is_played and (spell.fighting or not spell.text):
            yield f"the spell {spell.name}", not spell.text


def _notes(monster: Monster) -> Iterator[tuple[str, bool]]:
    for clause in re.split(r"[.;\n]", monster.notes):
        if _is_grave(clause, monster):
            yield " ".join(clause.split()), True


def _is_grave(text: str, monster: Monster) -> bool:
    for words, kinds in _GRAVE.items():
        found = re.search(rf"\b(?:{words})\b", text, re.I)
        played = any(power.kind in kinds for power in monster.powers)
        if found and not played and not _DENIED.search(text[: found.start()]):
            return True
    return False
