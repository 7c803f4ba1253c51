"""What the players may know. Phones, the table display and the log all get it from here."""

from collections.abc import Iterable
from dataclasses import dataclass

from msgspec.structs import replace

from rules.events import Attacked, Event, MoraleChecked, Struck, Tried
from rules.fight import order
from rules.fight.state import ActiveSpell, Combatant, Fight, Outcome


@dataclass(frozen=True, slots=True)
class Figure:
    name: str
    standing: bool
    # "hurt", "dead", "withdrew"; empty for a standing member of the party.
    state: str
    hp: int | None = None
    max_hp: int | None = None


@dataclass(frozen=True, slots=True)
class SeenPlace:
    name: str
    passed: bool = False
    current: bool = False
    cleave: bool = False


@dataclass(frozen=True, slots=True)
class SeenTurn:
    name: str
    cleave: bool
    # Filled in on a PC's turn only.
    target: str = ""
    weapons: tuple[str, ...] = ()
    weapon: int = 0


@dataclass(frozen=True, slots=True)
class PlayersView:
    round: int
    outcome: Outcome | None
    turn: SeenTurn | None
    order: tuple[SeenPlace, ...]
    party: tuple[Figure, ...]
    monsters: tuple[Figure, ...]
    spells: tuple[ActiveSpell, ...]

    @property
    def targets(self) -> list[Figure]:
        return [one for one in self.monsters if one.standing]


def players_view(fight: Fight) -> PlayersView:
    """The fight as it would be if the hidden monsters were not in it."""
    seen = replace(fight, combatants=[one for one in fight.combatants if not one.hidden])
    outcome = seen.outcome
    turn = None if outcome else order.current(fight, seen=True)
    standing = {one.name for one in seen.combatants if one.standing}
    places = [
        SeenPlace(place.name, index < fight.position, turn is not None and index == turn.index)
        for index, place in enumerate(fight.order)
        if place.name in standing
    ]
    cleavers = [name for name in fight.cleaves if name in standing]
    cleaving = turn is not None and turn.index is None
    places += [
        SeenPlace(name, current=cleaving and not index, cleave=True)
        for index, name in enumerate(cleavers)
    ]
    return PlayersView(
        round=fight.round,
        outcome=outcome,
        turn=seen_turn(fight, turn) if turn else None,
        order=tuple(places),
        party=tuple(figure(fight, one) for one in seen.side("party")),
        monsters=tuple(figure(fight, one) for one in seen.side("monsters")),
        spells=tuple(fight.spells),
    )


def seen_turn(fight: Fight, turn: order.Turn) -> SeenTurn:
    actor = turn.actor
    if not actor.is_pc:
        return SeenTurn(actor.name, cleave=False)
    targets = [one.name for one in fight.enemies(actor)]
    return SeenTurn(
        actor.name,
        cleave=turn.index is None,
        target=actor.target if actor.target in targets else targets[0],
        weapons=tuple(str(routine[0]) for routine in actor.routines),
        weapon=actor.weapon,
    )


def figure(fight: Fight, one: Combatant) -> Figure:
    state = "" if one.standing else fight.status_word(one)
    if one.side == "party":
        return Figure(one.name, one.standing, state, one.hp, one.max_hp)
    condition = "unhurt" if one.hp == one.max_hp else "badly hurt" if one.badly_hurt else "hurt"
    return Figure(one.name, one.standing, state or condition)


def players_events(events: Iterable[Event]) -> list[Event]:
    """The dice and outcomes, without anything that a monster's numbers could be read from."""
    return [without_numbers(event) for event in events if not event.secret]


def without_numbers(event: Event) -> Event:
    match event:
        case Attacked():
            return replace(event, attempt=replace(event.attempt, check=None))
        case Struck(save=save) if save:
            return replace(event, save=replace(save, check=None))
        case MoraleChecked():
            return replace(event, nerves=tuple(replace(one, level=None) for one in event.nerves))
        case Tried(of_monster=True):
            return replace(event, attempt=replace(event.attempt, check=None))
    return event
