"""Initiative: who has which place, and whose turn it is."""

from msgspec import Struct
from msgspec.structs import replace

from rules.dice import Dice
from rules.errors import Illegal
from rules.events import Reordered, RoundBegan
from rules.fight import lingering, morale, riders
from rules.fight.commands import SetInitiative
from rules.fight.scene import Scene
from rules.fight.state import Combatant, Fight, Place

INITIATIVE = Dice(1, 10)
# Sorts a place that is owed from the last round ahead of any that is rolled.
_HEAD_START = 1000
# One step passes at most so many rounds in which nobody can act.
_IDLE_ROUNDS = 20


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
        if (
            actor.status == "standing"
            and not (seen and actor.hidden)
            and place.name not in fight.holders
        ):
            return Turn(actor, index, place.attack)
    for name in fight.cleaves:
        if by_name[name].status == "standing":
            return Turn(by_name[name], None)
    return None


def current(fight: Fight, *, seen: bool = False) -> Turn | None:
    """Whose turn it is: the attacker's while a save waits, and nobody's once it is decided."""
    if fight.outcome:
        return None
    by_name = {combatant.name: combatant for combatant in fight.combatants}
    if fight.perils:
        return Turn(by_name[fight.perils[0].attacker], max(0, fight.position - 1))
    return upcoming(fight, by_name, seen=seen)


def is_idle(fight: Fight) -> bool:
    """Whether the fight goes on, though nobody can act until more rounds pass."""
    return not fight.outcome and current(fight) is None


def claim(scene: Scene, by: str = "") -> Turn:
    """The turn about to be played. A PC named in `by` goes ahead of a hidden monster."""
    if scene.fight.perils:
        raise Illegal(f"{scene.fight.perils[0].victim} has a save to make first.")
    turn = current(scene.fight, seen=bool(by))
    if turn is None and not by:
        if not scene.fight.outcome:
            raise Illegal("Nobody can act. Skip to let the round pass.")
        raise Illegal("The fight is decided. End it, add monsters or undo.")
    if turn is None or (by and turn.actor.name != by):
        raise Illegal(f"It is not {by}'s turn.")
    return turn


def _rewind(fight: Fight) -> None:
    """Back to just after the last place that someone took."""
    fight.position -= fight.skipped
    fight.skipped = 0


def _lurks(fight: Fight, place: Place) -> bool:
    combatant = fight.combatants[place.joined]
    return combatant.hidden and combatant.status == "standing"


def spend(fight: Fight, turn: Turn) -> None:
    """Every place before it passes too, but for those of hidden monsters, which go on waiting."""
    _rewind(fight)
    order, start = fight.order, fight.position
    if turn.actor.hidden:
        assert turn.index is not None
        order.insert(start, order.pop(turn.index))
        fight.position += 1
        return
    fight.begun, fight.missed = True, ()
    if turn.index is None:
        fight.cleaves.remove(turn.actor.name)
    end = len(order) if turn.index is None else turn.index + 1
    if end > start + 1 or turn.index is None:
        waiting = [place for place in order[start:end] if _lurks(fight, place)]
        order[start:end] = [place for place in order[start:end] if place not in waiting] + waiting
        end -= len(waiting)
    fight.position = end


def spend_all(fight: Fight, actor: Combatant) -> None:
    """Use up the rest of the actor's places this round."""
    own = [
        at for at in range(fight.position, len(fight.order)) if fight.order[at].name == actor.name
    ]
    if own:
        spend(fight, Turn(actor, own[0]))
    for index in own[1:]:
        fight.order.insert(fight.position, fight.order.pop(index))
        fight.position += 1


def settle(scene: Scene) -> Turn | None:
    """Move on to the next turn, through the end of the round if need be, and suggest a target.

    There is none while a save waits, once the fight is decided, or if all are out for long.
    """
    fight = scene.fight
    _rewind(fight)
    if fight.holders:
        lingering.loosen_grips(scene)
    while scene.returned:
        _bring_back(scene, scene.returned.pop(0))
    if fight.unseen_rounds and fight.contested:
        fight.unseen_rounds = 0
    if fight.perils:
        riders.drop_moot(scene)
    last_round = fight.round + _IDLE_ROUNDS
    while not fight.perils and not fight.outcome:
        turn = upcoming(fight, scene.by_name)
        if turn and turn.actor.hidden and fight.contested:
            if seen := upcoming(fight, scene.by_name, seen=True):
                aim(scene, seen.actor)
            else:
                # The players would see the round wait for nobody. It ends, and the place is owed.
                turn = None
        if turn is None:
            if fight.round == last_round:
                break
            _end_round(scene)
            continue
        if turn.index is None:
            del fight.cleaves[: fight.cleaves.index(turn.actor.name)]
        reached = len(fight.order) if turn.index is None else turn.index
        fight.position, fight.skipped = reached, reached - fight.position
        aim(scene, turn.actor)
        return turn
    return None


def aim(scene: Scene, actor: Combatant) -> Combatant | None:
    """Keep the last target while it stands, else take a random enemy."""
    target = scene.by_name.get(actor.target)
    if target is None or target.status != "standing" or target.hidden or target.behind:
        enemies = scene.fight.enemies(actor)
        if not any(enemy is target for enemy in enemies):
            target = scene.roller.pick(enemies) if enemies else None
        actor.target = target.name if target else ""
    return target


def _end_round(scene: Scene) -> None:
    fight = scene.fight
    if fight.round_closed or not fight.contested:
        begin_round(scene)
        return
    fight.round_closed = True
    lingering.end_round(scene)
    morale.check_outnumbered(scene)
    # Whoever has come round acts from the next round on.
    scene.returned.clear()
    if not fight.seen_outcome:
        begin_round(scene)


def begin_round(scene: Scene) -> None:
    fight = scene.fight
    unseen = fight.round > 0 and not fight.contested
    fight.round += 1
    fight.unseen_rounds += unseen
    scene.events.append(RoundBegan(fight.round, secret=unseen))
    if fight.switches.keep_order:
        places = fight.kept + fight.order
        fight.kept = list(
            {(place.name, place.attack): place for place in places if not place.late}.values()
        )
    untaken = [
        replace(place, speed=place.speed - _HEAD_START, late=True)
        for place in fight.order[fight.position :]
        if not place.late and fight.combatants[place.joined].hp
    ]
    order = [place for place in untaken if _lurks(fight, place)]
    fight.missed = tuple(
        waiting for waiting in untaken if not fight.combatants[waiting.joined].standing
    )
    for joined, combatant in enumerate(fight.combatants):
        if combatant.status == "standing":
            order += places_for(scene, combatant, joined)
    order.sort()
    fight.order, fight.position, fight.skipped, fight.cleaves = order, 0, 0, []
    fight.begun = fight.round_closed = False
    if fight.glance and fight.glance.round < fight.round - 1:
        fight.glance = None


def places_for(scene: Scene, combatant: Combatant, joined: int) -> list[Place]:
    fight = scene.fight
    if fight.round == 1 and combatant.side in fight.surprised:
        return []
    if fight.kept and (kept := [place for place in fight.kept if place.name == combatant.name]):
        return kept
    roll = scene.roller.roll
    return [
        place_at(scene, combatant, joined, attack, roll(INITIATIVE.sides))
        for attack in range(combatant.places)
    ]


def place_at(
    scene: Scene, combatant: Combatant, joined: int, attack: int, face: int, typed: bool = False
) -> Place:
    ruleset = scene.ruleset
    speed = face + combatant.ac if ruleset.lowest_first else -face - combatant.ac
    speed -= combatant.traits.initiative_bonus
    weight = combatant.ac if ruleset.ascending else -combatant.ac
    return Place(
        speed, combatant.kind is not None, weight, joined, attack, combatant.name, face, typed
    )


def _bring_back(scene: Scene, combatant: Combatant) -> None:
    fight = scene.fight
    if not combatant.standing:
        return
    admit(scene, combatant)
    for place in fight.missed:
        if place.name == combatant.name:
            fight.order.insert(_slot(fight, place, fight.position), place)
    fight.missed = tuple(place for place in fight.missed if place.name != combatant.name)


def admit(scene: Scene, combatant: Combatant) -> None:
    """Give places to someone who has none this round. Once it has begun, the turn stays put."""
    fight = scene.fight
    if not fight.round or any(
        place.name == combatant.name and not place.late for place in fight.order
    ):
        return
    _rewind(fight)
    for place in places_for(scene, combatant, list(scene.by_name).index(combatant.name)):
        reached = place_reached(scene)
        if not fight.begun or _comes_after_a_lull(fight, combatant, place):
            fight.order.insert(_slot(fight, place, fight.position), place)
        elif reached < len(fight.order) and place > fight.order[reached]:
            fight.order.insert(_slot(fight, place, reached + 1), place)
        else:
            fight.order.insert(min(_slot(fight, place, 0), fight.position), place)
            fight.position += 1


def _comes_after_a_lull(fight: Fight, combatant: Combatant, place: Place) -> bool:
    """With nobody else to fight there is no turn to keep, so only places gone by are lost."""
    seen = [other for other in fight.combatants if not other.hidden and other is not combatant]
    if any(other.side == "monsters" and other.unbeaten for other in seen):
        return False
    passed = [each for each in fight.order[: fight.position] if not _lurks(fight, each)]
    return not passed or place > passed[-1]


def _slot(fight: Fight, place: Place, start: int) -> int:
    """Where it belongs from `start` on. Those in view go by each other, wherever the hidden are."""
    at = len(fight.order)
    for index in range(start, at):
        other = fight.order[index]
        if other > place and not fight.combatants[other.joined].hidden:
            at = index
            break
    while at > start and fight.order[at - 1] > place:
        at -= 1
    return at


def place_reached(scene: Scene) -> int:
    """The current place or, while a hidden monster has that, the one the players are shown."""
    fight = scene.fight
    turn = upcoming(fight, scene.by_name, seen=True) or upcoming(fight, scene.by_name)
    return len(fight.order) if turn is None or turn.index is None else turn.index


def set_initiative(scene: Scene, command: SetInitiative) -> None:
    fight = scene.fight
    waiting = fight.order[fight.position :]
    if passed := command.faces.keys() - {(place.name, place.attack) for place in waiting}:
        raise Illegal(f"{min(passed)[0]} has no such place left in this round.")
    reordered, told = [], []
    for place in waiting:
        combatant = scene.by_name[place.name]
        if place.late:
            reordered.append(place)
            continue
        typed = command.faces.get((place.name, place.attack))
        if typed is not None or (command.reroll_rest and not place.typed):
            face = INITIATIVE.roll(scene.roller, typed).total
            place = place_at(scene, combatant, place.joined, place.attack, face, typed is not None)
        if typed is not None:
            told.append((combatant.name, typed))
        reordered.append(place)
    fight.order[fight.position :] = sorted(reordered)
    scene.events.append(Reordered(tuple(told), secret=True))
