"""What a fight leaves behind: XP, those who cannot walk away, and monsters to meet again."""

from collections import Counter
from collections.abc import Collection

from msgspec.structs import replace

from rules import experience
from rules.dice import Dice
from rules.fight.state import Combatant, Fight
from rules.monsters import Group


def defeated(fight: Fight) -> list[Combatant]:
    """Who counts at first; the GM has the last word."""
    monsters = fight.side("monsters")
    if fight.outcome in ("lost", "fled"):
        return [one for one in monsters if not one.hp]
    return [one for one in monsters if not one.standing]


def xp_of(fight: Fight, one: Combatant) -> int:
    if one.kind is None or one.xp_paid:
        return 0
    return experience.monster_xp(fight.ruleset, fight.kinds[one.kind].hit_dice.xp)


def xp_for(fight: Fight, monsters: Collection[Combatant]) -> int:
    return sum(xp_of(fight, one) for one in monsters)


def roll_call(fight: Fight, monsters: Collection[Combatant]) -> str:
    """The monsters by kind, such as "Goblin ×6, Ogre"."""
    counts = Counter(fight.kinds[one.kind].name for one in monsters if one.kind is not None)
    return ", ".join(name if count == 1 else f"{name} ×{count}" for name, count in counts.items())


def helpless(fight: Fight) -> list[Combatant]:
    """The PCs whose fate the GM has to name."""
    statuses = ("down", "put out") if fight.outcome in ("lost", "fled") else ("down",)
    return [one for one in fight.side("party") if one.is_pc and one.status in statuses]


def default_fate(fight: Fight) -> str:
    return "prisoner" if fight.outcome in ("lost", "fled") else "carried"


def hp_afterwards(fight: Fight, one: Combatant) -> int:
    return one.max_hp if one.hp and fight.ruleset.heals_after_fight else one.hp


def survivors(fight: Fight) -> list[Combatant]:
    """Monsters that got away, or that the party left standing."""
    return [one for one in fight.side("monsters") if one.status in ("withdrew", "standing")]


def regroup(fight: Fight, paid: Collection[str]) -> list[Group]:
    """The survivors as they would be met again. `paid` names those whose XP is given now."""
    bands: dict[tuple[int, bool], list[Combatant]] = {}
    for one in survivors(fight):
        if one.kind is not None:
            bands.setdefault((one.kind, one.xp_paid or one.name in paid), []).append(one)
    return [
        Group(
            replace(fight.kinds[kind], hp=tuple(one.max_hp for one in band)),
            Dice.fixed(len(band)),
            xp_paid=xp_paid,
            hp_left=tuple(one.hp for one in band),
        )
        for (kind, xp_paid), band in bands.items()
    ]
