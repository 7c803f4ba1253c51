"""The GM's hand: changes made by fiat rather than by dice."""

from rules.errors import Illegal
from rules.events import Fled, Noted, StatusChanged, Struck
from rules.fight import attacks, commands, magic, morale, order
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
        order.admit(scene, one)


def note(scene: Scene, command: commands.Note) -> None:
    one = scene.find(command.name)
    one.note = command.note
    scene.events.append(Noted(one.name, command.note, secret=True))
    if command.puts_out and one.standing:
        set_status(scene, commands.SetStatus(one.name, "put out"))
    elif not command.puts_out and one.status == "put out":
        set_status(scene, commands.SetStatus(one.name, "standing"))


def set_hidden(scene: Scene, command: commands.SetHidden) -> None:
    one = scene.find_monster(command.name)
    if command.hidden == one.hidden:
        raise Illegal(f"{one.name} is {'hidden' if one.hidden else 'in view'} already.")
    if command.hidden:
        one.hidden = True
        scene.events.append(Noted(one.name, "hidden from the players", secret=True))
    else:
        attacks.reveal(scene, one)


def set_fearless(scene: Scene, command: commands.SetFearless) -> None:
    one = scene.find_monster(command.name)
    one.fearless = command.fearless
    word = "fearless" if command.fearless else "no longer fearless"
    scene.events.append(Noted(one.name, word, secret=True))


def flee(scene: Scene, _: commands.Flee) -> None:
    order.claim(scene)
    scene.fight.fled = True
    scene.events.append(Fled())
