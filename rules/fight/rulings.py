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
    one = scene.find(command.name)
    if one.hp == one.max_hp:
        raise Illegal(f"{one.name} is unhurt.")
    if not one.level_now:
        raise Illegal(f"{one.name} is drained of every level. Lift that first.")
    magic.land(scene, one, Struck("", one.name, healing=at_least_one(command.amount)))


def at_least_one(amount: int) -> int:
    if amount < 1:
        raise Illegal("The amount must be 1 or more.")
    return amount


def set_status(scene: Scene, command: commands.SetStatus) -> None:
    one, status = scene.find(command.name), command.status
    if status == "down" or (one.is_pc and status not in PC_STATUSES):
        raise Illegal(f"{one.name} cannot be marked as {status}.")
    if status == one.status:
        raise Illegal(f"{one.name} is marked as {status} already.")
    if not one.hp and status != "removed":
        raise Illegal(f"{one.name} is {scene.fight.status_word(one)}. Heal them first.")
    one.status = status
    scene.events.append(StatusChanged(one.name, status, secret=one.hidden))
    if one.standing:
        lingering.lift(scene, one, lambda condition: condition.puts_out)
        lingering.stand(scene, one)


def note(scene: Scene, command: commands.Note) -> None:
    one = scene.find(command.name)
    one.note = command.note
    scene.events.append(Noted(one.name, command.note, secret=True))
    if command.puts_out and one.standing:
        set_status(scene, commands.SetStatus(one.name, "put out"))
    elif not command.puts_out and one.status == "put out":
        set_status(scene, commands.SetStatus(one.name, "standing"))


def afflict(scene: Scene, command: commands.Afflict) -> None:
    effect = effects.Effect("", condition=command.condition, duration=command.duration)
    for one in magic.victims_named(scene, (command.name, *command.also)):
        if not one.hp and not one.is_pc:
            raise Illegal(f"{one.name} is dead.")
        if lingering.inflict(scene, effect, one).immune:
            raise effects.immune_to(one.name, command.condition)


def lift(scene: Scene, command: commands.Lift) -> None:
    one = scene.find(command.name)
    if not lingering.lift(scene, one, lambda condition: condition.name == command.condition):
        raise Illegal(f"{one.name} is no longer {command.condition}.")


def set_behind(scene: Scene, command: commands.SetBehind) -> None:
    one = scene.find_seen(command.name)
    if not one.is_pc:
        raise Illegal("Only a character can stay behind.")
    if one.behind == command.behind:
        raise Illegal(f"{one.name} is {'behind' if one.behind else 'in front'} already.")
    one.behind = command.behind
    usable = choices.weapons(scene.fight, one)
    if usable and not (one.behind and one.weapon in usable):
        one.weapon = tactics.best_of(one, usable)
    scene.events.append(Placed(one.name, one.behind))


def set_hidden(scene: Scene, command: commands.SetHidden) -> None:
    one = scene.find_monster(command.name)
    if command.hidden == one.hidden:
        raise Illegal(f"{one.name} is {'hidden' if one.hidden else 'in view'} already.")
    if command.hidden:
        one.hidden = True
        scene.events.append(Noted(one.name, "hidden from the players", secret=True))
    else:
        naming.reveal(scene, one)


def set_fearless(scene: Scene, command: commands.SetFearless) -> None:
    one = scene.find_monster(command.name)
    one.fearless = command.fearless
    word = "fearless" if command.fearless else "no longer fearless"
    scene.events.append(Noted(one.name, word, secret=True))


def flee(scene: Scene, _: commands.Flee) -> None:
    if not order.is_idle(scene.fight):
        order.claim(scene)
    scene.fight.fled = True
    scene.events.append(Fled())
