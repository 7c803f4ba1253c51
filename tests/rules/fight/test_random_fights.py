"""Whole fights of random commands, sensible or not, with undos."""

from collections import Counter

import pytest

from rules import conditions, events
from rules.errors import Refusal
from rules.events import (
    Attacked,
    MoraleChecked,
    Revealed,
    RoundBegan,
    Skipped,
    Struck,
    Used,
)
from rules.fight import aftermath, changes, commands, engine, order, snapshot, validation
from rules.fight.players_view import players_events, players_view
from rules.rulesets import RULESETS
from tests.rules.fight.random_play import RandomPlay

FIGHTS, STEPS = 25, 80


def check_state(fight):
    assert len({combatant.name for combatant in fight.combatants}) == len(fight.combatants)
    for combatant in fight.combatants:
        assert 0 <= combatant.hp <= combatant.max_hp
        assert combatant.status == "removed" or (combatant.status == "down") == (combatant.hp == 0)
        assert not (combatant.standing and conditions.puts_out(combatant.conditions))
        assert combatant.spell_levels_used <= combatant.traits.spell_levels
        assert {each.held_by for each in combatant.conditions} <= {"", *fight.holders}
    validation.check(fight)
    assert len(set(fight.triggers_fired)) == len(fight.triggers_fired)
    assert all(fight.named(name).is_pc for name in fight.cleaves)
    turn = order.current(fight)
    assert (turn is None) == (fight.outcome is not None)
    assert turn is None or turn.actor.standing or fight.perils[0].loosed
    assert snapshot.load(snapshot.dump(fight)) == fight
    assert aftermath.xp_for(fight, aftermath.defeated(fight)) >= 0


def check_nobody_out_acts(before, command, happened):
    standing = {combatant.name for combatant in before.combatants if combatant.standing}
    hidden = {combatant.name for combatant in before.combatants if combatant.hidden}
    for event in happened:
        match event:
            case RoundBegan():
                # Conditions have ended, and the next step checks those who came round.
                return
            case Revealed():
                hidden.discard(event.name)
                standing.add(event.name)
            case Struck() if event.fell or event.put_out:
                standing.discard(event.victim)
            case Attacked():
                assert event.attacker in standing
                # The helpless can be picked, but are suggested only when no other foe stands.
                if event.target not in (*standing, getattr(command, "target", "")):
                    foes = {foe.name for foe in before.side(before.named(event.target).side)}
                    assert not (foes & standing) - hidden
                standing -= {event.target} if event.fell else set()
            case Skipped() | Used(verb="reads" | "uses" | "casts" | "turns"):
                assert event.name in standing
            case MoraleChecked():
                standing -= {nerve.name for nerve in event.broken}


def check_secrets(before, after, happened):
    revealed = {event.name for event in happened if isinstance(event, Revealed)}
    view = players_view(after)
    shown = {shown.name for shown in (*view.monsters, *view.order, *filter(None, [view.turn]))}
    told = events.dump(players_events(happened))
    for combatant, was in zip(after.combatants, before.combatants, strict=False):
        if combatant.hidden:
            assert combatant.name not in shown
            assert f'"{combatant.name}"' not in told
        elif was.hidden:
            assert combatant.name in revealed
    assert "hexed" not in told + repr(view)


def check_newcomers_wait(before, after):
    turn, seen = order.current(before), players_view(before).turn
    if seen and before.begun:
        assert turn.actor.hidden or order.current(after).actor.name == turn.actor.name
        assert players_view(after).turn.name == seen.name


def check_exact_undo(earlier, later):
    change = changes.between(earlier[1], later[1])
    assert snapshot.load(changes.undone(later[1], change)) == earlier[0]
    assert snapshot.load(changes.redone(earlier[1], change)) == later[0]
    validation.check_follows(earlier[0], later[0])


@pytest.mark.parametrize("key", RULESETS)
def test_the_rules_hold_through_random_commands_and_undos(key):
    played, refused = Counter(), 0
    for seed in range(FIGHTS):
        randomly = RandomPlay(key, seed)
        fight = randomly.start()
        history = [(fight, snapshot.dump(fight))]
        everything = history.copy()
        for _ in range(STEPS):
            if len(history) > 1 and randomly.chance(0.4 if fight.outcome else 0.05):
                history.pop()
                fight = snapshot.load(history[-1][1])
                assert fight == history[-1][0]
            command = randomly.command(fight)
            try:
                after, happened = engine.play(fight, command, randomly.roller)
            except Refusal:
                refused += 1
                assert snapshot.dump(fight) == history[-1][1]
                continue
            played[type(command)] += 1
            check_state(after)
            check_nobody_out_acts(fight, command, happened)
            check_secrets(fight, after, happened)
            if isinstance(command, commands.Join):
                check_newcomers_wait(fight, after)
            assert events.load(events.dump(happened)) == happened
            fight = after
            history.append((fight, snapshot.dump(fight)))
            check_exact_undo(*history[-2:])
            everything.append(history[-1])
        assert all(snapshot.dump(state) == stored for state, stored in everything)

    # A breath is open only at rare moments, which one ruleset's fights may not reach.
    assert set(engine.HANDLERS) - set(played) <= {commands.Unleash}
    assert min(refused, played.total()) > FIGHTS * STEPS / 4
