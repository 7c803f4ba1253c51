import pytest

from readers import condition_words
from rules.conditions import Condition
from rules.dice import Dice
from rules.errors import Illegal
from rules.events import Attacked, Lifted
from rules.fight import aftermath
from rules.fight.commands import Afflict, Attack, Hurt, Join, Lift, PlayRound, SetStatus, Skip
from rules.fight.players_view import players_view
from rules.monsters.powers import Power
from tests.rules.cast import Table, group, pc


def put_on(table, name, text):
    table.play(Afflict(name, *condition_words.parse(text)), then=2)


def test_three_rounds_gained_in_round_one_end_as_round_four_does():
    table = Table(group(2))
    put_on(table, "Goblin 1", "asleep 3 rounds")

    for _ in range(3):
        table.play(PlayRound(), then=1)
        assert "Goblin 1" not in table.order
    table.play(PlayRound(), then=1)

    assert (table.fight.round, table.told(Lifted)) == (5, [Lifted("Goblin 1", "asleep")])
    assert "Goblin 1" in table.order


def test_the_same_one_again_renews_it_and_others_stand_beside_it():
    table = Table()
    for text in ("blessed 2 rounds", "cursed 1d4 turns", "Blessed 5 rounds"):
        put_on(table, "Humphrey", text)

    assert [(condition.name, condition.left) for condition in table["Humphrey"].conditions] == [
        ("cursed", 2),
        ("blessed", 5),
    ]
    assert [condition.name for condition in aftermath.conditions_afterwards(table["Humphrey"])] == [
        "cursed"
    ]


def test_conditions_change_what_a_roll_needs():
    table = Table(group(ac=13))
    put_on(table, "Humphrey", "blinded")
    put_on(table, "Goblin", "shielded +2 AC")

    table.play(Attack(), 1)

    assert table.told(Attacked)[0].attempt.check.needs == 12 + 4 + 2


def test_damage_is_dealt_at_the_end_of_the_round_and_can_decide_the_fight():
    table = Table(group(hp=2))
    table.play(Afflict("Goblin", Condition("burning", "fight", damage=Dice(1, 4))))
    table.play(Skip())

    table.play(Skip(), 2)

    assert (table.fight.outcome, table.fight.round) == ("won", 1)


def test_someone_stands_again_only_when_all_that_puts_them_out_is_lifted():
    table = Table(party=[pc(), pc("Mara")])
    put_on(table, "Humphrey", "asleep")
    put_on(table, "Humphrey", "held")

    table.play(Lift("Humphrey", "asleep"))
    assert table.turn == "Mara"
    table.play(Lift("Humphrey", "held"))
    assert table.turn == "Humphrey"


def test_an_immune_monster_is_refused_by_name():
    table = Table(group(powers=(Power("undead"),)))

    with pytest.raises(Illegal, match="immune to sleep"):
        put_on(table, "Goblin", "asleep 3 rounds")


def test_players_see_their_own_whole_a_monsters_by_name_and_no_secret_one():
    table = Table()
    put_on(table, "Humphrey", "blessed 3 rounds")
    put_on(table, "Goblin", "blinded 3 rounds")
    table.play(Afflict("Humphrey", Condition("cursed", secret=True)))

    seen = players_view(table.fight)

    assert seen.party[0].conditions == ("blessed · +1 to hit · +1 to saves · 3 rounds",)
    assert seen.monsters[0].conditions == ("blinded",)


def test_monsters_whose_failed_morale_is_overruled_at_once_still_act():
    table = Table(group(5, "orcs", fearless=False))
    table.play(Attack(), 20, 8, 9, 9, 9, 9)

    for number in (2, 3, 4, 5):
        table.play(SetStatus(f"Orc {number}", "standing"))

    assert table.turn == "Orc 2"
    assert table.waiting == ["Orc 2", "Orc 3", "Orc 4", "Orc 5"]


def test_monsters_added_at_the_top_of_a_later_round_keep_their_early_places():
    table = Table()
    table.play(PlayRound(), 1, 1, 5, 5)
    table.play(Hurt("Humphrey", 1))

    table.play(Join(groups=(group(name="Wolf"),)), 1)

    assert (table.fight.round, table.waiting) == (2, ["Wolf", "Humphrey", "Goblin"])
