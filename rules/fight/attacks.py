"""Attacks: one at a time, or played automatically."""

from rules.checks import Check
from rules.errors import Illegal
from rules.events import Attacked, Revealed, Skipped
from rules.fight import commands, morale, order
from rules.fight.order import Turn
from rules.fight.scene import Scene
from rules.fight.state import Combatant
from rules.monsters import Attack
from rules.rulesets import Ruleset

PLAIN = commands.Attack()


def to_hit(
    ruleset: Ruleset, actor: Combatant, blow: Attack, target: Combatant, modifier: int = 0
) -> Check:
    return ruleset.attack.check(actor.level, target.guard, modifier + blow.bonus)


def blows_of(turn: Turn, weapon: int | None = None) -> tuple[Attack, ...]:
    """What the turn strikes with: one blow, or all of a monster's other routine."""
    actor = turn.actor
    if weapon is None:
        weapon = actor.weapon
        if not actor.routines:
            return ()
    if not 0 <= weapon < len(actor.routines):
        raise Illegal(f"{actor.name} has no such weapon.")
    if actor.kind is None or weapon:
        return actor.routines[weapon]
    return (actor.routines[0][turn.attack],)


def attack(scene: Scene, command: commands.Attack) -> None:
    turn = order.claim(scene, command.by)
    actor = turn.actor
    blows = blows_of(turn, command.weapon)
    if not blows:
        raise Illegal(f"{actor.name} has no attack. Skip its turn.")
    if command.damage is not None:
        if not blows[0].damage:
            raise Illegal(f"The {blows[0].name or 'attack'} has no damage dice to type.")
        blows[0].damage.check_typed(command.damage)
    if command.target:
        actor.target = chosen_target(scene, actor, command.target).name
    if order.aim(scene, actor) is None:
        raise Illegal(f"{actor.name} sees nobody to attack.")

    if actor.is_pc and command.weapon is not None:
        actor.weapon = command.weapon
    if not actor.is_pc and command.weapon:
        order.spend_all(scene.fight, actor)
    else:
        order.spend(scene.fight, turn)
    for index, blow in enumerate(blows):
        if target := order.aim(scene, actor):
            strike(scene, turn, blow, target, PLAIN if index else command)


def chosen_target(scene: Scene, actor: Combatant, name: str) -> Combatant:
    target = scene.find_seen(name)
    if target.side == actor.side:
        raise Illegal(f"{name} is on {actor.name}'s own side.")
    if not target.standing:
        word = scene.fight.status_word(target)
        raise Illegal(f"{name} is out of the fight ({word}). Pick another target.")
    return target


def reveal(scene: Scene, one: Combatant) -> None:
    one.hidden = False
    scene.events.append(Revealed(one.name))


def strike(
    scene: Scene, turn: Turn, blow: Attack, target: Combatant, command: commands.Attack
) -> bool:
    """Roll one blow and all that follows from it. Returns whether it carried an effect."""
    actor, modifier, is_cleave = turn.actor, command.modifier, turn.index is None
    if actor.hidden:
        reveal(scene, actor)
    attempt = to_hit(scene.ruleset, actor, blow, target, modifier).roll(scene.roller, command.d20)
    roll, damage, rider, fell, cleaves = None, 0, "", "", False
    if attempt.passed:
        rider = blow.effect
        if blow.damage:
            roll = blow.damage.roll(scene.roller, command.damage)
            damage = max(1, roll.total)
            target.hp = max(0, target.hp - damage)
        if not target.hp:
            target.status = "down"
            fell = scene.fight.status_word(target)
            if cleaves := actor.kind is None:
                scene.fight.cleaves.append(actor.name)
    scene.events.append(
        Attacked(
            actor.name, target.name, blow.name, attempt, roll,
            damage, rider, fell, cleaves, is_cleave, modifier,
        )
    )  # fmt: skip
    if damage and target.side == "monsters":
        morale.check_losses(scene, [target])
    return bool(rider)


def skip(scene: Scene, command: commands.Skip) -> None:
    pass_turn(scene, order.claim(scene, command.by))


def pass_turn(scene: Scene, turn: Turn) -> None:
    order.spend(scene.fight, turn)
    scene.events.append(Skipped(turn.actor.name, secret=turn.actor.hidden))


def play_turn(scene: Scene, turn: Turn) -> bool:
    """Play a settled turn as suggested. Returns whether the GM should now call a save."""
    blows, target = blows_of(turn), scene.by_name.get(turn.actor.target)
    if not blows or target is None:
        pass_turn(scene, turn)
        return False
    order.spend(scene.fight, turn)
    return strike(scene, turn, blows[0], target, PLAIN)


def play_round(scene: Scene, _: commands.PlayRound) -> None:
    turn: Turn | None = order.claim(scene)
    this_round = scene.fight.round
    while turn and scene.fight.round == this_round and not play_turn(scene, turn):
        turn = order.settle(scene)


def play_monsters(scene: Scene, _: commands.PlayMonsters) -> None:
    first = order.claim(scene)
    if first.actor.is_pc:
        raise Illegal(f"It is {first.actor.name}'s turn; the monsters have to wait.")
    turn: Turn | None = first
    # With only allies left standing no PC's turn comes, so stop after the next round.
    last_round = scene.fight.round + 1
    while turn and not turn.actor.is_pc and scene.fight.round <= last_round:
        if play_turn(scene, turn):
            return
        turn = order.settle(scene)
