"""Someone who is put out is still in the fight."""

import pytest

from readers import condition_words
from rules import forecast
from rules.events import Attacked
from rules.fight import order, snapshot, validation
from rules.fight.commands import Afflict, Attack, Flee, PlayRound, Skip
from rules.fight.players_view import players_view
from rules.rulesets import RULESETS
from tests.rules.cast import Table, group, pc


def put_on(table, name, text):
    table.play(Afflict(name, *condition_words.parse(text)), then=1)


def needed(table, command):
    table.play(command, then=1)
    return table.told(Attacked)[0].attempt.check.percent


@pytest.mark.parametrize("key", RULESETS)
def test_a_lone_stunned_ogre_is_attacked_at_plus_four_and_acts_in_round_three(key):
    plain = needed(Table(group(1, "Ogre", hp=30), key=key), Attack())
    table = Table(group(1, "Ogre", hp=30), key=key)
    put_on(table, "Ogre", "stunned 1 round")

    assert (table.fight.outcome, players_view(table.fight).turn.target) == (None, "Ogre")
    assert [needed(table, Attack()) for _ in range(2)] == [plain + 20] * 2
    assert (table.fight.round, table.order) == (3, ["Humphrey", "Ogre"])
    assert needed(table, Attack()) == plain


def test_stunned_until_next_round_ends_with_this_one():
    table = Table()
    put_on(table, "Goblin", "stunned until next round")

    table.play(Skip(), then=5)

    assert (table.fight.round, table["Goblin"].status) == (2, "standing")


def test_a_lone_stunned_character_is_not_down():
    table = Table()
    put_on(table, "Humphrey", "stunned 1 round")

    assert (table.fight.outcome, table.turn, table["Goblin"].target) == (None, "Goblin", "Humphrey")


@pytest.mark.parametrize("text", ["asleep", "paralysed 2 turns", "petrified"])
def test_a_side_is_beaten_when_it_is_out_for_longer_than_a_count_of_rounds(text):
    table = Table()
    put_on(table, "Goblin", "stunned 1 round")
    put_on(table, "Goblin", text)

    assert table.fight.outcome == "won"


def test_the_helpless_are_offered_last_and_suggested_only_when_no_other_stands():
    table = Table(group(3))
    put_on(table, "Goblin 1", "asleep")
    put_on(table, "Goblin 2", "stunned 2 rounds")

    seen = players_view(table.fight)
    assert [foe.name for foe in seen.targets] == ["Goblin 3", "Goblin 1", "Goblin 2"]
    assert seen.turn.target == "Goblin 3"

    table.play(Attack(), 20, 8)
    assert table["Humphrey"].target == "Goblin 2"


def test_rounds_pass_by_themselves_while_all_are_stunned():
    table = Table()
    put_on(table, "Goblin", "stunned 3 rounds")
    put_on(table, "Humphrey", "stunned 2 rounds")

    assert (table.fight.round, table.turn) == (4, "Humphrey")


def test_a_long_wait_is_passed_a_step_at_a_time():
    table = Table()
    put_on(table, "Goblin", "asleep 1000 rounds")
    put_on(table, "Humphrey", "asleep 30 rounds")

    assert order.is_idle(table.fight)
    validation.check(table.fight)
    assert forecast.of_fight(table.fight, seed=1, fights=5).wins == 5
    table.play(Skip(), then=1)
    assert (table.fight.round, table.turn) == (32, "Humphrey")


@pytest.mark.parametrize("command", [Skip(), PlayRound(), Flee()])
def test_a_stored_fight_that_a_stun_had_decided_plays_on(command):
    table = Table(group(hp=30), party=[pc()])
    put_on(table, "Goblin", "stunned 1 round")
    # As earlier releases left it: every place has passed, and no round has begun.
    table.fight.position = len(table.fight.order)
    table.fight = snapshot.load(snapshot.dump(table.fight))
    validation.check(table.fight)

    table.play(command, then=1)

    assert table.fight.fled or (table.fight.round, table.turn) == (2, "Humphrey")
