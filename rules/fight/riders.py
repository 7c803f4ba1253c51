"""What rides on a monster's hit, and the saves that wait to be rolled."""

from typing import get_args

from msgspec.structs import replace

from rules import conditions, effects
from rules.conditions import Condition
from rules.dice import Dice
from rules.effects import Effect
from rules.errors import Illegal
from rules.events import Waived
from rules.fight import commands, lingering, morale
from rules.fight.scene import Scene
from rules.fight.state import Combatant, Peril
from rules.monsters import powers
from rules.monsters.powers import Power
from rules.monsters.stats import Attack, Monster

PARALYSIS_TURNS = Dice(2, 4)
GRIP_DAMAGE = Dice(1, 4)
_KINDS = get_args(powers.RiderKind)


def on(monster: Monster, blow: Attack) -> list[Power]:
    return [power for power in monster.powers if _rides(monster, power, blow)]


def _rides(monster: Monster, power: Power, blow: Attack) -> bool:
    if power.kind not in _KINDS:
        return False
    blows = [attack for routine in monster.routines for attack in routine]
    # The attack that it names may have been renamed since.
    if power.name and any(blow.name.casefold() == power.name.casefold() for blow in blows):
        return blow.name.casefold() == power.name.casefold()
    if power.name == powers.EVERY_ATTACK:
        return True
    return bool(blow.effect) or not any(blow.effect for blow in blows)


def effect_of(monster: Monster, power: Power, blow: Attack, attacker: str) -> Effect:
    name = power.kind
    match name:
        case "poison":
            return Effect(name, power.dice or effects.DANGERS["person"], save=True, banes=(name,))
        case "paralysis":
            lasts: conditions.Lasts = "rounds" if power.in_rounds else "turns"
            # An elf is proof against a ghoul's paralysis, and no other.
            whose = [
                f"{word}'s {name}" for word in monster.name.casefold().replace(",", "").split()
            ]
            return Effect(
                name,
                save=True,
                condition=Condition("paralysed", lasts, puts_out=True),
                duration=power.dice or PARALYSIS_TURNS,
                banes=(name, *whose),
            )
        case "petrification":
            return Effect(name, save=True, condition=conditions.PETRIFIED)
        case "energy drain":
            return Effect(name, condition=Condition("drained", "fight", drained=power.amount or 1))
    damage = power.dice or blow.damage or GRIP_DAMAGE
    state = "constricted" if name == "constriction" else "losing blood"
    return Effect(name, condition=Condition(state, "fight", damage=damage, held_by=attacker))


def follow(scene: Scene, attacker: Combatant, blow: Attack, victim: Combatant) -> None:
    """After a hit. What allows a save waits for it; the rest lands at once."""
    fight = scene.fight
    assert attacker.kind is not None
    monster = fight.kinds[attacker.kind]
    for power in on(monster, blow):
        effect = effect_of(monster, power, blow, attacker.name)
        if not victim.hp:
            return
        if effect.save and not effects.is_immune(victim, effect):
            fight.perils += (Peril(victim.name, attacker.name, blow.name, effect),)
            continue
        lingering.inflict(scene, effect, victim)
        if effect.condition and effect.condition.held_by and attacker.name not in fight.holders:
            fight.holders += (attacker.name,)


def drop_moot(scene: Scene) -> None:
    """No save waits once its victim is out of it, nor a rider's once its attacker is."""

    def matters(peril: Peril) -> bool:
        victim, attacker = scene.by_name[peril.victim], scene.by_name[peril.attacker]
        threatens = peril.loosed or attacker.standing
        return victim.present and threatens and not (victim.hidden or attacker.hidden)

    scene.fight.perils = tuple(filter(matters, scene.fight.perils))


def _take_next(scene: Scene) -> Peril:
    if not scene.fight.perils:
        raise Illegal("No save is waiting.")
    peril, scene.fight.perils = scene.fight.perils[0], scene.fight.perils[1:]
    return peril


def _with_typed(peril: Peril, command: commands.Save | commands.AskSave) -> Peril:
    peril.effect.check_typed(command.damage)
    damage = peril.damage if command.damage is None else command.damage
    return replace(peril, damage=damage, modifier=peril.modifier + command.modifier)


def save(scene: Scene, command: commands.Save) -> None:
    peril = _take_next(scene)
    if command.by and command.by != peril.victim:
        raise Illegal(f"It is {peril.victim}'s save, not {command.by}'s.")
    victim, peril = scene.by_name[peril.victim], _with_typed(peril, command)
    dice = commands.OwnDice(command.d20, peril.damage, peril.modifier)
    struck = lingering.inflict(scene, peril.effect, victim, dice)
    morale.check_losses(scene, [victim] if struck.damage else [])


def save_all(scene: Scene) -> None:
    while scene.fight.perils:
        drop_moot(scene)
        if scene.fight.perils:
            save(scene, commands.Save())


def ask(scene: Scene, command: commands.AskSave) -> None:
    peril = _with_typed(_take_next(scene), command)
    if not scene.by_name[peril.victim].is_pc:
        raise Illegal(f"{peril.victim} has no phone to ask. Roll the save here.")
    scene.fight.perils = (replace(peril, asked=True), *scene.fight.perils)


def waive(scene: Scene, _: commands.Waive) -> None:
    peril = _take_next(scene)
    scene.events.append(Waived(peril.victim, peril.effect.name))
