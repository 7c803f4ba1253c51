"""Start a fight, and play commands on it."""

from collections.abc import Callable
from copy import copy
from typing import Any

from msgspec.structs import replace

from rules.dice import Roller
from rules.errors import Illegal
from rules.events import Event
from rules.fight import attacks, commands, joining, magic, morale, order, riders, rulings
from rules.fight.scene import Scene
from rules.fight.state import Fight, Side, kit_for_fights
from rules.rulesets import Ruleset

HANDLERS: dict[type, Callable[[Scene, Any], None]] = {
    commands.Attack: attacks.attack,
    commands.Skip: attacks.skip,
    commands.PlayMonsters: attacks.play_monsters,
    commands.PlayRound: attacks.play_round,
    commands.Unleash: magic.unleash,
    commands.Read: magic.read,
    commands.Cast: magic.cast,
    commands.TurnUndead: magic.turn_undead,
    commands.Save: riders.save,
    commands.AskSave: riders.ask,
    commands.Waive: riders.waive,
    commands.LetHarm: attacks.let_harm,
    commands.Afflict: rulings.afflict,
    commands.Lift: rulings.lift,
    commands.SetBehind: rulings.set_behind,
    commands.Drink: magic.drink,
    commands.Endanger: magic.endanger,
    commands.Hurt: rulings.hurt,
    commands.Heal: rulings.heal,
    commands.SetStatus: rulings.set_status,
    commands.Note: rulings.note,
    commands.SetHidden: rulings.set_hidden,
    commands.SetFearless: rulings.set_fearless,
    commands.Flee: rulings.flee,
    commands.Join: joining.join,
    commands.CallMorale: morale.call,
    commands.SetInitiative: order.set_initiative,
}


def open_scene(
    ruleset: Ruleset, joiners: commands.Join, roller: Roller, surprised: tuple[Side, ...] = ()
) -> Scene:
    """Everyone in place and initiative rolled."""
    kit = kit_for_fights(ruleset.kit)
    scene = Scene(Fight(ruleset.key, ruleset.switches, surprised=surprised, kit=kit), roller)
    joining.join(scene, joiners)
    if scene.fight.outcome == "lost":
        raise Illegal("A fight needs someone standing in the party.")
    # Survivors who are still put out will do: that fight is won as it begins.
    if not scene.fight.side("monsters"):
        raise Illegal("A fight needs a monster to fight.")
    order.begin_round(scene)
    return scene


def start(
    ruleset: Ruleset, joiners: commands.Join, roller: Roller, surprised: tuple[Side, ...] = ()
) -> tuple[Fight, list[Event]]:
    scene = open_scene(ruleset, joiners, roller, surprised)
    order.settle(scene)
    return scene.fight, scene.events


def play(fight: Fight, command: commands.Command, roller: Roller) -> tuple[Fight, list[Event]]:
    """The fight after the command. `fight` itself is never changed, even by a refusal."""
    scene = Scene(duplicate(fight), roller)
    HANDLERS[type(command)](scene, command)
    order.settle(scene)
    return scene.fight, scene.events


def duplicate(fight: Fight) -> Fight:
    return replace(
        fight,
        combatants=[copy(combatant) for combatant in fight.combatants],
        kinds=fight.kinds.copy(),
        order=fight.order.copy(),
        cleaves=fight.cleaves.copy(),
        triggers_fired=fight.triggers_fired.copy(),
        spells=fight.spells.copy(),
    )
