import pytest
from msgspec.structs import replace

from rules.characters import experience
from rules.dice import Dice
from rules.errors import Illegal
from rules.fight import aftermath
from rules.fight.commands import Attack, Flee, Heal, Hurt, Join, Note, SetStatus
from rules.monsters.stats import Group, HitDice
from rules.rulesets import RULESETS
from tests.rules.cast import Table, group, monster, pc


def names(some):
    return [combatant.name for combatant in some]


def xp(table):
    return aftermath.xp_for(table.fight, aftermath.defeated(table.fight))


def test_three_pcs_share_two_goblins_and_a_bugbear():
    bugbear = Group(replace(monster("Bugbear"), hit_dice=HitDice(3, 1)), Dice.fixed(1))
    table = Table(group(2, "goblins"), bugbear)
    for name in ("Goblin 1", "Goblin 2", "Bugbear"):
        table.play(Hurt(name, 99))

    assert experience.split(xp(table), 3) == experience.Shares(166, 2)
    assert aftermath.roll_call(table.fight, table.fight.side("monsters")) == "Goblin ×2, Bugbear"


def test_monsters_defeated_by_any_means_count_but_not_the_removed_or_allies():
    table = Table(group(6), group(1, "Dog", ally=True))
    table.play(Hurt("Dog", 99))
    table.play(Hurt("Goblin 1", 99))
    for number, status in enumerate(("withdrew", "surrendered", "put out", "defeated", "removed")):
        table.play(SetStatus(f"Goblin {number + 2}", status))

    assert (table.fight.outcome, xp(table)) == ("won", 500)


@pytest.mark.parametrize(("ending", "outcome"), [(Flee(), "fled"), (Hurt("Mara", 99), "lost")])
def test_after_a_loss_or_flight_only_the_dead_count_and_the_fallen_are_prisoners(ending, outcome):
    table = Table(group(3), party=[pc(), pc("Mara")])
    table.play(Hurt("Goblin 1", 99))
    table.play(SetStatus("Goblin 2", "withdrew"))
    table.play(Note("Humphrey", "paralysed", puts_out=True))

    table.play(ending)

    assert (table.fight.outcome, xp(table)) == (outcome, 100)
    assert names(aftermath.helpless(table.fight))[0] == "Humphrey"
    assert aftermath.default_fate(table.fight) == "prisoner"


@pytest.mark.parametrize("key", RULESETS)
def test_the_standing_heal_when_it_ends_except_in_pretty_much_and_the_fallen_never(key):
    table = Table(party=[pc(), pc("Mara")], key=key)
    for name, amount in (("Humphrey", 4), ("Mara", 99), ("Goblin", 99)):
        table.play(Hurt(name, amount))

    after = [
        aftermath.hp_afterwards(table.fight, combatant) for combatant in table.fight.side("party")
    ]

    assert after == [6 if key == "pretty-much" else 10, 0]
    assert aftermath.default_fate(table.fight) == "carried"


def test_a_decided_fight_takes_no_turns_but_stays_live_for_newcomers():
    table = Table()
    table.play(Attack(), 20, 8)
    with pytest.raises(Illegal, match="fight is decided"):
        table.play(Attack())

    table.play(Join(groups=(group(),)), 10)

    assert (table.fight.outcome, table.turn) == (None, "Goblin 2")


def test_a_monster_met_again_is_as_hurt_as_it_was_and_gives_its_xp_once():
    table = Table(group(2, "goblins"))
    table.play(Hurt("Goblin 1", 2))
    table.play(SetStatus("Goblin 1", "withdrew"))

    again = Table(*aftermath.regroup(table.fight, paid={"Goblin 1"}))

    assert [
        (combatant.name, combatant.hp, combatant.max_hp, aftermath.xp_of(again.fight, combatant))
        for combatant in again.fight.side("monsters")
    ] == [("Goblin", 4, 6, 0), ("Goblin 2", 6, 6, 100)]


def test_monsters_give_nothing_where_treasure_counts_instead():
    table = Table(treasure_xp="instead")
    table.play(Hurt("Goblin", 99))

    assert xp(table) == 0


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (Hurt("Humphrey", 0), "1 or more"),
        (Hurt("Goblin 1", 1), "0 hp already"),
        (Heal("Humphrey", 1), "unhurt"),
        (SetStatus("Humphrey", "surrendered"), "cannot be marked"),
        (SetStatus("Goblin 2", "down"), "cannot be marked"),
        (SetStatus("Goblin 2", "standing"), "already"),
        (SetStatus("Goblin 1", "standing"), "Heal them first"),
        (Join(), "Pick someone"),
    ],
)
def test_a_ruling_that_makes_no_sense_is_refused(command, words):
    table = Table(group(2))
    table.play(Hurt("Goblin 1", 99))

    with pytest.raises(Illegal, match=words):
        table.play(command)
