"""What the players may know. Phones, the table display and the log all get it from here."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import assert_never

from msgspec.structs import replace

from rules import conditions, effects, events
from rules.characters.checks import Attempt, Check
from rules.conditions import Condition
from rules.events import Event, course, expedition, loot, party, table
from rules.fight import choices, order
from rules.fight.state import ActiveSpell, Combatant, Fight, Outcome


@dataclass(frozen=True, slots=True)
class Figure:
    name: str
    standing: bool
    # "hurt", "dead", "withdrew"; empty for a standing member of the party.
    state: str
    hp: int | None = None
    max_hp: int | None = None
    # In words: whole for the party, and by name only for monsters.
    conditions: tuple[str, ...] = ()
    behind: bool = False


@dataclass(frozen=True, slots=True)
class PlayersPlace:
    name: str
    passed: bool = False
    current: bool = False
    cleave: bool = False


@dataclass(frozen=True, slots=True)
class PlayersTurn:
    name: str
    cleave: bool
    # Filled in on a PC's turn only.
    target: str = ""
    weapons: tuple[str, ...] = ()
    weapon: int = 0
    # Which of the weapons reach from where they stand.
    usable: tuple[int, ...] = ()
    specials: tuple[choices.Special, ...] = ()
    spell_levels_left: int = 0
    spell_levels: int = 0

    @property
    def in_reach(self) -> list[tuple[int, str, bool]]:
        """The usable weapons, with which of them is suggested."""
        best = self.weapon if self.weapon in self.usable else next(iter(self.usable), None)
        return [(number, self.weapons[number], number == best) for number in self.usable]


@dataclass(frozen=True, slots=True)
class PlayersSave:
    victim: str
    attacker: str
    against: str
    # None for a monster's.
    check: Check | None
    asked: bool


@dataclass(frozen=True, slots=True)
class PlayersView:
    round: int
    outcome: Outcome | None
    turn: PlayersTurn | None
    order: tuple[PlayersPlace, ...]
    party: tuple[Figure, ...]
    monsters: tuple[Figure, ...]
    spells: tuple[ActiveSpell, ...]
    save: PlayersSave | None = None
    # For `players_events`. It is kept out of any comparison, and must be out of any page.
    unseen: frozenset[str] = field(default=frozenset(), compare=False, repr=False)

    @property
    def targets(self) -> list[Figure]:
        helpless = [monster for monster in self.monsters if monster.state == "put out"]
        return [monster for monster in self.monsters if monster.standing] + helpless


def players_view(fight: Fight) -> PlayersView:
    """The fight as it would be if the hidden monsters were not in it."""
    seen = replace(
        fight, combatants=[combatant for combatant in fight.combatants if not combatant.hidden]
    )
    outcome = seen.outcome
    turn = None if outcome else order.current(fight, seen=True)
    standing = {combatant.name for combatant in seen.combatants if combatant.standing and turn}
    standing -= set(fight.holders)
    current = turn.index if turn and not fight.perils else None
    places = [
        PlayersPlace(place.name, index < fight.position, index == current)
        for index, place in enumerate(fight.order)
        if place.name in standing
    ]
    cleavers = [name for name in fight.cleaves if name in standing]
    cleaving = turn is not None and turn.index is None
    places += [
        PlayersPlace(name, current=cleaving and not index, cleave=True)
        for index, name in enumerate(cleavers)
    ]
    return PlayersView(
        round=fight.round - fight.unseen_rounds,
        outcome=outcome,
        turn=_players_turn(fight, turn) if turn else None,
        order=tuple(places),
        party=tuple(figure(fight, combatant) for combatant in seen.side("party")),
        monsters=tuple(figure(fight, combatant) for combatant in seen.side("monsters")),
        spells=tuple(
            replace(
                spell, targets=tuple(name for name in spell.targets if name not in fight.unseen)
            )
            for spell in fight.spells
        ),
        save=_players_save(fight) if fight.perils else None,
        unseen=fight.unseen,
    )


def _players_save(fight: Fight) -> PlayersSave:
    peril = fight.perils[0]
    victim = fight.named(peril.victim)
    assert victim
    known = replace(victim, conditions=conditions.known(victim.conditions))
    check = (
        effects.save_of(fight.ruleset, known, peril.modifier) if victim.side == "party" else None
    )
    return PlayersSave(peril.victim, peril.attacker, peril.effect.name, check, peril.asked)


def _players_turn(fight: Fight, turn: order.Turn) -> PlayersTurn:
    actor = turn.actor
    if not actor.is_pc or fight.perils:
        return PlayersTurn(actor.name, cleave=False)
    targets = [enemy.name for enemy in fight.enemies(actor)]
    return PlayersTurn(
        actor.name,
        cleave=turn.index is None,
        target=actor.target if actor.target in targets else targets[0],
        weapons=tuple(str(routine[0]) for routine in actor.routines),
        weapon=actor.weapon,
        usable=tuple(choices.weapons(fight, actor)),
        specials=tuple(choices.specials(fight, turn)),
        spell_levels_left=actor.spell_levels_left,
        spell_levels=actor.traits.spell_levels,
    )


def figure(fight: Fight, combatant: Combatant) -> Figure:
    state = "" if combatant.standing else fight.status_word(combatant)
    borne = conditions.known(combatant.conditions)
    if combatant.side == "party":
        words = tuple(map(str, borne))
        return Figure(
            combatant.name,
            combatant.standing,
            state,
            combatant.hp,
            combatant.max_hp,
            words,
            combatant.behind,
        )
    looks = (
        "unhurt"
        if combatant.hp == combatant.max_hp
        else "badly hurt"
        if combatant.badly_hurt
        else "hurt"
    )
    names = tuple(each.name for each in borne if combatant.present)
    return Figure(combatant.name, combatant.standing, state or looks, conditions=names)


def players_events(happened: Iterable[Event], unseen: frozenset[str] = frozenset()) -> list[Event]:
    """The dice and outcomes, without anything that a monster's numbers could be read from.

    Those in `unseen` were hidden after they came, so their coming is left out too.
    """
    shown = []
    for event in happened:
        if isinstance(event, events.Joined) and unseen:
            event = replace(event, names=tuple(name for name in event.names if name not in unseen))
            if not event.names:
                continue
        if not event.secret and not (isinstance(event, events.Revealed) and event.name in unseen):
            shown.append(without_numbers(event))
    return shown


def without_numbers(event: Event) -> Event:
    """Every kind is named, so that a new one cannot reach the players unconsidered."""
    match event:
        case events.Attacked():
            return replace(event, attempt=replace(event.attempt, check=None))
        case events.Struck(save=save, condition=condition):
            save = save and replace(save, check=None)
            return replace(event, save=save, condition=condition and _by_name(condition), room="")
        case events.MoraleChecked():
            return replace(
                event, nerves=tuple(replace(nerve, level=None) for nerve in event.nerves)
            )
        case events.Tried():
            return replace(event, attempt=seen_attempt(event), believed=None)
        case (
            events.Joined()
            | events.RoundBegan()
            | events.StatusChanged()
            | events.Noted()
            | events.Used()
            | events.Skipped()
            | events.Revealed()
            | events.Reordered()
            | events.Fled()
            | events.Rolled()
            | events.Lifted()
            | events.Regenerated()
            | events.Waived()
            | events.Placed()
        ):
            return event
        case course.CourseHappening():
            return course.for_players(event)
        case party.PartyHappening():
            return party.for_players(event)
        case loot.LootHappening():
            return loot.for_players(event)
        case table.TableHappening():
            return table.for_players(event)
        case expedition.ExpeditionHappening():
            return expedition.for_players(event)
        case _:
            assert_never(event)


def seen_attempt(tried: events.Tried) -> Attempt:
    """What was needed is the sheet's number, or is left out if a secret turned the roll."""
    attempt = tried.attempt
    check = None if tried.of_monster else tried.believed or attempt.check
    agrees = check and check.passes(attempt.face) == attempt.passed
    return replace(attempt, check=check if agrees else None)


def _by_name(condition: Condition) -> Condition | None:
    return None if condition.secret else Condition(condition.name, puts_out=condition.puts_out)
