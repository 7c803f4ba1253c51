"""What a fight leaves behind: XP, those who cannot walk away, and monsters to meet again."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple

from msgspec.structs import replace

from rules.characters import experience
from rules.conditions import Conditions, after_turns
from rules.dice import Dice
from rules.fight.state import Combatant, Fight
from rules.monsters.stats import Group


def party_is_gone(fight: Fight, outcome: str = "") -> bool:
    """Whether it has lost or fled, by the GM's `outcome` or else by the fight's own."""
    return (outcome or fight.outcome) in ("lost", "fled")


def defeated(fight: Fight, outcome: str = "") -> list[Combatant]:
    """Who counts at first; the GM has the last word. Nobody defeats what they never saw."""
    monsters = [combatant for combatant in fight.side("monsters") if not combatant.hidden]
    if party_is_gone(fight, outcome):
        return [monster for monster in monsters if not monster.hp]
    return [monster for monster in monsters if not monster.unbeaten]


def xp_of(fight: Fight, combatant: Combatant) -> int:
    if combatant.kind is None or combatant.xp_paid:
        return 0
    return experience.monster_xp(fight.ruleset, fight.kinds[combatant.kind].hit_dice.xp)


def xp_for(fight: Fight, monsters: Collection[Combatant]) -> int:
    return sum(xp_of(fight, monster) for monster in monsters)


def roll_call(fight: Fight, monsters: Collection[Combatant]) -> str:
    """The monsters by kind, such as "Goblin ×6, Ogre"."""
    counts = Counter(
        fight.kinds[monster.kind].name for monster in monsters if monster.kind is not None
    )
    return ", ".join(name if count == 1 else f"{name} ×{count}" for name, count in counts.items())


def helpless(fight: Fight, outcome: str = "") -> list[Combatant]:
    """The PCs whose fate the GM has to name."""
    statuses = ("down", "put out") if party_is_gone(fight, outcome) else ("down",)
    return [
        combatant
        for combatant in fight.side("party")
        if combatant.is_pc and combatant.status in statuses
    ]


def default_fate(fight: Fight, outcome: str = "") -> str:
    return "prisoner" if party_is_gone(fight, outcome) else "carried"


def hp_afterwards(fight: Fight, combatant: Combatant) -> int:
    return combatant.max_hp if combatant.hp and fight.ruleset.heals_after_fight else combatant.hp


def conditions_afterwards(combatant: Combatant) -> Conditions:
    return tuple(condition for condition in combatant.conditions if condition.outlasts_fight)


def after_drain(combatant: Combatant) -> tuple[int, int]:
    """The level and maximum hp that are left if the drain is to last."""
    level = max(1, combatant.level_now)
    return level, max(1, combatant.max_hp * level // combatant.level)


class Survivors(NamedTuple):
    staying: list[Combatant]
    routed: list[Combatant]
    surrendered: list[Combatant]


def survivors(fight: Fight, outcome: str = "", beaten: Collection[str] = ()) -> Survivors:
    """The monsters that live on. A party that holds the field has dealt with the `beaten`."""
    gone = party_is_gone(fight, outcome)
    left = Survivors([], [], [])
    for monster in fight.side("monsters"):
        if not monster.hp:
            continue
        if monster.status in ("withdrew", "left"):
            left.routed.append(monster)
        elif monster.status == "surrendered" and not gone:
            left.surrendered.append(monster)
        elif gone or monster.name not in beaten:
            left.staying.append(monster)
    return left


def fallen(fight: Fight, outcome: str, beaten: Collection[str]) -> list[Combatant]:
    """The monsters that are dead or in the party's hands, with all that they carry."""
    left = survivors(fight, outcome, beaten)
    free = {monster.name for monster in left.routed + left.staying}
    return [monster for monster in fight.side("monsters") if monster.name not in free]


def regroup(fight: Fight, paid: Collection[str], outcome: str = "", now: int = 0) -> list[Group]:
    """Those still free, as they would be met again. `paid` names those whose XP is given now."""
    left = survivors(fight, outcome, paid)
    free = {monster.name for monster in left.routed + left.staying}
    return as_groups(
        fight, [combatant for combatant in fight.combatants if combatant.name in free], paid, now
    )


def as_groups(
    fight: Fight, monsters: Collection[Combatant], paid: Collection[str], now: int
) -> list[Group]:
    bands: dict[tuple[int, str, bool, bool, tuple[str, ...], Conditions], list[Combatant]] = {}
    for monster in monsters:
        if monster.kind is not None:
            xp_paid = monster.xp_paid or monster.name in paid
            alike = (
                monster.kind,
                monster.origin,
                xp_paid,
                monster.hidden,
                daily_uses(fight, monster),
                conditions_afterwards(monster),
            )
            bands.setdefault(alike, []).append(monster)
    return [
        Group(
            replace(fight.kinds[kind], hp=tuple(monster.max_hp for monster in band)),
            Dice.fixed(len(band)),
            hidden=hidden,
            xp_paid=xp_paid,
            hp_left=tuple(monster.hp for monster in band),
            conditions=borne,
            borne_at=now if borne else 0,
            used=used,
            used_on=fight.day if used else 0,
            origin=origin,
        )
        for (kind, origin, xp_paid, hidden, used, borne), band in bands.items()
    ]


def as_met_again(groups: Iterable[Group], now: int) -> tuple[Group, ...]:
    """With what is left of their conditions by now."""

    def aged(group: Group) -> Group:
        since = group.borne_at
        left = (after_turns(borne, since, max(0, now - since)) for borne in group.conditions)
        return replace(group, conditions=tuple(filter(None, left)), borne_at=0)

    return tuple(aged(group) if group.borne_at else group for group in groups)


def daily_uses(fight: Fight, monster: Combatant) -> tuple[str, ...]:
    """What it has used, less any breath that has no count."""
    endless = {
        power.name.casefold()
        for power in fight.powers_of(monster)
        if power.kind == "breath" and not power.amount
    }
    return tuple(sorted(name for name in monster.used if name.casefold() not in endless))
