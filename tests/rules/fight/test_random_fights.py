"""Whole fights of random commands, sensible or not, with undos."""

import random
from collections import Counter

import pytest

from rules import dice, events, monsters, recruits
from rules.dice import Dice
from rules.effects import DANGERS, POTION, Effect, Spell
from rules.errors import Refusal
from rules.events import Attacked, MoraleChecked, Revealed, Skipped, Used
from rules.fight import aftermath, commands, engine, joining, order, snapshot
from rules.fight.public import players_events, players_view
from rules.rulesets import RULESETS
from tests.rules.cast import SPEAR, group, rules

FIGHTS, STEPS = 25, 80
ROUTINES = [
    (),
    ((SPEAR,),),
    ((SPEAR, monsters.Attack("sting", Dice(1, 4, -2), "poison")),),
    ((monsters.Attack(effect="paralysis"),), (SPEAR, SPEAR)),
    ((SPEAR, SPEAR, SPEAR), (monsters.Attack("breath", Dice(3, 6)),)),
]
SPELLS = [
    Spell("Sleep", whole_room=True, save=True, puts_out=True),
    Spell("Fireball", 3, danger="horse"),
    Spell("Cure", healing=POTION),
    Spell("Light"),
]
STATUSES = events.Status.__args__


class Whims:
    def __init__(self, key, seed):
        self.random = random.Random(f"{key} {seed}")
        self.pick, self.roller = self.random.choice, dice.seeded(seed)
        switches = ("ties_hit", "full_first_hp", "keep_order", "flat_levels")
        self.ruleset = rules(key, **{name: self.chance(0.5) for name in switches})

    def chance(self, share):
        return self.random.random() < share

    def members(self, count):
        levels = [self.pick((1, 1, 3, 5, 9)) for _ in range(count)]
        return tuple(
            joining.member(recruits.random_sheet(self.ruleset, self.roller, one)) for one in levels
        )

    def group(self, *, plain=False):
        hidden, ally = not plain and self.chance(0.3), not plain and self.chance(0.2)
        return group(
            self.pick((1, 2, 4)),
            "Lurker" if hidden and not ally else self.pick(("orcs", "Rat")),
            hidden=hidden,
            ally=ally,
            hp=(),
            ac=self.pick((10, 13, 18)),
            hd=self.pick((0.5, 1, 4, 10)),
            routines=self.pick(ROUTINES),
            fearless=self.chance(0.4),
        )

    def start(self):
        joiners = commands.Join(self.members(3), (self.group(plain=True), self.group()))
        surprised = tuple(side for side in ("party", "monsters") if self.chance(0.2))
        return engine.start(self.ruleset, joiners, self.roller, surprised)[0]

    def command(self, fight):
        pick, names = self.pick, [one.name for one in fight.combatants] + ["Nobody"]
        name, some = pick(names), tuple(self.random.sample(names, pick((0, 1, 1, 3))))
        seen, number = players_view(fight).turn, pick((None, None, -1, 0, 1, 4, 20, 21))
        by = seen.name if seen and seen.weapons else name
        turns = [commands.Attack(), commands.Attack(by=by), commands.PlayMonsters()]
        others = [
            commands.Attack(target=name, d20=number, modifier=pick((-20, 0, 20))),
            commands.Attack(weapon=pick((-1, 0, 1, 1, 2)), damage=number),
            commands.Skip(pick(("", by))),
            commands.PlayRound(),
            commands.Unleash(pick((0, 1, 2)), some, number),
            commands.Read(by, pick(SPELLS), some),
            commands.Drink(name, Effect("potion", healing=POTION)),
            commands.Endanger(
                Effect("pit", DANGERS["person"], save=self.chance(0.5)), some, number
            ),
            commands.Hurt(name, pick((0, 1, 50))),
            commands.Heal(name, pick((0, 1, 50))),
            commands.Join(self.members(pick((0, 0, 1))), (self.group(),)),
            commands.SetStatus(name, pick(STATUSES)),
            commands.SetStatus(name, "standing"),
            commands.Note(name, "note", self.chance(0.5)),
            commands.SetHidden(name, self.chance(0.5)),
            commands.SetFearless(name, self.chance(0.5)),
            commands.CallMorale(pick(("", name))),
            commands.SetInitiative({(name, 0): number or 3}, self.chance(0.5)),
            commands.Flee() if self.chance(0.1) else commands.Skip(),
        ]
        return pick(turns if self.chance(0.4) else others)


def check_state(fight):
    assert len({one.name for one in fight.combatants}) == len(fight.combatants)
    for one in fight.combatants:
        assert 0 <= one.hp <= one.max_hp
        assert one.status == "removed" or (one.status == "down") == (one.hp == 0)
    assert len({(place.name, place.attack) for place in fight.order}) == len(fight.order)
    assert 0 <= fight.position <= len(fight.order)
    assert len(set(fight.triggers_fired)) == len(fight.triggers_fired)
    assert all(fight.named(name).is_pc for name in fight.cleaves)
    turn = order.current(fight)
    assert (turn is None) == (fight.outcome is not None)
    assert turn is None or turn.actor.standing
    assert snapshot.load(snapshot.dump(fight)) == fight
    assert aftermath.xp_for(fight, aftermath.defeated(fight)) >= 0


def check_nobody_out_acts(before, happened):
    standing = {one.name for one in before.combatants if one.standing}
    for event in happened:
        match event:
            case Attacked():
                assert {event.attacker, event.target} <= standing
                standing -= {event.target} if event.fell else set()
            case Skipped() | Used(verb="reads" | "uses"):
                assert event.name in standing
            case MoraleChecked():
                standing -= {nerve.name for nerve in event.broken}


def check_secrets(before, after, happened):
    revealed = {event.name for event in happened if isinstance(event, Revealed)}
    view = players_view(after)
    shown = {one.name for one in (*view.monsters, *view.order, *filter(None, [view.turn]))}
    told = events.dump(players_events(happened))
    for one in after.combatants:
        was = before.named(one.name)
        if one.hidden:
            assert one.name not in shown
            assert f'"{one.name}"' not in told
        elif was and was.hidden:
            assert one.name in revealed


def check_newcomers_wait(before, after):
    turn, seen = order.current(before), players_view(before).turn
    if turn and before.begun:
        assert order.current(after).actor.name == turn.actor.name
        assert seen is None or players_view(after).turn.name == seen.name


@pytest.mark.parametrize("key", RULESETS)
def test_the_rules_hold_through_random_commands_and_undos(key):
    played, refused = Counter(), 0
    for seed in range(FIGHTS):
        whims = Whims(key, seed)
        fight = whims.start()
        history = [(fight, snapshot.dump(fight))]
        everything = history.copy()
        for _ in range(STEPS):
            if len(history) > 1 and whims.chance(0.4 if fight.outcome else 0.05):
                history.pop()
                fight = snapshot.load(history[-1][1])
                assert fight == history[-1][0]
            command = whims.command(fight)
            try:
                after, happened = engine.play(fight, command, whims.roller)
            except Refusal:
                refused += 1
                assert snapshot.dump(fight) == history[-1][1]
                continue
            played[type(command)] += 1
            check_state(after)
            check_nobody_out_acts(fight, happened)
            check_secrets(fight, after, happened)
            if isinstance(command, commands.Join):
                check_newcomers_wait(fight, after)
            assert events.load(events.dump(happened)) == happened
            fight = after
            history.append((fight, snapshot.dump(fight)))
            everything.append(history[-1])
        assert all(snapshot.dump(state) == stored for state, stored in everything)

    assert set(played) == set(engine.HANDLERS)
    assert min(refused, played.total()) > FIGHTS * STEPS / 4
