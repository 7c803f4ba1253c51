"""What effects leave on combatants, and what the end of a round does to it."""

from collections.abc import Callable

from msgspec.structs import replace

from rules import conditions
from rules.conditions import Condition
from rules.effects import Effect, apply
from rules.events import Lifted, Regenerated, Struck
from rules.fight import morale
from rules.fight.commands import NO_DICE, OwnDice
from rules.fight.scene import Scene
from rules.fight.state import Combatant


def tell(scene: Scene, victim: Combatant, struck: Struck) -> None:
    """Set the status of someone who has just suffered this, and tell of it."""
    fell = ""
    if not victim.hp:
        victim.status = "down"
        fell = scene.fight.status_word(victim)
    elif victim.status in ("down", "standing") and conditions.puts_out(victim.conditions):
        victim.status = "put out"
    elif victim.status == "down":
        stand(scene, victim)
    unseen = bool(struck.condition and struck.condition.secret and not struck.cause)
    scene.events.append(replace(struck, fell=fell, secret=victim.hidden or unseen))


def inflict(scene: Scene, effect: Effect, victim: Combatant, dice: OwnDice = NO_DICE) -> Struck:
    struck = apply(
        effect, victim, scene.ruleset, scene.roller, dice.damage, dice.d20, dice.modifier
    )
    tell(scene, victim, struck)
    # With no condition of its own, the effect's name is all that says why they are out.
    named_for_it = struck.condition and struck.condition.name == effect.name
    if effect.puts_out and victim.status == "put out" and named_for_it:
        victim.note = victim.note or effect.name
    return struck


def stand(scene: Scene, combatant: Combatant) -> None:
    combatant.status = "standing"
    scene.returned.append(combatant)


def lift(scene: Scene, combatant: Combatant, ends: Callable[[Condition], object]) -> bool:
    """Returns whether any ended."""
    ended = [condition for condition in combatant.conditions if ends(condition)]
    combatant.conditions = tuple(
        condition for condition in combatant.conditions if condition not in ended
    )
    for condition in ended:
        if combatant.note == condition.name:
            combatant.note = ""
        if combatant.hp or combatant.is_pc:
            scene.events.append(
                Lifted(combatant.name, condition.name, secret=combatant.hidden or condition.secret)
            )
    freed = conditions.puts_out(ended) and not conditions.puts_out(combatant.conditions)
    if freed and combatant.status == "put out":
        stand(scene, combatant)
    return bool(ended)


def loosen_grips(scene: Scene) -> None:
    """A grip ends when its holder or its victim is down or gone."""
    fight = scene.fight
    able = {
        name
        for name in fight.holders
        if (combatant := scene.by_name[name]).standing and not combatant.hidden
    }
    holding = set()
    for combatant in fight.combatants:
        if grips := {condition.held_by for condition in combatant.conditions} - {""}:
            kept = grips & able if combatant.present and not combatant.hidden else set()
            broken = grips - kept
            lift(scene, combatant, lambda condition: condition.held_by in broken)  # noqa: B023
            holding |= kept
    fight.holders = tuple(name for name in fight.holders if name in holding)


def end_round(scene: Scene) -> None:
    """Damage is dealt, wounds close, and rounds count down."""
    hurt = []
    for combatant in scene.fight.combatants:
        if combatant.conditions and _bleed(scene, combatant):
            hurt.append(combatant)
        if combatant.hp < combatant.max_hp and combatant.present:
            _regenerate(scene, combatant)
        if combatant.hp == combatant.max_hp:
            combatant.rounds_hurt = 0
        if combatant.conditions and combatant.status != "removed":
            lift(scene, combatant, lambda condition: not conditions.after_round(condition))
            combatant.conditions = tuple(
                filter(None, map(conditions.after_round, combatant.conditions))
            )
    morale.check_losses(scene, hurt)
    if scene.fight.holders:
        loosen_grips(scene)


def _bleed(scene: Scene, combatant: Combatant) -> bool:
    before = combatant.hp
    for condition in combatant.conditions:
        if condition.damage and combatant.present:
            cause = "something" if condition.secret else condition.name
            inflict(scene, Effect(cause, condition.damage), combatant)
    return combatant.hp < before


def _regenerate(scene: Scene, combatant: Combatant) -> None:
    for power in scene.fight.powers_of(combatant):
        if power.kind == "regeneration":
            if combatant.rounds_hurt < power.delay:
                combatant.rounds_hurt += 1
                return
            amount = min(max(1, power.amount), combatant.max_hp - combatant.hp)
            combatant.hp += amount
            scene.events.append(Regenerated(combatant.name, amount, secret=combatant.hidden))
            return
