"""A hidden monster that has not acted leaves no trace in what the players get."""

import pytest

from rules.errors import Refusal
from rules.fight import aftermath, commands, engine, order
from rules.fight.commands import Attack, Join, SetHidden, SetStatus, Skip
from rules.fight.players_view import players_events, players_view
from rules.rulesets import RULESETS
from rules.spells import STARTER
from tests.rules.cast import Table, group
from tests.rules.fight.random_play import RandomPlay
from tests.scripted import Scripted

FIGHTS, STEPS = 30, 50
# These would have the hidden act, or are about hiding itself.
LEFT_OUT = (commands.PlayMonsters, commands.PlayRound, SetHidden)


def lurkers(randomly):
    """Namesakes of those in view, quicker and slower than any of them."""
    pick = randomly.pick
    return group(pick((1, 4)), pick(("orcs", "Rat")), hidden=True, ac=pick((0, 12, 15, 40)))


def outcome(fight, command, face):
    """Every die of a step shows the same, so that the dice of the hidden shift no others."""
    try:
        after, happened = engine.play(fight, command, Scripted(then=face))
    except Refusal as refusal:
        return fight, str(refusal) if getattr(command, "by", "") else None
    return after, players_events(happened)


@pytest.mark.parametrize("key", RULESETS)
def test_players_get_the_same_with_and_without_hidden_monsters(key):
    for seed in range(FIGHTS):
        randomly = RandomPlay(key, seed)
        randomly.hides = False
        members, seen = randomly.members(3), randomly.group(plain=True)
        lineups = (seen,), (lurkers(randomly), seen)
        (plain, told), (haunted, also_told) = (
            engine.start(randomly.ruleset, Join(members, groups, STARTER), Scripted(then=5))
            for groups in lineups
        )
        assert players_events(told) == players_events(also_told)
        for _ in range(STEPS):
            command, face = randomly.command(plain), randomly.random.randint(1, 20)
            if isinstance(command, LEFT_OUT) or plain.outcome:
                continue
            if randomly.chance(0.1):
                haunted, unseen = outcome(haunted, Join(groups=(lurkers(randomly),)), face)
                assert unseen == []
            by_player = getattr(command, "by", "") or getattr(command, "reader", "")
            while not by_player and order.current(haunted).actor.hidden:
                haunted, unseen = outcome(haunted, Skip(), face)
                assert unseen == []
            plain, told = outcome(plain, command, face)
            haunted, also_told = outcome(haunted, command, face)
            assert (told, players_view(plain)) == (also_told, players_view(haunted)), (
                seed,
                command,
            )


def test_those_in_view_are_numbered_from_one_and_the_hidden_as_they_appear():
    table = Table(group(4, "goblins", hidden=True), group(2, "goblins"))
    assert [monster.name for monster in players_view(table.fight).monsters] == [
        "Goblin 1",
        "Goblin 2",
    ]

    table.play(SetHidden("Goblin C", False))

    assert table["Goblin 3"].hp


def test_hiding_a_monster_takes_its_coming_out_of_the_story():
    table = Table(group(), group(name="Lurker"))
    began = table.events

    table.play(SetHidden("Lurker", True))

    assert "Lurker" not in repr(players_events(began, table.fight.unseen))


def test_a_hidden_monster_whose_place_came_last_acts_at_the_head_of_the_next_round():
    table = Table(group(), group(name="Lurker", hidden=True, ac=30))
    table.play(Attack(), 1)
    table.play(Attack(), 1, then=5)

    assert (table.fight.round, table.turn) == (2, "Lurker")
    assert players_view(table.fight).turn.name == "Humphrey"


def test_one_that_withdraws_unseen_is_not_among_the_defeated():
    table = Table(group(hp=1), group(name="Lurker", hidden=True))
    table.play(SetStatus("Lurker", "withdrew"))
    table.play(Attack(), 20, 1)

    assert [combatant.name for combatant in aftermath.defeated(table.fight)] == ["Goblin"]
