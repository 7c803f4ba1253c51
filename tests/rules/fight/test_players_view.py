import pytest

from rules.effects import DANGERS, Effect, Spell
from rules.errors import Illegal
from rules.events import MoraleChecked, Revealed
from rules.fight.commands import (
    Attack,
    Endanger,
    Hurt,
    Join,
    Note,
    Read,
    SetFearless,
    SetHidden,
    SetInitiative,
    SetStatus,
    Skip,
)
from rules.fight.players_view import players_events, players_view
from tests.rules.cast import Table, group, pc

LURKER = group(1, "Lurker", hidden=True, fearless=False)
PIT = Effect("pit", DANGERS["person"], save=True)


def test_players_see_how_hurt_a_monster_looks_and_the_partys_own_numbers():
    table = Table(group(4, hp=8))
    for name, amount in (("Goblin 2", 1), ("Goblin 3", 4), ("Goblin 4", 8), ("Humphrey", 3)):
        table.play(Hurt(name, amount))

    seen = players_view(table.fight)

    assert [monster.state for monster in seen.monsters] == ["unhurt", "hurt", "badly hurt", "dead"]
    assert {(monster.hp, monster.max_hp) for monster in seen.monsters} == {(None, None)}
    assert (seen.party[0].hp, seen.party[0].max_hp, len(seen.targets)) == (7, 10, 3)


def test_monsters_with_other_numbers_look_the_same_on_the_same_dice():
    def seen(**numbers):
        table = Table(group(2, fearless=False, **numbers), initiative=(1, 9, 9))
        events = table.play(Attack(), 20, 1) + table.play(Attack(), 1)
        events += table.play(Endanger(PIT, ("Goblin 2",)), 20)
        events += table.play(Hurt("Goblin 1", 99), 1)
        assert table.told(MoraleChecked)
        return players_view(table.fight), players_events(events)

    assert seen(hp=9, ac=12, hd=1) == seen(hp=40, ac=16, hd=5)


def test_a_hidden_monsters_turn_looks_like_a_fight_without_it():
    table = Table(group(), LURKER, initiative=(5, 9, 1))
    plain = Table(group(), initiative=(5, 9))
    assert table.turn == "Lurker"
    assert players_view(table.fight) == players_view(plain.fight)
    assert players_events(table.events) == players_events(plain.events)

    for played in (table, plain):
        played.play(Attack(by="Humphrey"), 20, 1)

    assert table.turn == "Lurker"
    assert players_view(table.fight) == players_view(plain.fight)


@pytest.mark.parametrize(
    "command",
    [
        Skip(),
        Hurt("Lurker", 5),
        Hurt("Lurker", 99),
        Endanger(PIT, ("Lurker",)),
        Note("Lurker", "asleep", puts_out=True),
        Note("Goblin", "has the key"),
        SetStatus("Lurker", "withdrew"),
        SetFearless("Goblin", True),
        SetInitiative({("Lurker", 0): 2}),
        Join(groups=(LURKER,)),
    ],
    ids=repr,
)
def test_nothing_done_in_secret_shows(command):
    table = Table(group(fearless=False), LURKER, initiative=(5, 9, 1))
    before = players_view(table.fight)

    assert players_events(table.play(command, then=1)) == []
    assert players_view(table.fight) == before


@pytest.mark.parametrize("name", ["Lurker", "Nobody"])
def test_a_hidden_monster_is_refused_as_a_target_like_one_that_is_not_there(name):
    table = Table(group(), LURKER)

    for command in (Attack(target=name), Read("Humphrey", Spell("Hex"), (name,))):
        with pytest.raises(Illegal, match=f"^There is no {name} in this fight.$"):
            table.play(command)


def test_a_hidden_monster_shows_itself_by_attacking_or_at_the_gms_word():
    for command in (Attack(d20=1), SetHidden("Lurker", False)):
        table = Table(group(), LURKER, initiative=(5, 9, 1))

        assert players_events(table.play(command))[0] == Revealed("Lurker")
        assert "Lurker" in [monster.name for monster in players_view(table.fight).monsters]


def test_the_fight_looks_won_while_only_hidden_monsters_stand():
    table = Table(group(), LURKER)

    table.play(Attack(), 20, 8)

    assert (players_view(table.fight).outcome, table.fight.outcome) == ("won", None)


def test_a_newcomer_changes_nobodys_turn_on_any_screen():
    table = Table(group(), LURKER, party=[pc(), pc("Mara")], initiative=(1, 7, 9, 3))
    table.play(Skip())

    table.play(Join(groups=(group(2, "Orc"),)), 5, 8)

    assert (table.turn, players_view(table.fight).turn.name) == ("Lurker", "Mara")
    assert table.waiting == ["Lurker", "Mara", "Orc 2", "Goblin"]


def test_the_order_shows_what_has_passed_whose_turn_it_is_and_the_cleaves():
    table = Table(group(2, hp=1))
    table.play(Attack(), 20, 1)

    places = players_view(table.fight).order

    assert [(place.name, place.passed, place.current, place.cleave) for place in places] == [
        ("Humphrey", True, False, False),
        ("Goblin 2", False, True, False),
        ("Humphrey", False, False, True),
    ]
