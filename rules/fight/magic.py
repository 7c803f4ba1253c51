"""Dangers, breaths, spells, turning and potions in a fight."""

import re

from msgspec.structs import replace

from rules import effects
from rules.dice import Dice
from rules.effects import Effect, Spell
from rules.errors import Illegal
from rules.events import Struck, Used
from rules.fight import choices, commands, lingering, morale, naming, order, riders
from rules.fight.commands import NO_DICE, OwnDice
from rules.fight.order import Turn
from rules.fight.scene import Scene
from rules.fight.state import ActiveSpell, Combatant, Peril
from rules.monsters import powers
from rules.monsters.stats import Attack, Monster, Routine

AREA_WORDS = re.compile(r"breath|gaze|spray|cloud|spore|blast|wail|scream|spell|gas\b", re.I)


def is_danger(routine: Routine) -> bool:
    """Whether a routine reads as one to save against. In play, its monster's powers say."""
    return len(routine) == 1 and bool(AREA_WORDS.search(routine[0].name or routine[0].effect))


def land(scene: Scene, victim: Combatant, struck: Struck) -> None:
    """Change the victim as `struck` says, and tell of it."""
    effects.suffer(victim, struck)
    lingering.tell(scene, victim, struck)


def affect(
    scene: Scene,
    effect: Effect,
    victims: list[Combatant],
    dice: OwnDice = NO_DICE,
    source: Combatant | None = None,
) -> None:
    """Land the effect on each. Against what a `source` lets loose, characters' saves wait."""
    _check_dice(effect, victims, dice)
    hurt = []
    for victim in victims:
        if not victim.hp:
            word = scene.fight.status_word(victim)
            until = " and beyond help until the fight ends" if effect.healing else " already"
            raise Illegal(f"{victim.name} is {word}{until}.")
        if source and victim.is_pc and dice.d20 is None and _must_save(victim, effect):
            peril = Peril(
                victim.name, source.name, effect.name, effect,
                loosed=True, damage=dice.damage, modifier=dice.modifier,
            )  # fmt: skip
            scene.fight.perils += (peril,)
        elif lingering.inflict(scene, effect, victim, dice).damage:
            hurt.append(victim)
    morale.check_losses(scene, hurt)


def _must_save(victim: Combatant, effect: Effect) -> bool:
    return effect.save and victim.present and not effects.is_immune(victim, effect)


def _check_dice(effect: Effect, victims: list[Combatant], dice: OwnDice) -> None:
    """Refuses whatever was typed and would not be used."""
    effect.check_typed(dice.damage)
    savers = sum(_must_save(victim, effect) for victim in victims)
    if not savers and (dice.d20 is not None or dice.modifier):
        raise Illegal(f"Nobody saves against {effect.name}, so it takes no d20 or modifier.")
    if savers > 1 and dice.d20 is not None:
        raise Illegal(
            f"One d20 cannot serve the {savers} who save against {effect.name}. Leave it out: "
            "each character's save comes next, and monsters' are rolled together."
        )


def victims_named(scene: Scene, names: tuple[str, ...]) -> list[Combatant]:
    if not names:
        raise Illegal("Tick at least one victim.")
    return [scene.find(name) for name in dict.fromkeys(names)]


def endanger(scene: Scene, command: commands.Endanger) -> None:
    victims = victims_named(scene, command.victims)
    affect(scene, command.danger, victims, OwnDice(damage=command.damage))
    scene.events[:] = [
        replace(event, room=command.room) if isinstance(event, Struck) else event
        for event in scene.events
    ]


def breath_effect(monster: Monster, blow: Attack) -> Effect:
    """Its damage, and what its first rider does, all behind one save."""
    name = choices.name_of(blow)
    for power in riders.on(monster, blow):
        rider = riders.effect_of(monster, power, blow, "")
        if rider.save and (power.name.casefold() == name.casefold() or blow.effect):
            return replace(rider, name=name, damage=blow.damage or rider.damage)
    return Effect(name, blow.damage, save=True, rider=blow.effect)


def unleash(scene: Scene, command: commands.Unleash) -> None:
    fight, actor = scene.fight, order.claim(scene).actor
    if actor.kind is None or not 0 <= command.routine < len(actor.routines):
        raise Illegal(f"{actor.name} has no such routine.")
    victims = victims_named(scene, command.targets)
    routine = actor.routines[command.routine]
    effect = breath_effect(fight.kinds[actor.kind], routine[0])
    power = choices.breath_of(fight, actor, routine)
    if power and 0 < power.amount <= actor.used.count(effect.name):
        raise Illegal(f"{actor.name} has no {effect.name} left today.")
    if power:
        damage = Dice.fixed(actor.hp) if power.deals_own_hp else effect.damage
        rider = effect.rider and choices.left_to_gm(routine[0], power)
        effect = replace(effect, damage=damage, save_halves=power.save_halves, rider=rider)
    _use(scene, actor, effect.name)
    scene.events.append(Used(actor.name, "uses", effect.name))
    affect(scene, effect, victims, command.dice, actor)


def _use(scene: Scene, monster: Combatant, what: str) -> None:
    if monster.hidden:
        naming.reveal(scene, monster)
    order.spend_all(scene.fight, monster)
    monster.used += (what,)


def _claim_place(scene: Scene, by: str, verb: str) -> Turn:
    turn = order.claim(scene, by)
    if turn.index is None:
        raise Illegal(f"A cleave is a blow with a weapon; there is no time to {verb}.")
    return turn


def read(scene: Scene, command: commands.Read) -> None:
    turn = _claim_place(scene, command.reader, "read")
    reader, spell = turn.actor, command.spell
    names = tuple(dict.fromkeys(command.targets))
    spell.check_reading(scene.ruleset, reader.name, reader.level_now, len(names))
    targets = [scene.find_seen(name) for name in names]
    order.spend(scene.fight, turn)
    scene.events.append(Used(reader.name, "reads", spell.name, not spell.is_played))
    _take_hold(scene, spell, reader, targets, command.dice)


def known_spell(caster: Combatant, name: str) -> Spell:
    """One that they can cast now."""
    spell = next((spell for spell in caster.traits.spells if spell.name == name), None)
    if spell is None:
        raise Illegal(f"{caster.name} cannot cast {name}.")
    if choices.casts_left(caster, spell) > 0:
        return spell
    if not caster.is_pc:
        raise Illegal(f"{caster.name} has cast {name} already.")
    left = caster.spell_levels_left
    why = f"is level {caster.level_now}" if spell.level <= left else f"has {left} left today"
    raise Illegal(f"{name} takes {spell.level} of a day's spell levels, and {caster.name} {why}.")


def cast(scene: Scene, command: commands.Cast) -> None:
    turn = _claim_place(scene, command.by, "cast")
    caster = turn.actor
    spell = known_spell(caster, command.spell)
    names = command.targets
    names = choices.targets_of(scene.fight, caster, spell) if names is None else names
    names = tuple(dict.fromkeys(names))
    spell.check_targets(len(names))
    own = {} if command.by else {caster.name: caster}
    targets = [own.get(name) or scene.find_seen(name) for name in names]
    if caster.is_pc:
        order.spend(scene.fight, turn)
        caster.spell_levels_used += spell.level
    else:
        _use(scene, caster, spell.name)
    scene.events.append(Used(caster.name, "casts", spell.name, not spell.is_played))
    _take_hold(scene, spell, caster, targets, command.dice)


def _take_hold(
    scene: Scene, spell: Spell, caster: Combatant, targets: list[Combatant], dice: OwnDice
) -> None:
    if caster.side == "party" and spell.stays_on_show(len(targets)):
        names = tuple(target.name for target in targets)
        scene.fight.spells.append(ActiveSpell(spell, caster.name, names))
    affect(scene, spell.effect, targets, dice, caster)


def turnable(scene: Scene, cleric: Combatant) -> list[Combatant]:
    return [
        combatant
        for combatant in scene.fight.opposing(cleric)
        if combatant.standing
        and powers.has(scene.fight.powers_of(combatant), "undead")
        and combatant.level <= cleric.level_now + 1
    ]


def turn_undead(scene: Scene, command: commands.TurnUndead) -> None:
    turn = _claim_place(scene, command.by, "turn the undead")
    cleric = turn.actor
    if not cleric.traits.turns_undead:
        raise Illegal(f"{cleric.name} cannot turn undead.")
    if command.dice != NO_DICE:
        raise Illegal("Turning takes no typed dice: each of the undead checks its morale.")
    if choices.TURNING in cleric.used:
        raise Illegal(f"{cleric.name} has turned undead in this fight already.")
    order.spend(scene.fight, turn)
    cleric.used += (choices.TURNING,)
    undead = turnable(scene, cleric)
    what = "the undead" if undead else "the undead, to no effect"
    scene.events.append(Used(cleric.name, "turns", what))
    morale.check(scene, undead, f"turned by {cleric.name}", even_fearless=True)


def drink(scene: Scene, command: commands.Drink) -> None:
    drinker = scene.find_seen(command.name)
    scene.events.append(Used(drinker.name, "drinks", command.potion.name))
    affect(scene, command.potion, [drinker])
