"""Dangers, breaths, spells and potions in a fight."""

import re

from msgspec.structs import replace

from rules import effects
from rules.effects import Effect
from rules.errors import Illegal
from rules.events import Struck, Used
from rules.fight import attacks, commands, morale, order
from rules.fight.scene import Scene
from rules.fight.state import ActiveSpell, Combatant
from rules.monsters import Routine

AREA_WORDS = re.compile(r"breath|gaze|spray|cloud|spore|blast|wail|scream|spell|gas\b", re.I)


def is_danger(routine: Routine) -> bool:
    """Whether a routine is normally saved against rather than rolled to hit."""
    return len(routine) == 1 and bool(AREA_WORDS.search(routine[0].name or routine[0].effect))


def land(scene: Scene, victim: Combatant, struck: Struck) -> None:
    """Change the victim as `struck` says, and tell of it."""
    victim.hp = effects.hp_after(struck, victim.hp, victim.max_hp)
    fell = ""
    if not victim.hp:
        victim.status = "down"
        fell = scene.fight.status_word(victim)
    elif victim.status == "down":
        victim.status = "standing"
        order.admit(scene, victim)
    elif struck.put_out and victim.standing:
        victim.status, victim.note = "put out", victim.note or struck.cause
    scene.events.append(replace(struck, fell=fell, secret=victim.hidden))


def affect(
    scene: Scene, effect: Effect, victims: list[Combatant], typed: int | None = None
) -> None:
    hurt = []
    for victim in victims:
        if not victim.hp:
            word = scene.fight.status_word(victim)
            until = " and beyond help until the fight ends" if effect.healing else " already"
            raise Illegal(f"{victim.name} is {word}{until}.")
        struck = effects.strike(
            effect, victim.name, victim.level, scene.ruleset, scene.roller, typed
        )
        land(scene, victim, struck)
        if struck.damage:
            hurt.append(victim)
    morale.check_losses(scene, hurt)


def victims_named(scene: Scene, names: tuple[str, ...]) -> list[Combatant]:
    if not names:
        raise Illegal("Tick at least one victim.")
    return [scene.find(name) for name in dict.fromkeys(names)]


def endanger(scene: Scene, command: commands.Endanger) -> None:
    affect(scene, command.danger, victims_named(scene, command.victims), command.damage)


def unleash(scene: Scene, command: commands.Unleash) -> None:
    actor = order.claim(scene).actor
    if actor.is_pc or not 0 <= command.routine < len(actor.routines):
        raise Illegal(f"{actor.name} has no such routine.")
    victims = victims_named(scene, command.targets)
    blow = actor.routines[command.routine][0]
    name = blow.name or blow.effect or "special attack"
    order.spend_all(scene.fight, actor)
    if actor.hidden:
        attacks.reveal(scene, actor)
    scene.events.append(Used(actor.name, "uses", name))
    affect(scene, Effect(name, blow.damage, save=True, rider=blow.effect), victims, command.damage)


def read(scene: Scene, command: commands.Read) -> None:
    turn = order.claim(scene, command.reader)
    if turn.index is None:
        raise Illegal("A cleave is a blow with a weapon; there is no time to read.")
    reader, spell = turn.actor, command.spell
    names = tuple(dict.fromkeys(command.targets))
    spell.check_reading(scene.ruleset, reader.name, reader.level, len(names))
    targets = [scene.find_seen(name) for name in names]
    order.spend(scene.fight, turn)
    scene.events.append(Used(reader.name, "reads", spell.name))
    scene.fight.spells.append(ActiveSpell(spell, reader.name, names))
    affect(scene, spell.effect, targets)


def drink(scene: Scene, command: commands.Drink) -> None:
    drinker = scene.find_seen(command.name)
    scene.events.append(Used(drinker.name, "drinks", command.potion.name))
    affect(scene, command.potion, [drinker])
