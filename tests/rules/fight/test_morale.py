import pytest

from rules.effects import DANGERS, Effect
from rules.errors import Illegal
from rules.events import MoraleChecked
from rules.fight.commands import (
    Attack,
    CallMorale,
    Endanger,
    Heal,
    Hurt,
    Join,
    PlayRound,
    SetFearless,
    SetStatus,
)
from rules.rulesets import RULESETS
from tests.rules.cast import Table, group, pc

PAIR = [pc(), pc("Mara")]


def timid(count, **fields):
    return group(count, fearless=False, **fields)


def triggers(table, command):
    """Play it with every monster holding, and every attack missing in the ascending rulesets."""
    table.play(command, then=1)
    return [check.trigger for check in table.told(MoraleChecked)]


@pytest.mark.parametrize(("hd", "percent"), [(0.5, 10), (1, 10), (4, 40), (10, 100)])
def test_a_monster_fights_on_unless_it_rolls_over_its_level(hd, percent):
    holding = 0
    for face in range(1, 11):
        table = Table(timid(1, hd=hd))
        table.play(CallMorale(), face)
        holding += table["Goblin"].standing

    assert holding * 10 == percent


@pytest.mark.parametrize("key", RULESETS)
def test_at_the_first_death_each_standing_monster_rolls_for_itself_once(key):
    table = Table(timid(6), key=key)

    table.play(Hurt("Goblin 1", 99), 1, 2, 1, 1, 1)

    assert [monster.name for monster in table.told(MoraleChecked)[0].broken] == ["Goblin 3"]
    assert table["Goblin 3"].status == "withdrew"
    assert triggers(table, Hurt("Goblin 2", 99)) == []


@pytest.mark.parametrize(
    ("key", "third"),
    [("original", ["half dead"]), ("target-20", ["half dead"]), ("d20", []), ("pretty-much", [])],
)
def test_half_dead_counts_every_monster_that_joined_and_fires_once(key, third):
    table = Table(timid(4), key=key)
    table.play(Join(groups=(timid(1),)), 5)

    fired = [triggers(table, Hurt(f"Goblin {number}", 99)) for number in (1, 2, 3, 4)]

    assert fired == [["first death"], [], third, []]


def test_those_who_ran_are_not_the_dead():
    table = Table(timid(4), key="original")
    table.play(SetStatus("Goblin 4", "withdrew"))

    assert triggers(table, Hurt("Goblin 1", 99)) == ["first death"]


def test_triggers_that_come_at_once_are_a_check_each():
    table = Table(timid(2, hp=(1, 2)), key="original")
    blast = Endanger(Effect("rockfall", DANGERS["person"]), ("Goblin 1", "Goblin 2"))

    assert triggers(table, blast) == ["first death", "half dead", "badly hurt"]


def test_a_monster_checks_the_first_time_it_is_at_half_hp():
    table = Table(timid(2, hp=8))
    blows = [Hurt("Goblin 1", 3), Hurt("Goblin 1", 1), Heal("Goblin 1", 4), Hurt("Goblin 1", 5)]

    assert [triggers(table, blow) for blow in blows] == [[], ["badly hurt"], [], []]
    assert triggers(table, Hurt("Goblin 2", 7)) == ["badly hurt"]


def test_outnumbered_waits_for_a_wound_and_the_end_of_a_round_and_fires_once():
    table = Table(timid(1), party=PAIR)
    commands = [PlayRound(), Attack(d20=20), PlayRound(), PlayRound()]

    assert [triggers(table, command) for command in commands] == [[], [], ["outnumbered"], []]


@pytest.mark.parametrize(("allies", "fired"), [(1, []), (2, ["outnumbered"])])
def test_allies_count_towards_outnumbering_and_even_numbers_do_not(allies, fired):
    table = Table(timid(2), group(allies, "Dog", ally=True))
    table.play(Hurt("Goblin 1", 1))

    assert triggers(table, PlayRound()) == fired


def test_the_original_knows_no_outnumbered():
    table = Table(timid(1, hp=50), party=PAIR, key="original")

    assert triggers(table, PlayRound()) == []
    assert table["Goblin"].hp < 50


def test_a_rout_at_the_end_of_a_round_wins_in_that_round_and_can_be_overruled():
    table = Table(timid(1), party=PAIR)
    table.play(PlayRound(), 20, 1, 1, 1, 10)
    assert (table.fight.outcome, table.fight.round, table.turn) == ("won", 1, None)

    table.play(SetStatus("Goblin", "standing"), 5, 5, 5)

    assert (table.fight.outcome, table.fight.round) == (None, 2)


def test_the_fearless_never_check_until_the_gm_gives_them_fear():
    table = Table(group(2))
    assert triggers(table, Hurt("Goblin 1", 99)) == []
    with pytest.raises(Illegal, match="Nobody can check"):
        table.play(CallMorale())

    table.play(SetFearless("Goblin 2", False))

    assert triggers(table, CallMorale("Goblin 2")) == ["called by the GM"]


def test_an_allys_death_shakes_nobody():
    table = Table(timid(1), timid(2, name="Dog", ally=True))

    assert triggers(table, Hurt("Dog 1", 99)) == []
    with pytest.raises(Illegal, match="one of the party"):
        table.play(CallMorale("Dog 2"))
