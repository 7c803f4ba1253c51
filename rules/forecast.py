"""The odds of a fight, found by having the engine play it many times."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from math import sqrt

from msgspec.structs import replace

from rules import limits
from rules.dice import Roller, seeded
from rules.effects import Spell
from rules.fight import aftermath, attacks, engine, joining, order, riders, unplayed
from rules.fight.commands import Join
from rules.fight.scene import Scene
from rules.fight.state import Combatant, Fight, Side
from rules.monsters.stats import Attack, Group, Monster
from rules.rulesets import Ruleset

FIGHTS = 1000
# A fight this long is called unfinished: most likely nobody can hit anybody.
ROUNDS = 100
# Counting turns, not seconds, keeps a seeded forecast the same on every machine.
TURNS_PER_FIGHT_ASKED = 150
LEAST_TURNS = 50_000
CROWD = 30
Z_95 = 1.96
# Fewer fights than this say too little to be given as odds.
LEAST_FIGHTS = 30

# Called before each fight. It abandons the forecast by raising.
Checkpoint = Callable[[], None] | None


@dataclass(frozen=True)
class Forecast:
    asked: int
    fights: int
    wins: int
    downs: int
    unfinished: int
    kills: int
    xp: int
    # How many fights took each number of rounds.
    rounds: dict[int, int]
    # What the engine could not play, as "Basilisk: gaze".
    ignored: tuple[str, ...] = ()
    # Whether some of that may well decide the fight, so that the figures flatter the party.
    main_threat_ignored: bool = False

    @property
    def too_big(self) -> bool:
        return self.fights < min(self.asked, LEAST_FIGHTS)

    @property
    def win(self) -> float:
        return self.wins / self.fights

    @property
    def any_down(self) -> float:
        return self.downs / self.fights

    @property
    def mean_rounds(self) -> float:
        return sum(rounds * count for rounds, count in self.rounds.items()) / self.fights

    @property
    def mean_kills(self) -> float:
        return self.kills / self.fights

    @property
    def mean_xp(self) -> float:
        return self.xp / self.fights

    @property
    def margin(self) -> float:
        """The 95% margin of error at its widest, which is for an even chance."""
        return min(1.0, Z_95 * sqrt(0.25 / self.fights))

    def rounds_at(self, share: float) -> int:
        """The number of rounds within which this share of the fights ended."""
        played = 0
        for rounds in sorted(self.rounds):
            played += self.rounds[rounds]
            if played >= share * self.fights:
                return rounds
        return max(self.rounds)


def of_encounter(
    ruleset: Ruleset,
    joiners: Join,
    seed: int,
    fights: int = FIGHTS,
    surprised: tuple[Side, ...] = (),
    checkpoint: Checkpoint = None,
) -> Forecast:
    """Each fight rolls its own numbers appearing, hit points and initiative."""
    roller = seeded(seed)
    return tally(lambda: engine.open_scene(ruleset, joiners, roller, surprised), fights, checkpoint)


def of_stat_lines(
    ruleset: Ruleset,
    party: list[Group],
    monsters: list[Group],
    seed: int,
    fights: int = FIGHTS,
    spells: tuple[Spell, ...] = (),
) -> Forecast:
    """Both sides as printed. Whatever is not printed is rolled afresh for each fight."""
    roller = seeded(seed)

    def new_scene() -> Scene:
        members = tuple(
            as_printed(ruleset, group.monster, index, roller)
            for group in party
            for index in range(min(joining.number_appearing(group, roller), limits.COMBATANTS))
        )
        return engine.open_scene(ruleset, Join(members, tuple(monsters), spells), roller)

    return tally(new_scene, fights)


def of_fight(
    fight: Fight, seed: int, fights: int = FIGHTS, checkpoint: Checkpoint = None
) -> Forecast:
    """The rest of a running fight, from the current turn."""
    roller = seeded(seed)
    fight = engine.duplicate(fight)
    for combatant in fight.combatants:
        if combatant.is_pc:
            combatant.weapon = best_weapon(combatant)
    return tally(lambda: Scene(engine.duplicate(fight), roller), fights, checkpoint)


def tally(new_scene: Callable[[], Scene], asked: int, checkpoint: Checkpoint = None) -> Forecast:
    turns_left = max(asked * TURNS_PER_FIGHT_ASKED, LEAST_TURNS)
    rounds: Counter[int] = Counter()
    fights = wins = downs = unfinished = kills = xp = 0
    left_out = unplayed.Unplayed()
    while fights < asked and turns_left > 0:
        if checkpoint:
            checkpoint()
        scene = new_scene()
        fight = scene.fight
        if not fights:
            left_out = unplayed.of(fight)
        first_round = fight.round
        pcs = [
            combatant for combatant in fight.combatants if combatant.kind is None and combatant.hp
        ]
        # A turn in a crowd takes longer to play.
        cost = 1 + len(fight.combatants) // CROWD
        riders.save_all(scene)
        turn = order.settle(scene)
        while (turn or not fight.outcome) and fight.round < first_round + ROUNDS:
            if turn:
                attacks.play_turn(scene, turn, pcs_cast=True)
            turn = order.settle(scene)
            turns_left -= cost
        fights += 1
        lost = fight.outcome == "lost"
        wins += fight.outcome == "won"
        unfinished += not fight.outcome
        downs += any(not pc.hp or (pc.status == "put out" and lost) for pc in pcs)
        beaten = aftermath.defeated(fight)
        kills += sum(not combatant.hp for combatant in beaten)
        xp += aftermath.xp_for(fight, beaten)
        rounds[min(fight.round - first_round + 1, ROUNDS)] += 1
    return Forecast(asked, fights, wins, downs, unfinished, kills, xp, dict(rounds), *left_out)


def best_weapon(pc: Combatant) -> int:
    means = [routine[0].damage.mean if routine[0].damage else 0 for routine in pc.routines]
    return means.index(max(means)) if means else 0


def as_printed(ruleset: Ruleset, line: Monster, index: int, roller: Roller) -> Combatant:
    """A PC with exactly the numbers of a stat line, whether or not any gear would give them."""
    ac = ruleset.pick_ac(descending=line.ac_descending, ascending=line.ac_ascending)
    hp = line.hp_of(index, roller)
    weapons = tuple((_wielded(blow),) for routine in line.routines for blow in routine)
    places = len(line.routines[0]) if line.routines else 1
    pc = Combatant(line.name, "party", line.hit_dice.level, ac, ac, hp, hp, weapons, places)
    pc.weapon = best_weapon(pc)
    return pc


def _wielded(blow: Attack) -> Attack:
    """A printed weapon says what it is only in its name: "silver dagger", "sword +1"."""
    printed = f"{blow.name} {blow.effect}"
    enchanted = re.search(r"\+\d|\bmagic|\benchanted", printed, re.I)
    silver = re.search(r"\bsilver", printed, re.I)
    return replace(blow, silver=bool(silver), enchanted=bool(enchanted))
