from itertools import product

import pytest

from rules import reference
from rules.dice import Dice
from rules.errors import Illegal, Malformed
from rules.fight.commands import Attack
from rules.items.gear import ARMOURS
from rules.rulesets import RULESETS, ruleset_for
from tests.rules.cast import Table, group, pc, rules, sheet
from tests.scripted import Scripted

# The published comparisons, written out apart from the formulas that the rules use.
HITS = {
    "original": lambda die, ac, level: die <= ac + level,
    "target-20": lambda die, ac, level: die + level + ac >= 20,
    "d20": lambda die, ac, level: die + level >= ac,
    "pretty-much": lambda die, ac, level: die > ac - level,
}
STUNTS = HITS | dict.fromkeys(("d20", "pretty-much"), lambda die, ac, level: die >= ac - level)
SAVES = {
    "original": lambda die, level: die <= level + 4,
    "target-20": lambda die, level: die + level + 3 >= 20,
    "d20": lambda die, level: die + level >= 16,
    "pretty-much": lambda die, level: die >= 16 - level,
}
FACES, LEVELS, ACS = range(1, 21), range(1, 41), range(-20, 41)
each_ruleset = pytest.mark.parametrize("key", RULESETS)


def assert_passes_on(check, expected):
    faces = range(1, check.sides + 1)
    assert [face for face in faces if check.passes(face)] == expected
    assert check.percent == 100 * len(expected) / check.sides


@each_ruleset
def test_every_face_ac_and_level_hits_as_published(key):
    for ac, level in product(ACS, LEVELS):
        hits = [die for die in FACES if HITS[key](die, ac, level)]
        assert_passes_on(rules(key).attack.check(level, ac), hits)


@each_ruleset
def test_the_fight_counts_level_once_for_both_sides(key):
    for level, ascending, die in product((1, 4), (10, 13, 19), FACES):
        foe = group(ac=ascending, hd=level, hp=50)
        party = [pc(level=level, hp=50)]
        for surprised, target in (("monsters", "Goblin"), ("party", "Humphrey")):
            table = Table(foe, party=party, key=key, surprised=(surprised,))
            ac = {"Goblin": ascending, "Humphrey": 13}[target]
            ac = ac if key in ("d20", "pretty-much") else 20 - ac

            table.play(Attack(d20=die), then=1)

            assert (table[target].hp < 50) == HITS[key](die, ac, level)


@each_ruleset
def test_every_stunt_and_save_comes_out_as_published(key):
    for level, armour, shield in product(LEVELS, ARMOURS, (False, True)):
        character = sheet(key, level=level, armour=armour, shield=shield)
        stunts = [die for die in FACES if STUNTS[key](die, character.ac, level)]
        assert_passes_on(character.stunt(), stunts)
        assert_passes_on(character.save(), [die for die in FACES if SAVES[key](die, level)])
        if key != "target-20":
            assert_passes_on(character.d10_stunt, [die for die in stunts if die <= 10])


@each_ruleset
def test_ties_hit_changes_only_pretty_muchs_attacks(key):
    switched = rules(key, ties_hit=True)
    like = "d20" if key == "pretty-much" else key

    assert_passes_on(switched.attack.check(2, 13), [d for d in FACES if HITS[like](d, 13, 2)])
    assert (switched.stunt, switched.save) == (rules(key).stunt, rules(key).save)


@each_ruleset
@pytest.mark.parametrize("modifier", [1, -2])
def test_a_plus_helps_by_one_face_whichever_way_the_die_runs(key, modifier):
    character, attack = sheet(key), rules(key).attack

    assert character.save(modifier).percent == character.save().percent + 5 * modifier
    assert character.stunt(modifier).percent == character.stunt().percent + 5 * modifier
    assert attack.check(1, 10, modifier).percent == attack.check(1, 10).percent + 5 * modifier


@pytest.mark.parametrize(
    ("check", "needs", "percent"),
    [
        (rules("original").attack.check(3, 7), "≤10", 50),
        (sheet("original", level=3, armour="plate").stunt(), "≤6", 30),
        (sheet("original", level=3, armour="plate").save(), "≤7", 35),
        (sheet("original").stunt(), "≤8", 40),
        (sheet("original").d10_stunt, "≤8", 80),
        (rules("target-20").attack.check(1, 7), "12+", 45),
        (sheet("target-20").save(), "16+", 25),
        (rules("d20").attack.check(1, 13), "12+", 45),
        (sheet("d20").save(), "15+", 30),
        (sheet("d20", level=4, shield=True).stunt(), "10+", 55),
        (sheet("d20", level=4, shield=True).d10_stunt, "10+", 10),
        (rules("pretty-much").attack.check(1, 13), "13+", 40),
    ],
)
def test_the_worked_examples(check, needs, percent):
    assert (str(check), check.percent) == (needs, percent)


def test_target_20_has_no_stunt_on_a_d10():
    assert sheet("target-20").d10_stunt is None
    with pytest.raises(Illegal, match="never rolls a stunt on a d10"):
        sheet("target-20").stunt(on_d10=True)


def test_a_typed_die_is_checked_against_its_sides_and_marked_as_typed():
    assert sheet().d10_stunt.roll(Scripted(), 10).typed
    with pytest.raises(Illegal, match=f"{Dice(1, 10)} shows 1 to 10, not 11"):
        sheet().d10_stunt.roll(Scripted(), 11)


def test_an_unknown_ruleset_is_refused_with_the_choices():
    with pytest.raises(Malformed, match="pretty-much, original"):
        ruleset_for("fifth")


def test_the_reference_follows_the_ruleset_and_its_switches():
    def words(ruleset):
        return " ".join(line for lines in reference.sections(ruleset).values() for line in lines)

    original, default = words(rules("original", flat_levels=True)), words(rules("pretty-much"))

    for phrase in ("plate 3 / 3", "highest first", "half dead", "2,000, 4,000, 6,000, 8,000"):
        assert phrase in original
        assert phrase not in default
    for phrase in ("plate 17 / 3", "ten-minute rest", "wounded", "2,000, 6,000, 12,000, 20,000"):
        assert phrase in default
        assert phrase not in original
