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


def stand(scene: Scene, one: Combatant) -> None:
    one.status = "standing"
    scene.returned.append(one)


def lift(scene: Scene, one: Combatant, ends: Callable[[Condition], object]) -> bool:
    """Returns whether any ended."""
    ended = [condition for condition in one.conditions if ends(condition)]
    one.conditions = tuple(condition for condition in one.conditions if condition not in ended)
    for condition in ended:
        if one.note == condition.name:
            one.note = ""
        if one.hp or one.is_pc:
            scene.events.append(
                Lifted(one.name, condition.name, secret=one.hidden or condition.secret)
            )
    freed = conditions.puts_out(ended) and not conditions.puts_out(one.conditions)
    if freed and one.status == "put out":
        stand(scene, one)
    return bool(ended)


def loosen_grips(scene: Scene) -> None:
    """A grip ends when its holder or its victim is down or gone."""
    fight = scene.fight
    able = {
        name for name in fight.holders if (one := scene.by_name[name]).standing and not one.hidden
    }
    holding = set()
    for one in fight.combatants:
        if grips := {condition.held_by for condition in one.conditions} - {""}:
            kept = grips & able if one.present and not one.hidden else set()
            broken = grips - kept
            lift(scene, one, lambda condition: condition.held_by in broken)  # noqa: B023
            holding |= kept
    fight.holders = tuple(name for name in fight.holders if name in holding)


def end_round(scene: Scene) -> None:
    """Damage is dealt, wounds close, and rounds count down."""
    hurt = []
    for one in scene.fight.combatants:
        if one.conditions and _bleed(scene, one):
            hurt.append(one)
        if one.hp < one.max_hp and one.present:
            _regenerate(scene, one)
        if one.hp == one.max_hp:
            one.rounds_hurt = 0
        if one.conditions and one.status != "removed":
            lift(scene, one, lambda condition: not conditions.after_round(condition))
            one.conditions = tuple(filter(None, map(conditions.after_round, one.conditions)))
    morale.check_losses(scene, hurt)
    if scene.fight.holders:
        loosen_grips(scene)


def _bleed(scene: Scene, one: Combatant) -> bool:
    before = one.hp
    for condition in one.conditions:
        if condition.damage and one.present:
            cause = "something" if condition.secret else condition.name
            inflict(scene, Effect(cause, condition.damage), one)
    return one.hp < before


def _regenerate(scene: Scene, one: Combatant) -> None:
    for power in scene.fight.powers_of(one):
        if power.kind == "regeneration":
            if one.rounds_hurt < power.delay:
                one.rounds_hurt += 1
                return
            amount = min(max(1, power.amount), one.max_hp - one.hp)
            one.hp += amount
            scene.events.append(Regenerated(one.name, amount, secret=one.hidden))
            return
