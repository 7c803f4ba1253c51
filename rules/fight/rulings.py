"""The GM's hand: changes made by fiat rather than by dice."""

from rules import effects
from rules.errors import Illegal
from rules.events import Fled, Noted, Placed, StatusChanged, Struck
from rules.fight import choices, commands, lingering, magic, morale, naming, order, tactics
from rules.fight.scene import Scene

PC_STATUSES = ("standing", "put out", "left")


def hurt(scene: Scene, command: commands.Hurt) -> None:
    victim = scene.find(command.name)
    if not victim.hp:
        raise Illegal(f"{victim.name} is at 0 hp already.")
    magic.land(scene, victim, Struck("", victim.name, damage=at_least_one(command.amount)))
    morale.check_losses(scene, [victim])


def heal(scene: Scene, command: commands.Heal) -> None:
    combatant = scene.find(command.name)
    if combatant.hp == combatant.max_hp:
        raise Illegal(f"{combatant.name} is unhurt.")
    if not combatant.level_now:
        raise Illegal(f"{combatant.name} is drained of every level. Lift that first.")
    magic.land(scene, combatant, Struck("", combatant.name, healing=at_least_one(command.amount)))


def at_least_one(amount: int) -> int:
    if amount < 1:
        raise Illegal("The amount must be 1 or more.")
    return amount


def set_status(scene: Scene, command: commands.SetStatus) -> None:
    combatant, status = scene.find(command.name), command.status
    if status == "down" or (combatant.is_pc and status not in PC_STATUSES):
        raise Illegal(f"{combatant.name} cannot be marked as {status}.")
    if status == combatant.status:
        raise Illegal(f"{combatant.name} is marked as {status} already.")
    if not combatant.hp and status != "removed":
        raise Illegal(f"{combatant.name} is {scene.fight.status_word(combatant)}. Heal them first.")
    combatant.status = status
    scene.events.append(StatusChanged(combatant.name, status, secret=combatant.hidden))
    if combatant.standing:
        lingering.lift(scene, combatant, lambda condition: condition.puts_out)
        lingering.stand(scene, combatant)


def note(scene: Scene, command: commands.Note) -> None:
    combatant = scene.find(command.name)
    combatant.note = command.note
    scene.events.append(Noted(combatant.name, command.note, secret=True))
    if command.puts_out and combatant.standing:
        set_status(scene, commands.SetStatus(combatant.name, "put out"))
    elif not command.puts_out and combatant.status == "put out":
        set_status(scene, commands.SetStatus(combatant.name, "standing"))


def afflict(scene: Scene, command: commands.Afflict) -> None:
    effect = effects.Effect("", condition=command.condition, duration=command.duration)
    for victim in magic.victims_named(scene, (command.name, *command.also)):
        if not victim.hp and not victim.is_pc:
            raise Illegal(f"{victim.name} is dead.")
        if lingering.inflict(scene, effect, victim).immune:
            raise effects.immune_to(victim.name, command.condition)


def lift(scene: Scene, command: commands.Lift) -> None:
    combatant = scene.find(command.name)
    if not lingering.lift(scene, combatant, lambda condition: condition.name == command.condition):
        raise Illegal(f"{combatant.name} is no longer {command.condition}.")


def set_behind(scene: Scene, command: commands.SetBehind) -> None:
    combatant = scene.find_seen(command.name)
    if not combatant.is_pc:
        raise Illegal("Only a character can stay behind.")
    if combatant.behind == command.behind:
        raise Illegal(
            f"{combatant.name} is {'behind' if combatant.behind else 'in front'} already."
        )
    combatant.behind = command.behind
    usable = choices.weapons(scene.fight, combatant)
    if usable and not (combatant.behind and combatant.weapon in usable):
        combatant.weapon = tactics.best_of(combatant, usable)
    scene.events.append(Placed(combatant.name, combatant.behind))


def set_hidden(scene: Scene, command: commands.SetHidden) -> None:
    monster = scene.find_monster(command.name)
    if command.hidden == monster.hidden:
        raise Illegal(f"{monster.name} is {'hidden' if monster.hidden else 'in view'} already.")
    if command.hidden:
        monster.hidden = True
        scene.events.append(Noted(monster.name, "hidden from the players", secret=True))
    else:
        naming.reveal(scene, monster)


def set_fearless(scene: Scene, command: commands.SetFearless) -> None:
    monster = scene.find_monster(command.name)
    monster.fearless = command.fearless
    word = "fearless" if command.fearless else "no longer fearless"
    scene.events.append(Noted(monster.name, word, secret=True))


def flee(scene: Scene, _: commands.Flee) -> None:
    if not order.is_idle(scene.fight):
        order.claim(scene)
    scene.fight.fled = True
    scene.events.append(Fled())
