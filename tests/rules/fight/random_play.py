"""A table that does anything: random kits, monsters with random powers, and random commands."""

import random

from rules import conditions, dice, events
from rules.characters import recruits
from rules.conditions import Condition
from rules.dice import Dice
from rules.effects import DANGERS, POTION, Effect
from rules.fight import choices, commands, engine, joining, order
from rules.fight.players_view import players_view
from rules.kits import FANTASY, SEARCHERS
from rules.monsters import stats
from rules.monsters.powers import Power
from rules.spells import STARTER
from tests.rules.cast import SPEAR, group, rules, spells_of
from tests.rules.kits.random_kits import random_kit

ROUTINES = [
    (),
    ((SPEAR,),),
    ((SPEAR, stats.Attack("sting", Dice(1, 4, -2), "poison")),),
    ((stats.Attack(effect="paralysis"),), (SPEAR, SPEAR)),
    ((SPEAR, SPEAR, SPEAR), (stats.Attack("breath", Dice(3, 6)),)),
]
POWERS = [
    *(Power(kind) for kind in ("poison", "paralysis", "petrification", "energy drain", "undead")),
    *(Power(kind) for kind in ("blood drain", "constriction", "only silver", "only magic")),
    Power("paralysis", "spear", Dice(1, 2), in_rounds=True),
    Power("regeneration", amount=3),
    Power("regeneration", amount=1, delay=2),
    Power("breath", "breath", save_halves=True, deals_own_hp=True),
    Power("immunity", "sleep"),
    Power("breath", "breath", amount=2),
    *(Power("spell", name) for name in ("sleep", "magic missile", "bless", "wish", "confusion")),
]
CONDITIONS = [*conditions.COMMON, Condition("hexed", "rounds", 2, damage=Dice(1, 2), secret=True)]
STATUSES = events.Status.__args__


class RandomPlay:
    hides = True

    def __init__(self, key, seed):
        self.random = random.Random(f"{key} {seed}")
        self.pick, self.roller = self.random.choice, dice.seeded(seed)
        switches = ("ties_hit", "full_first_hp", "keep_order", "flat_levels")
        kit = self.pick((SEARCHERS, FANTASY, random_kit(seed), random_kit(seed)))
        self.ruleset = rules(key, kit, **{name: self.chance(0.5) for name in switches})

    def chance(self, share):
        return self.random.random() < share

    def members(self, count):
        levels = [self.pick((1, 1, 3, 5, 9)) for _ in range(count)]
        sheets = [recruits.random_sheet(self.ruleset, self.roller, level) for level in levels]
        return tuple(joining.member(sheet, spells_of(sheet)) for sheet in sheets)

    def group(self, *, plain=False):
        hidden, ally = self.hides and not plain and self.chance(0.3), not plain and self.chance(0.2)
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
            powers=tuple(self.random.sample(POWERS, self.pick((0, 1, 2, 4)))),
        )

    def start(self):
        joiners = commands.Join(self.members(3), (self.group(plain=True), self.group()), STARTER)
        surprised = tuple(side for side in ("party", "monsters") if self.chance(0.2))
        return engine.start(self.ruleset, joiners, self.roller, surprised)[0]

    def command(self, fight):
        pick, names = self.pick, [combatant.name for combatant in fight.combatants] + ["Nobody"]
        name, some = pick(names), tuple(self.random.sample(names, pick((0, 1, 1, 3))))
        seen, number = players_view(fight).turn, pick((None, None, -1, 0, 1, 4, 20, 21))
        by = seen.name if seen and seen.weapons else name
        turns = [commands.Attack(), commands.Attack(by=by), commands.PlayMonsters()]
        turns += [commands.Attack(modifier=20)] * 2
        if fight.perils:
            saver = pick(("", fight.perils[0].victim, name))
            turns = [
                commands.Save(pick((None, number)), 0, saver),
                commands.AskSave(),
                commands.Waive(),
                turns[0],
            ]
        elif turn := order.current(fight):
            for special in choices.specials(fight, turn)[-2:]:
                cast = commands.Cast(special.name, pick((None, None, some)))
                if special.routine is not None:
                    cast = commands.Unleash(special.routine, special.targets)
                turns.append(commands.TurnUndead() if special.kind == "turning" else cast)
        borne = [
            (combatant.name, each.name)
            for combatant in fight.combatants
            for each in combatant.conditions
        ]
        others = [
            commands.Attack(target=name, d20=number, modifier=pick((-20, 0, 20))),
            commands.Attack(weapon=pick((-1, 0, 1, 1, 2)), damage=number),
            commands.Skip(pick(("", by))),
            commands.PlayRound(),
            commands.Unleash(pick((0, 1, 2)), some, commands.OwnDice(pick((None, number)), number)),
            commands.Read(by, pick(STARTER), some),
            commands.Drink(name, Effect("potion", healing=POTION)),
            commands.Endanger(
                Effect("pit", DANGERS["person"], save=self.chance(0.5)), some, number
            ),
            commands.Hurt(name, pick((0, 1, 50))),
            commands.Heal(name, pick((0, 1, 50))),
            commands.Join(self.members(pick((0, 0, 1))), (self.group(),), STARTER),
            commands.SetStatus(name, pick(STATUSES)),
            commands.SetStatus(name, "standing"),
            commands.Note(name, "note", self.chance(0.5)),
            commands.SetHidden(name, self.chance(0.5)),
            commands.SetFearless(name, self.chance(0.5)),
            commands.CallMorale(pick(("", name))),
            commands.SetInitiative({(name, 0): number or 3}, self.chance(0.5)),
            commands.Afflict(name, pick(CONDITIONS), None, some[:1]),
            commands.Lift(*pick(borne or [(name, "asleep")])),
            commands.SetBehind(name, self.chance(0.7)),
            commands.LetHarm(),
            commands.Flee() if self.chance(0.1) else commands.Skip(),
        ]
        return pick(turns if self.chance(0.8 if fight.perils else 0.5) else others)
