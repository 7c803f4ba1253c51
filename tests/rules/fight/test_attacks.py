import pytest

from rules.dice import Dice
from rules.errors import Illegal
from rules.events import Attacked, Skipped
from rules.fight.commands import Attack, Heal, Hurt, PlayMonsters, PlayRound, SetStatus, Skip
from rules.items.gear import Weapon
from rules.monsters import stats
from tests.rules.cast import SPEAR, Table, group, pc

CLAW, BITE = stats.Attack("claw", Dice(1, 3)), stats.Attack("bite", Dice(1, 12))
TOUCH = stats.Attack("touch", effect="paralysis")


def test_a_hit_rolls_damage_and_a_miss_does_not():
    table = Table(group(2))

    table.play(Attack(), 12, 4)
    table.play(Attack(), 11)

    assert (table["Goblin 1"].hp, table["Humphrey"].hp) == (2, 10)


def test_typed_dice_are_used_and_logged_as_typed():
    (blow,) = Table().play(Attack(d20=15, damage=3))

    assert (blow.attempt.face, blow.damage) == (15, 3)
    assert (blow.attempt.typed, blow.roll.typed) == (True, True)


def test_a_modifier_applies_to_one_roll():
    table = Table(party=[pc(level=5)], initiative=(1, 1))

    needed = [
        table.play(attack, 1)[0].attempt.check.needs for attack in (Attack(modifier=2), Attack())
    ]

    assert needed == [6, 8]


@pytest.mark.parametrize(("bonus", "needs", "damage"), [(2, 10, 3), (-3, 15, 1)])
def test_an_enchantment_adds_to_hit_and_damage_but_a_hit_deals_at_least_1(bonus, needs, damage):
    table = Table(party=[pc(weapons=(Weapon("sword", "melee", bonus),))])

    (blow,) = table.play(Attack(), needs, 1)

    assert (blow.attempt.check.needs, blow.damage) == (needs, damage)


def test_enchanted_armour_turns_a_blow():
    table = Table(party=[pc(armour_bonus=1)], initiative=(9, 1))

    assert not table.play(Attack(), 12)[0].attempt.passed


def test_an_attacker_keeps_its_target_and_weapon_until_the_target_falls():
    table = Table(group(3), party=[pc(level=9)], initiative=(1, 1, 1))

    blows = table.play(Attack(target="Goblin 3", weapon=1), 20, 1)
    blows += table.play(Attack(), 20, 6)
    blows += table.play(Attack(), 1)

    assert [blow.target for blow in blows] == ["Goblin 3", "Goblin 3", "Goblin 1"]
    assert {blow.weapon for blow in blows} == {"bow"}


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (Attack(d20=21), "1 to 20, not 21"),
        (Attack(d20=0), "1 to 20, not 0"),
        (Attack(d20=1, damage=9), "1 to 8, not 9"),
        (Attack(weapon=2), "no such weapon"),
        (Attack(weapon=-1), "no such weapon"),
        (Attack(target="Goblin 2"), r"out of the fight \(dead\)"),
        (Attack(target="Mara"), "own side"),
        (Attack(target="Ogre"), "no Ogre in this fight"),
        (Attack(by="Mara"), "not Mara's turn"),
        (Skip(by="Mara"), "not Mara's turn"),
        (PlayMonsters(), "Humphrey's turn"),
    ],
)
def test_what_cannot_be_played_is_refused_with_the_cause(command, words):
    table = Table(group(2), party=[pc(), pc("Mara")])
    table.play(Hurt("Goblin 2", 99))

    with pytest.raises(Illegal, match=words):
        table.play(command)


@pytest.mark.parametrize(("key", "word"), [("d20", "knocked out"), ("pretty-much", "wounded")])
def test_a_pc_at_0_hp_is_out_and_monsters_go_for_those_standing(key, word):
    table = Table(group(2), party=[pc(hp=2), pc("Mara")], key=key, surprised=("party",))

    (blow,) = table.play(Attack(), 20, 6)

    assert (table["Humphrey"].hp, blow.fell, table.fight.cleaves) == (0, word, [])
    assert table["Goblin 2"].target == "Mara"


def test_each_attack_of_the_first_routine_has_its_own_place_and_damage():
    table = Table(group(routines=((CLAW, CLAW, BITE),)), party=[pc(hp=30)], initiative=(9, 2, 3, 1))

    blows = table.play(PlayMonsters(), 20, 12, 20, 3, 20, 1)

    assert [(blow.weapon, blow.damage) for blow in blows] == [
        ("bite", 12),
        ("claw", 3),
        ("claw", 1),
    ]


def test_another_routine_is_rolled_whole_and_uses_every_place_left():
    table = Table(group(routines=((CLAW, CLAW), (SPEAR, BITE))), initiative=(5, 1, 9))

    blows = table.play(Attack(weapon=1), 1, 1)

    assert [blow.weapon for blow in blows] == ["spear", "bite"]
    assert table.waiting == ["Humphrey"]


def test_a_monster_with_no_attack_is_skipped_in_automatic_play():
    table = Table(group(routines=()), initiative=(9, 1))
    with pytest.raises(Illegal, match="no attack"):
        table.play(Attack())

    assert table.play(PlayMonsters()) == [Skipped("Goblin")]


def test_playing_the_monsters_stops_at_the_next_pc_even_in_the_next_round():
    table = Table(group(2))
    table.play(Skip())

    table.play(PlayMonsters(), 1, 1, 5, 1, 9, 1)

    assert (len(table.told(Attacked)), table.fight.round, table.turn) == (3, 2, "Humphrey")


def test_playing_the_monsters_ends_even_when_no_pc_has_a_turn():
    table = Table(group(), group(1, "Dog", ally=True))
    table.play(Hurt("Humphrey", 99))

    table.play(PlayMonsters(), then=1)

    assert (table.fight.round, table.fight.outcome) == (3, None)


def test_playing_the_round_includes_the_cleaves_and_stops_at_the_next():
    table = Table(group(2, hp=1))

    table.play(PlayRound(), 20, 1, 1, 1, 5, 5)

    assert [blow.is_cleave for blow in table.told(Attacked)] == [False, False, True]
    assert (table.fight.round, table.fight.position) == (2, 0)


@pytest.mark.parametrize("command", [PlayRound(), PlayMonsters()])
def test_a_hit_with_an_effect_stops_automatic_play_and_a_miss_does_not(command):
    table = Table(group(3, routines=((TOUCH,),)), initiative=(9, 1, 1, 1))

    miss, hit = table.play(command, 1, 20)

    assert (miss.rider, hit.rider, table["Humphrey"].hp) == ("", "paralysis", 10)
    assert table.turn == "Goblin 3"


def test_a_kill_earns_a_cleave_at_the_end_of_the_round_in_the_order_earned():
    table = Table(group(5, hp=1), party=[pc(), pc("Mara")], initiative=(2, 1))
    table.play(Attack(), 20, 1)
    table.play(Attack(), 20, 1)
    assert (table.fight.cleaves, table.turn) == (["Mara", "Humphrey"], "Goblin 3")

    table.play(PlayMonsters(), 1, 1, 1)
    (cleave,) = table.play(Attack(), 20, 1)

    assert (cleave.attacker, cleave.is_cleave, cleave.earns_cleave) == ("Mara", True, True)
    assert (table.fight.cleaves, table.fight.round) == (["Humphrey", "Mara"], 1)


def test_a_cleave_is_lost_if_the_pc_is_out_by_then():
    table = Table(group(2, hp=1), party=[pc(hp=1), pc("Mara")])
    table.play(Attack(), 20, 1)
    table.play(Skip())

    table.play(Attack(target="Humphrey"), 20, 1, 5, 5)

    assert (table.fight.round, table.fight.cleaves) == (2, [])


def test_only_a_weapon_kill_earns_a_cleave():
    table = Table(group(4, fearless=False))

    table.play(Hurt("Goblin 4", 99), 1, 1, 1)
    table.play(SetStatus("Goblin 3", "surrendered"))
    table.play(Attack(), 20, 3, 10)

    assert (table["Goblin 1"].status, table.fight.cleaves) == ("withdrew", [])


def test_an_ally_fights_for_the_party_never_cleaves_and_dies_at_0():
    dog = group(1, "Dog", ally=True, fearless=False)
    table = Table(dog, group(2, hp=1), initiative=(9, 1))

    (kill,) = table.play(Attack(), 20, 1)
    table.play(Hurt("Dog", 5))
    (death,) = table.play(Attack(target="Dog"), 20, 6)

    assert (kill.target, death.fell, table.fight.cleaves) == ("Goblin 1", "dead", [])


def test_the_gm_heals_to_the_maximum_and_can_raise_the_fallen():
    table = Table(party=[pc(), pc("Mara", hp=0, max_hp=7)])

    table.play(Heal("Mara", 50), 9)

    assert (table["Mara"].hp, table.waiting[-1]) == (7, "Mara")
