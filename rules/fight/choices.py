"""What someone can do with their turn, and whom it is suggested for."""

import re
from typing import Literal, NamedTuple

from rules.effects import Spell
from rules.fight.order import Turn
from rules.fight.state import Combatant, Fight
from rules.monsters import powers
from rules.monsters.powers import Power
from rules.monsters.stats import Attack, Routine

TURNING = "turn undead"


class Special(NamedTuple):
    """A choice besides weapons."""

    kind: Literal["breath", "spell", "turning"]
    name: str
    # How many more times it can be used; None for no limit.
    left: int | None
    targets: tuple[str, ...] = ()
    routine: int | None = None
    spell: Spell | None = None


def breath_of(fight: Fight, combatant: Combatant, routine: Routine) -> Power | None:
    """The power that makes this routine one to save against, not to roll to hit."""
    if len(routine) == 1:
        for power in fight.powers_of(combatant):
            if power.kind == "breath" and power.name.casefold() == name_of(routine[0]).casefold():
                return power
    return None


def name_of(blow: Attack) -> str:
    return blow.name or blow.effect or "special attack"


def left_to_gm(blow: Attack, breath: Power | None) -> str:
    """The blow's printed effect, less the clauses that its breath's terms play."""
    if breath is None:
        return blow.effect
    terms = (
        (breath.save_halves, r"\bhalf\b|\bhalves\b|½|1/2"),
        (breath.deals_own_hp, r"\bhit points\b|\bhps?\b|^special$"),
        (breath.amount, r"\bday\b|\bdaily\b"),
    )
    played = [words for printed, words in terms if printed]
    if not played:
        return blow.effect
    clauses = filter(None, map(str.strip, re.split(r"[,;]| \+ | and ", blow.effect)))
    return ", ".join(text for text in clauses if not re.search("|".join(played), text, re.I))


def weapons(fight: Fight, combatant: Combatant) -> list[int]:
    """The routines that can be rolled to hit. From behind, only ranged and small weapons reach."""
    if combatant.kind is not None:
        return [
            at
            for at, routine in enumerate(combatant.routines)
            if not breath_of(fight, combatant, routine)
        ]
    shielded = combatant.behind and any(not friend.behind for friend in _friends(fight, combatant))
    return [
        at for at, (blow, *_) in enumerate(combatant.routines) if blow.from_behind or not shielded
    ]


def can_harm(fight: Fight, blow: Attack, target: Combatant) -> bool:
    proofs = fight.powers_of(target)
    if not proofs or blow.enchanted:
        return True
    return not powers.has(proofs, "only magic") and (
        blow.silver or not powers.has(proofs, "only silver")
    )


def casts_left(combatant: Combatant, spell: Spell) -> int:
    if not combatant.is_pc:
        return combatant.traits.spells.count(spell) - combatant.used.count(spell.name)
    return (
        combatant.spell_levels_left // spell.level
        if spell.level <= (combatant.level_now + 1) // 2
        else 0
    )


def targets_of(fight: Fight, caster: Combatant, spell: Spell) -> tuple[str, ...]:
    """Enemies for a hostile spell, the marked first; the worst hurt for a cure; else friends."""
    if spell.hostile:
        found = fight.opposing(caster)
        found.sort(key=lambda foe: (foe.name != caster.target, foe.behind))
    elif spell.healing:
        found = [friend for friend in _friends(fight, caster) if friend.hp < friend.max_hp]
        found.sort(key=lambda ally: ally.hp / ally.max_hp)
    elif spell.condition:
        found = sorted(_friends(fight, caster), key=lambda ally: ally is not caster)
    else:
        found = []
    return tuple(target.name for target in (found if spell.whole_room else found[: spell.level]))


def _friends(fight: Fight, of: Combatant) -> list[Combatant]:
    return [
        combatant
        for combatant in fight.side(of.side)
        if combatant.standing and (combatant is of or not combatant.hidden)
    ]


def specials(fight: Fight, turn: Turn) -> list[Special]:
    actor = turn.actor
    if turn.index is None:
        return []
    found = []
    for number, routine in enumerate(actor.routines):
        if power := breath_of(fight, actor, routine):
            name = name_of(routine[0])
            left = max(0, power.amount - actor.used.count(name)) if power.amount else None
            caught = tuple(combatant.name for combatant in fight.opposing(actor))
            found.append(Special("breath", name, left, caught, routine=number))
    for spell in dict.fromkeys(actor.traits.spells):
        targets = targets_of(fight, actor, spell)
        found.append(Special("spell", spell.name, casts_left(actor, spell), targets, spell=spell))
    if actor.traits.turns_undead:
        found.append(Special("turning", "Turn undead", int(TURNING not in actor.used)))
    return found
