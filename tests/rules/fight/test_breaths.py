"""Breaths, gazes and spells: their saves, their typed dice, and what is printed of them."""

import pytest

from rules.dice import Dice
from rules.errors import Illegal
from rules.events import Regenerated, Struck, Used
from rules.fight import joining, unplayed
from rules.fight.commands import (
    AskSave,
    Attack,
    Cast,
    Hurt,
    OwnDice,
    PlayRound,
    Read,
    Save,
    Unleash,
)
from rules.fight.players_view import players_view
from rules.monsters import stats
from rules.monsters.powers import Power
from rules.spells import STARTER
from tests.rules.cast import SPEAR, Table, group, pc

SPELLS = {spell.name: spell for spell in STARTER}
BOTH = ("Humphrey", "Mara")
THREE_D6 = Dice(3, 6)


def facing(*powers, dice=THREE_D6):
    """A dragon whose turn it is. Either character saves on 15."""
    routines = ((SPEAR,), (stats.Attack("breath", dice),))
    powers = powers or (Power("breath", "breath"),)
    dragon = group(1, "Dragon", hp=40, routines=routines, powers=powers)
    return Table(dragon, party=[pc(hp=50), pc("Mara", hp=50)], initiative=(9, 9, 1))


def hp(table):
    return [table[name].hp for name in BOTH]


def test_each_characters_save_is_a_step_that_a_phone_can_roll():
    table = facing()

    table.play(Unleash(1, BOTH, OwnDice(damage=12, modifier=-2)))
    table.play(Attack(d20=16))
    table.play(AskSave())
    waiting = players_view(table.fight).save
    table.play(Save(by="Mara"), 17)

    assert (waiting.victim, waiting.asked, str(waiting.check)) == ("Mara", True, "17+")
    assert (hp(table), table.turn) == ([38, 50], "Humphrey")


def test_a_dragon_with_31_hp_deals_31_or_15_on_a_save():
    table = facing(Power("breath", "breath", save_halves=True, deals_own_hp=True), dice=None)
    table.play(Hurt("Dragon", 9))

    table.play(Unleash(1, BOTH))
    table.play(Save(1))
    table.play(Save(20))

    assert hp(table) == [50 - 31, 50 - 15]
    assert unplayed.of(table.fight).ignored == ()


def test_only_what_a_breaths_terms_do_not_play_is_left_to_the_gm():
    breath = stats.Attack("breath", THREE_D6, "save for half, rusts armour, 3 times a day")
    power = Power("breath", "breath", amount=3, save_halves=True)
    table = Table(group(routines=((breath,),), powers=(power,)), initiative=(9, 1))

    table.play(Unleash(0, ("Humphrey",), OwnDice(1, 3)))

    assert table.told(Struck)[0].rider == "rusts armour"
    assert unplayed.of(table.fight).ignored == ("Goblin: rusts armour",)


def test_a_typed_d20_is_the_save_of_a_lone_victim():
    table = facing()

    table.play(Unleash(1, ("Mara",), OwnDice(3, 18)))

    assert (table.told(Struck)[0].save.face, hp(table)) == (3, [50, 32])


def test_damage_can_be_typed_with_the_save():
    table = facing()
    table.play(Unleash(1, ("Mara",)))

    table.play(Attack(d20=2, damage=7))

    assert hp(table) == [50, 43]


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (Unleash(1, BOTH, OwnDice(d20=5)), "cannot serve the 2"),
        (Unleash(1, BOTH, OwnDice(damage=19)), "3 to 18"),
        (Cast("Magic Missile", dice=OwnDice(d20=5)), "Nobody saves"),
        (Cast("Magic Missile", dice=OwnDice(modifier=1)), "Nobody saves"),
        (Cast("Sleep", dice=OwnDice(damage=5)), "no damage dice"),
    ],
)
def test_a_typed_die_that_would_go_unused_is_refused(command, words):
    spells = Power("spell", "magic missile"), Power("spell", "sleep")

    with pytest.raises(Illegal, match=words):
        facing(Power("breath", "breath"), *spells).play(command)


def test_monsters_save_together_and_a_friend_still_saves_when_they_are_dead():
    table = Table(group(2), party=[pc(), pc("Mara")])

    caught = ("Goblin 1", "Mara", "Goblin 2")
    table.play(Read("Humphrey", SPELLS["Fireball"], caught, OwnDice(damage=7)), 1, 2)
    assert (table.fight.outcome, players_view(table.fight).save.victim) == (None, "Mara")

    table.play(Save(), 1)
    assert (table.fight.outcome, table["Mara"].hp) == ("won", 3)


def test_a_breath_lands_though_the_dragon_dies_before_the_save():
    table = facing()
    table.play(Unleash(1, ("Mara",), OwnDice(damage=10)))

    table.play(Hurt("Dragon", 40))
    table.play(Save(1))

    assert (hp(table), table.fight.outcome) == ([50, 40], "won")


def test_a_troll_regenerates_only_after_its_delay():
    troll = group(
        1, "Troll", hp=30, routines=(), powers=(Power("regeneration", amount=3, delay=3),)
    )
    table = Table(troll)
    table.play(Hurt("Troll", 10))

    regained = []
    for _ in range(5):
        table.play(PlayRound(), then=1)
        regained.append(sum(event.amount for event in table.told(Regenerated)))

    assert regained == [0, 0, 0, 3, 3]


@pytest.mark.parametrize(
    ("name", "lasts"),
    [("Magic Missile", False), ("Cure Wounds", False), ("Knock", False), ("Hold Portal", True)],
)
def test_a_spell_that_is_over_at_once_does_not_stay_on_show(name, lasts):
    table = Table(group(hp=30))

    table.play(Read("Humphrey", SPELLS[name], ("Goblin",)), then=1)

    assert bool(table.fight.spells) == lasts == ("lasts" in SPELLS[name].summary)


def test_cause_light_wounds_is_a_cure_turned_round():
    table = facing(Power("spell", "cause light wounds"))

    table.play(Cast("Cause light wounds", ("Mara",)))
    table.play(Save(), 1, 6)

    assert hp(table) == [50, 44]


@pytest.mark.parametrize(
    ("printed", "dice"),
    [("cure serious wounds", "2d8"), ("inflict serious wounds", "2d8"), ("cause wounds", "1d8")],
)
def test_serious_wounds_are_our_grave_ones(printed, dice):
    assert str(joining.spell_named(printed, STARTER).effect.dice) == dice


@pytest.mark.parametrize("spell", STARTER, ids=lambda spell: spell.name)
def test_every_starter_spell_does_something_or_is_left_to_the_gm(spell):
    table = Table(group(hp=30))
    table.play(Hurt("Goblin", 9))
    before = table["Goblin"]

    table.play(Read("Humphrey", spell, ("Goblin",)), then=1)

    after = table["Goblin"]
    assert table.told(Used)[0].unplayed or after.hp != before.hp or after.conditions
