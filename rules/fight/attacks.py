"""Attacks: one at a time, or played automatically."""

from rules.characters.checks import Check
from rules.errors import Illegal
from rules.events import Attacked, Skipped, Struck
from rules.fight import choices, commands, magic, morale, order, riders, tactics
from rules.fight.naming import reveal
from rules.fight.order import Turn
from rules.fight.scene import Scene
from rules.fight.state import Combatant, Glance
from rules.monsters.stats import Attack
from rules.rulesets import Ruleset

PLAIN = commands.Attack()
AGAINST_THE_HELPLESS = 4


def to_hit(
    ruleset: Ruleset, actor: Combatant, blow: Attack, target: Combatant, modifier: int = 0
) -> Check:
    level = actor.level
    if actor.conditions or target.conditions:
        level = actor.level_now
        modifier += sum(condition.to_hit for condition in actor.conditions)
        modifier -= sum(condition.to_ac for condition in target.conditions)
    if target.status == "put out":
        modifier += AGAINST_THE_HELPLESS
    level = min(level, actor.traits.fights_as or level)
    return ruleset.attack.check(level, target.guard, modifier + blow.bonus)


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
    fight = scene.fight
    if fight.perils and not command.by:
        riders.save(scene, commands.Save(command.d20, command.modifier, damage=command.damage))
        return
    turn = order.claim(scene, command.by)
    actor, weapon = turn.actor, command.weapon
    blows = blows_of(turn, weapon)
    if not blows:
        raise Illegal(f"{actor.name} has no attack. Skip its turn.")
    if actor.behind and (actor.weapon if weapon is None else weapon) not in choices.weapons(
        fight, actor
    ):
        raise Illegal(
            f"{actor.name} is behind, and the {blows[0].name} does not reach. "
            "Step forward, or pick another weapon."
        )
    if command.damage is not None:
        if not blows[0].damage:
            raise Illegal(f"The {blows[0].name or 'attack'} has no damage dice to type.")
        blows[0].damage.check_typed(command.damage)
    target = (
        chosen_target(scene, actor, command.target) if command.target else order.aim(scene, actor)
    )
    if target is None:
        raise Illegal(f"{actor.name} sees nobody to attack. Skip the turn.")
    if actor.is_pc and weapon is not None:
        actor.weapon = weapon
    _strike_with(scene, turn, weapon or 0, target, command)


def _strike_with(
    scene: Scene, turn: Turn, weapon: int, target: Combatant, command: commands.Attack
) -> bool:
    """Spend the turn on a weapon or routine. Returns whether it left an effect to the GM."""
    actor = turn.actor
    blows = blows_of(turn, command.weapon if actor.is_pc else weapon)
    if actor.hidden:
        reveal(scene, actor)
    if actor.kind is not None and weapon:
        order.spend_all(scene.fight, actor)
    else:
        order.spend(scene.fight, turn)
    actor.target = target.name
    left_to_gm = strike(scene, turn, blows[0], target, command)
    for blow in blows[1:]:
        if actor.name not in scene.fight.holders and (next_target := order.aim(scene, actor)):
            left_to_gm |= strike(scene, turn, blow, next_target, PLAIN)
    return left_to_gm


def chosen_target(scene: Scene, actor: Combatant, name: str) -> Combatant:
    target = scene.find_seen(name)
    if target.side == actor.side:
        raise Illegal(f"{name} is on {actor.name}'s own side. Pick another target.")
    if not target.present:
        word = scene.fight.status_word(target)
        raise Illegal(f"{name} is out of the fight ({word}). Pick another target.")
    return target


def strike(
    scene: Scene, turn: Turn, blow: Attack, target: Combatant, command: commands.Attack
) -> bool:
    """Roll one blow and all that follows from it. Returns whether it left an effect to the GM."""
    fight, actor, modifier = scene.fight, turn.actor, command.modifier
    if actor.hidden:
        reveal(scene, actor)
    attempt = to_hit(scene.ruleset, actor, blow, target, modifier).roll(scene.roller, command.d20)
    roll, damage, rider, fell, cleaves, harmless, rides = None, 0, "", "", False, False, False
    if attempt.passed:
        roll = blow.damage.roll(scene.roller, command.damage) if blow.damage else None
        harmless = not choices.can_harm(fight, blow, target)
        if not harmless:
            damage = max(1, roll.total) if roll else 0
            rides = actor.kind is not None and bool(riders.on(fight.kinds[actor.kind], blow))
            rider = "" if rides else blow.effect
        elif roll:
            fight.glance = Glance(
                actor.name, target.name, blow.name, max(1, roll.total), fight.round
            )
        target.hp = max(0, target.hp - damage)
        if not target.hp:
            target.status = "down"
            fell, cleaves = fight.status_word(target), _earn_cleave(scene, actor)
    scene.events.append(
        Attacked(
            actor.name, target.name, blow.name, attempt, roll,
            damage, rider, fell, cleaves, turn.index is None, modifier, harmless,
        )
    )  # fmt: skip
    if rides:
        riders.follow(scene, actor, blow, target)
    if target.side == "monsters" and (damage or not target.hp):
        morale.check_losses(scene, [target])
    return bool(rider)


def _earn_cleave(scene: Scene, killer: Combatant) -> bool:
    if earned := killer.kind is None and killer.traits.cleaves:
        scene.fight.cleaves.append(killer.name)
    return earned


def let_harm(scene: Scene, _: commands.LetHarm) -> None:
    glance, scene.fight.glance = scene.fight.glance, None
    if glance is None or not (target := scene.find(glance.target)).hp:
        raise Illegal("There is no harmless blow to overrule.")
    cause = f"{glance.attacker}'s {glance.weapon or 'blow'}"
    magic.land(scene, target, Struck(cause, target.name, damage=glance.damage))
    if not target.hp:
        _earn_cleave(scene, scene.by_name[glance.attacker])
    morale.check_losses(scene, [target])


def skip(scene: Scene, command: commands.Skip) -> None:
    if scene.fight.perils and not command.by:
        riders.waive(scene, commands.Waive())
    elif command.by or not order.is_idle(scene.fight):
        pass_turn(scene, order.claim(scene, command.by))


def pass_turn(scene: Scene, turn: Turn) -> None:
    order.spend(scene.fight, turn)
    scene.events.append(
        Skipped(turn.actor.name, secret=turn.actor.hidden or not scene.fight.contested)
    )


def play_turn(scene: Scene, turn: Turn, *, pcs_cast: bool = False) -> bool:
    """Play a settled turn, with its saves. Returns whether it left an effect to the GM."""
    actor, fight = turn.actor, scene.fight
    gifted = pcs_cast and (actor.traits.spells or actor.traits.turns_undead)
    if (gifted or fight.powers_of(actor)) and (special := tactics.special(scene, turn)):
        return _play_special(scene, special)
    target = scene.by_name.get(actor.target)
    left_to_gm = False
    if target is None or not actor.routines:
        pass_turn(scene, turn)
    elif actor.kind is not None:
        usable = choices.weapons(fight, actor) if fight.powers_of(actor) else [0]
        if usable:
            left_to_gm = _strike_with(scene, turn, usable[0], target, PLAIN)
        else:
            pass_turn(scene, turn)
    elif picked := tactics.weapon_and_target(fight, actor, target):
        weapon, target = picked
        order.spend(fight, turn)
        actor.target = target.name
        left_to_gm = strike(scene, turn, actor.routines[weapon][0], target, PLAIN)
    else:
        pass_turn(scene, turn)
    riders.save_all(scene)
    return left_to_gm


def _play_special(
    scene: Scene, command: commands.Unleash | commands.Cast | commands.TurnUndead
) -> bool:
    before = len(scene.events)
    match command:
        case commands.Unleash():
            magic.unleash(scene, command)
        case commands.Cast():
            magic.cast(scene, command)
        case commands.TurnUndead():
            magic.turn_undead(scene, command)
    riders.save_all(scene)
    return any(isinstance(event, Struck) and event.rider for event in scene.events[before:])


def _first_turn(scene: Scene) -> Turn | None:
    """After any saves that wait."""
    if scene.fight.outcome:
        order.claim(scene)
    riders.save_all(scene)
    return order.settle(scene)


def play_round(scene: Scene, _: commands.PlayRound) -> None:
    this_round = scene.fight.round
    turn = _first_turn(scene)
    while turn and scene.fight.round == this_round and not play_turn(scene, turn):
        turn = order.settle(scene)


def play_monsters(scene: Scene, _: commands.PlayMonsters) -> None:
    first = order.current(scene.fight)
    if first and first.actor.is_pc and not scene.fight.perils:
        raise Illegal(f"It is {first.actor.name}'s turn; the monsters have to wait.")
    # With only allies left standing no PC's turn comes, so stop after the next round.
    last_round = scene.fight.round + 1
    turn = _first_turn(scene)
    while turn and not turn.actor.is_pc and scene.fight.round <= last_round:
        if play_turn(scene, turn):
            return
        turn = order.settle(scene)
