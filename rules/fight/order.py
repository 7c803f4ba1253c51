"""Initiative: who has which place, and whose turn it is."""

from bisect import insort

from msgspec import Struct

from rules.dice import Dice
from rules.errors import Illegal
from rules.events import Reordered, RoundBegan
from rules.fight import morale
from rules.fight.commands import SetInitiative
from rules.fight.scene import Scene
from rules.fight.state import Combatant, Fight, Place

INITIATIVE = Dice(1, 10)


class Turn(Struct, frozen=True, gc=False):
    actor: Combatant
    # Index into the order; None for a cleave.
    index: int | None
    attack: int = 0


def upcoming(fight: Fight, by_name: dict[str, Combatant], *, seen: bool = False) -> Turn | None:
    """The next turn of this round. With `seen`, the next one that the players know of."""
    order = fight.order
    for index in range(fight.position, len(order)):
        place = order[index]
        actor = by_name[place.name]
        if actor.status == "standing" and not (seen and actor.hidden):
            return Turn(actor, index, place.attack)
    for name in fight.cleaves:
        if by_name[name].status == "standing":
            return Turn(by_name[name], None)
    return None


def current(fight: Fight, *, seen: bool = False) -> Turn | None:
    """Whose turn it is; nobody's once the fight is decided."""
    if fight.outcome:
        return None
    return upcoming(fight, {one.name: one for one in fight.combatants}, seen=seen)


def claim(scene: Scene, by: str = "") -> Turn:
    """The turn about to be played. A PC named in `by` goes ahead of a hidden monster."""
    turn = current(scene.fight, seen=bool(by))
    if turn is None and not by:
        raise Illegal("The fight is decided. End it, add monsters or undo.")
    if turn is None or (by and turn.actor.name != by):
        raise Illegal(f"It is not {by}'s turn.")
    return turn


def spend(fight: Fight, turn: Turn) -> None:
    fight.begun = True
    if turn.index is None:
        fight.cleaves.remove(turn.actor.name)
        return
    if turn.index != fight.position:
        fight.order.insert(fight.position, fight.order.pop(turn.index))
    fight.position += 1


def spend_all(fight: Fight, actor: Combatant) -> None:
    """Use up the rest of the actor's places this round."""
    for index in range(fight.position, len(fight.order)):
        if fight.order[index].name == actor.name:
            spend(fight, Turn(actor, index))


def settle(scene: Scene) -> Turn | None:
    """Move on to the next turn, through the end of the round if need be, and suggest a target."""
    fight = scene.fight
    while not fight.outcome:
        turn = upcoming(fight, scene.by_name)
        if turn is None:
            fight.position = len(fight.order)
            morale.check_outnumbered(scene)
            if not fight.outcome:
                begin_round(scene)
            continue
        if turn.index is None:
            fight.position = len(fight.order)
            del fight.cleaves[: fight.cleaves.index(turn.actor.name)]
        else:
            fight.position = turn.index
        aim(scene, turn.actor)
        return turn
    return None


def aim(scene: Scene, actor: Combatant) -> Combatant | None:
    """Keep the last target while it stands, else take a random enemy."""
    target = scene.by_name.get(actor.target)
    if target is None or target.status != "standing" or target.hidden:
        enemies = scene.fight.enemies(actor)
        target = scene.roller.pick(enemies) if enemies else None
        actor.target = target.name if target else ""
    return target


def begin_round(scene: Scene) -> None:
    fight = scene.fight
    fight.round += 1
    scene.events.append(RoundBegan(fight.round))
    if fight.switches.keep_order:
        rolled = {(place.name, place.attack): place for place in fight.kept + fight.order}
        fight.kept = list(rolled.values())
    order = []
    for joined, one in enumerate(fight.combatants):
        if one.status == "standing":
            order += places_for(scene, one, joined)
    order.sort()
    fight.order, fight.position, fight.cleaves = order, 0, []


def places_for(scene: Scene, one: Combatant, joined: int) -> list[Place]:
    fight = scene.fight
    if fight.round == 1 and one.side in fight.surprised:
        return []
    if fight.kept and (kept := [place for place in fight.kept if place.name == one.name]):
        return kept
    roll = scene.roller.roll
    return [
        place_at(scene, one, joined, attack, roll(INITIATIVE.sides)) for attack in range(one.places)
    ]


def place_at(
    scene: Scene, one: Combatant, joined: int, attack: int, face: int, typed: bool = False
) -> Place:
    ruleset = scene.ruleset
    speed = face + one.ac if ruleset.lowest_first else -face - one.ac
    weight = one.ac if ruleset.ascending else -one.ac
    return Place(speed, one.kind is not None, weight, joined, attack, one.name, face, typed)


def admit(scene: Scene, one: Combatant) -> None:
    """Give places to someone who has none this round, without changing whose turn it is."""
    fight = scene.fight
    if not fight.round or any(place.name == one.name for place in fight.order):
        return
    for place in places_for(scene, one, list(scene.by_name).index(one.name)):
        reached = place_reached(scene)
        if not fight.begun:
            insort(fight.order, place)
            fight.position = 0
        elif reached < len(fight.order) and place > fight.order[reached]:
            insort(fight.order, place, lo=reached + 1)
        else:
            insort(fight.order, place, hi=fight.position)
            fight.position += 1


def place_reached(scene: Scene) -> int:
    """The current place or, while a hidden monster has that, the one the players are shown."""
    fight = scene.fight
    turn, seen = upcoming(fight, scene.by_name), None
    if turn and turn.actor.hidden:
        seen = upcoming(fight, scene.by_name, seen=True)
    if seen is None:
        return fight.position
    return len(fight.order) if seen.index is None else seen.index


def set_initiative(scene: Scene, command: SetInitiative) -> None:
    fight = scene.fight
    waiting = fight.order[fight.position :]
    if passed := command.faces.keys() - {(place.name, place.attack) for place in waiting}:
        raise Illegal(f"{min(passed)[0]} has no such place left in this round.")
    reordered, told = [], []
    for place in waiting:
        one = scene.by_name[place.name]
        typed = command.faces.get((place.name, place.attack))
        if typed is not None or (command.reroll_rest and not place.typed):
            face = INITIATIVE.roll(scene.roller, typed).total
            place = place_at(scene, one, place.joined, place.attack, face, typed is not None)
        if typed is not None:
            told.append((one.name, typed))
        reordered.append(place)
    fight.order[fight.position :] = sorted(reordered)
    scene.events.append(Reordered(tuple(told), secret=True))
