"""When monsters check morale, and what comes of it. Hidden monsters are left out of all of it."""

from rules.errors import Illegal
from rules.events import MoraleChecked, Nerve
from rules.fight.commands import CallMorale
from rules.fight.scene import Scene
from rules.fight.state import Combatant
from rules.rulesets import MoraleTrigger

MORALE_DIE = 10


def holds(level: int, face: int) -> bool:
    return face <= level


def seen_monsters(scene: Scene) -> list[Combatant]:
    return [combatant for combatant in scene.fight.side("monsters") if not combatant.hidden]


def check(
    scene: Scene, monsters: list[Combatant], trigger: str, *, even_fearless: bool = False
) -> bool:
    """Each rolls for itself. Returns whether anyone had to."""
    nerves = []
    for monster in monsters:
        if (
            monster.status == "standing"
            and (even_fearless or not monster.fearless)
            and not monster.hidden
        ):
            face = scene.roller.roll(MORALE_DIE)
            steady = holds(monster.level_now, face)
            nerves.append(Nerve(monster.name, face, steady, monster.level_now))
            if not steady:
                monster.status = "withdrew"
    if nerves:
        scene.events.append(MoraleChecked(trigger, tuple(nerves)))
    return bool(nerves)


def armed(scene: Scene, trigger: MoraleTrigger) -> bool:
    return trigger in scene.ruleset.morale_triggers and trigger not in scene.fight.triggers_fired


def fire(scene: Scene, trigger: MoraleTrigger) -> None:
    scene.fight.triggers_fired.append(trigger)
    check(scene, scene.fight.side("monsters"), trigger)


def check_losses(scene: Scene, hurt: list[Combatant]) -> None:
    """After a blow or blast has landed on everyone it was going to."""
    hurt = [
        combatant for combatant in hurt if combatant.side == "monsters" and not combatant.hidden
    ]
    if not hurt:
        return
    scene.fight.monster_hurt = True
    if any(combatant.hp == 0 for combatant in hurt):
        if armed(scene, "first death"):
            fire(scene, "first death")
        if armed(scene, "half dead"):
            monsters = seen_monsters(scene)
            if 2 * sum(monster.hp == 0 for monster in monsters) >= len(monsters):
                fire(scene, "half dead")
    for combatant in hurt:
        if combatant.status == "standing" and combatant.badly_hurt and not combatant.checked_wounds:
            combatant.checked_wounds = True
            check(scene, [combatant], "badly hurt")


def check_outnumbered(scene: Scene) -> None:
    if scene.fight.monster_hurt and armed(scene, "outnumbered"):
        standing = [
            combatant.side
            for combatant in scene.fight.combatants
            if combatant.standing and not combatant.hidden
        ]
        if standing.count("party") > standing.count("monsters") > 0:
            fire(scene, "outnumbered")


def call(scene: Scene, command: CallMorale) -> None:
    monsters = [scene.find_monster(command.name)] if command.name else seen_monsters(scene)
    if not check(scene, monsters, "called by the GM"):
        raise Illegal("Nobody can check morale: every monster is fearless or out of the fight.")
