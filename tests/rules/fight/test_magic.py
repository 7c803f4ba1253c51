import pytest

from rules.dice import Dice
from rules.effects import DANGERS, POTION, Effect, Spell
from rules.errors import Illegal
from rules.events import Struck
from rules.fight import magic
from rules.fight.commands import (
    Attack,
    Drink,
    Endanger,
    Hurt,
    Note,
    OwnDice,
    Read,
    Save,
    Skip,
    Unleash,
)
from rules.monsters import stats
from rules.rulesets import RULESETS
from tests.rules.cast import SPEAR, Table, group, pc

SLEEP = Spell("Sleep", fighting=True, whole_room=True, save=True, puts_out=True)
MISSILE = Spell("Missile", danger="person")
CURE = Spell("Cure", healing=Dice(1, 8))
HEALING = Effect("potion", healing=POTION)
BREATH = stats.Attack("fiery breath", Dice(6, 8))


def test_the_three_sizes_of_danger():
    sizes = {size: str(dice) for size, dice in DANGERS.items()}

    assert sizes == {"person": "1d8", "horse": "2d8", "ogre": "4d8"}


def test_each_victim_of_a_danger_saves_at_its_own_level_and_takes_its_own_roll():
    table = Table(group(hd=4, hp=20))
    pit = Effect("pit", DANGERS["horse"], save=True)

    table.play(Endanger(pit, ("Humphrey", "Goblin", "Humphrey")), 12, 3, 4, 12)

    assert (table["Humphrey"].hp, table["Goblin"].hp, table.turn) == (3, 20, "Humphrey")


def test_a_breath_is_saved_against_is_not_capped_and_uses_every_place_left():
    dragon = group(1, "Dragon", routines=((SPEAR, SPEAR), (BREATH,)))
    table = Table(dragon, party=[pc(hp=50), pc("Mara")], initiative=(5, 5, 1, 9))

    table.play(Unleash(1, ("Humphrey", "Mara"), OwnDice(damage=48)))
    table.play(Save(), 14)
    table.play(Save(), 15)

    assert (table["Humphrey"].hp, table["Mara"].hp) == (2, 10)
    assert table.waiting == ["Humphrey", "Mara"]
    assert [magic.is_danger(routine) for routine in table["Dragon"].routines] == [False, True]


def test_sleep_wins_a_fight_and_the_gm_can_wake_a_sleeper():
    table = Table(group(2))

    table.play(Read("Humphrey", SLEEP, ("Goblin 1", "Goblin 2")), 1, 14)
    assert (table.fight.outcome, table["Goblin 1"].note) == ("won", "Sleep")

    table.play(Note("Goblin 2", ""))
    assert table.turn == "Goblin 2"


def test_a_spell_takes_the_readers_place_and_earns_no_cleave():
    table = Table(group(2))

    table.play(Read("Humphrey", MISSILE, ("Goblin 1",)), 8)

    assert (table["Goblin 1"].hp, table.turn, table.fight.cleaves) == (0, "Goblin 2", [])


@pytest.mark.parametrize("key", RULESETS)
def test_only_pretty_much_asks_for_the_spells_level(key):
    table, reading = Table(key=key), Read("Humphrey", Spell("Fly", level=2), ())

    if key == "pretty-much":
        with pytest.raises(Illegal, match="level 2 spell; Humphrey is level 1"):
            table.play(reading)
    else:
        assert table.play(reading)[0].what == "Fly"


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (Read("Humphrey", MISSILE, ("Goblin 1", "Goblin 2")), "takes 1 target, not 2"),
        (Read("Humphrey", MISSILE, ()), "Tick who"),
        (Read("Mara", MISSILE, ("Goblin 1",)), "not Mara's turn"),
        (Read("Humphrey", CURE, ("Mara",)), "beyond help until the fight ends"),
        (Drink("Mara", HEALING), "beyond help until the fight ends"),
        (Endanger(MISSILE.effect, ()), "at least one victim"),
        (Endanger(MISSILE.effect, ("Mara",)), "knocked out already"),
        (Endanger(MISSILE.effect, ("Humphrey",), 9), "1 to 8, not 9"),
        (Unleash(0, ("Goblin 1",)), "no such routine"),
    ],
)
def test_what_magic_cannot_do_is_refused(command, words):
    table = Table(group(2), party=[pc(), pc("Mara")])
    table.play(Hurt("Mara", 99))

    with pytest.raises(Illegal, match=words):
        table.play(command)


def test_a_cleave_cannot_be_spent_on_reading():
    table = Table(group(2, hp=1))
    table.play(Attack(), 20, 1)
    table.play(Skip())

    with pytest.raises(Illegal, match="no time to read"):
        table.play(Read("Humphrey", MISSILE, ("Goblin 2",)))


def test_a_potion_heals_up_to_the_maximum_and_takes_no_place():
    table = Table(party=[pc(hp=4, max_hp=10)])

    table.play(Drink("Humphrey", HEALING), 8)

    assert (table["Humphrey"].hp, table.turn) == (10, "Humphrey")
    assert table.told(Struck)[0].roll.total == 8
