import pytest

from rules.errors import Illegal
from rules.events import RoundBegan
from rules.fight import snapshot
from rules.fight.commands import Attack, Hurt, Join, Note, SetInitiative, SetStatus, Skip
from rules.rulesets import RULESETS
from tests.rules.cast import SPEAR, Table, group, pc

each_ruleset = pytest.mark.parametrize("key", RULESETS)


def finish_round(table, *initiative):
    while len([name for name in table.waiting if table[name].standing]) > 1:
        table.play(Skip())
    table.play(Skip(), *initiative)


@pytest.mark.parametrize(
    ("key", "first"),
    [
        ("original", "Goblin"),
        ("target-20", "Goblin"),
        ("d20", "Humphrey"),
        ("pretty-much", "Humphrey"),
    ],
)
def test_the_ruleset_says_whether_the_highest_or_lowest_goes_first(key, first):
    assert Table(key=key, initiative=(2, 9)).turn == first


@each_ruleset
def test_light_armour_is_quick_and_enchantment_weighs_nothing(key):
    party = [pc("Plate", armour="plate"), pc("Magic", armour_bonus=9), pc("Bare", armour="none")]

    assert Table(group(ac=15), party=party, key=key).order == ["Bare", "Magic", "Goblin", "Plate"]


@pytest.mark.parametrize(
    ("key", "faces"), [("d20", (1, 5, 5, 7, 5)), ("original", (9, 5, 5, 3, 5))]
)
def test_ties_go_to_pcs_then_lighter_armour_then_who_joined_first(key, faces):
    party = [pc("Plate", armour="plate"), pc("Zed"), pc("Abe")]

    table = Table(group(1, "Rat", ac=11), group(), party=party, key=key, initiative=faces)

    assert table.order == ["Zed", "Abe", "Plate", "Rat", "Goblin"]


def test_three_attacks_are_three_places_and_one_pass_is_one_round():
    table = Table(
        group(routines=((SPEAR, SPEAR),)), party=[pc(level=9)], initiative=(1, 5, 9, 3, 7)
    )
    assert table.order == ["Humphrey", "Goblin", "Humphrey", "Goblin", "Humphrey"]

    rounds = []
    for _ in range(5):
        table.play(Attack(d20=1), then=5)
        rounds.append(table.fight.round)

    assert rounds == [1, 1, 1, 1, 2]


def test_a_new_round_rolls_afresh_for_those_standing_and_starts_at_the_top():
    table = Table(group(4), party=[pc(), pc("Mara")])
    table.play(Hurt("Mara", 99))
    table.play(Hurt("Goblin 1", 99))
    table.play(SetStatus("Goblin 2", "withdrew"))
    table.play(Note("Goblin 3", "asleep", puts_out=True))

    finish_round(table, 9, 1)

    assert table.order == table.waiting == ["Goblin 4", "Humphrey"]
    assert table.told(RoundBegan) == [RoundBegan(2)]


def test_someone_who_falls_loses_their_place_at_once():
    table = Table(group(2))
    table.play(Skip())

    table.play(Hurt("Goblin 1", 99))

    assert table.turn == "Goblin 2"


def test_the_switch_keeps_round_1s_order_even_for_someone_who_was_out():
    table = Table(group(2), initiative=(5, 9, 1), keep_order=True)
    table.play(SetStatus("Goblin 1", "withdrew"))
    finish_round(table)
    assert table.order == ["Goblin 2", "Humphrey"]

    table.play(SetStatus("Goblin 1", "standing"))
    finish_round(table)

    assert (table.fight.round, table.order) == (3, ["Goblin 2", "Humphrey", "Goblin 1"])


@pytest.mark.parametrize(("side", "acts"), [("party", "Goblin"), ("monsters", "Humphrey")])
@pytest.mark.parametrize("keep_order", [False, True])
def test_a_surprised_side_has_no_places_in_round_1_only(side, acts, keep_order):
    table = Table(surprised=(side,), keep_order=keep_order)
    assert table.order == [acts]

    table.play(Skip(), then=5)

    assert (table.fight.round, table.order) == (2, ["Humphrey", "Goblin"])


def test_with_both_sides_surprised_play_starts_in_round_2():
    assert Table(surprised=("party", "monsters")).fight.round == 2


def test_typed_initiative_is_kept_and_only_the_rest_is_rolled():
    table = Table(group(2))
    table.play(SetInitiative({("Humphrey", 0): 6}))

    table.play(SetInitiative({}, reroll_rest=True), 9, 2)

    assert [(place.name, place.face, place.typed) for place in table.fight.order] == [
        ("Goblin 2", 2, False),
        ("Humphrey", 6, True),
        ("Goblin 1", 9, False),
    ]


@pytest.mark.parametrize(
    ("faces", "words"),
    [({("Goblin", 0): 11}, "1 to 10, not 11"), ({("Humphrey", 0): 3}, "no such place left")],
)
def test_initiative_is_typed_within_the_die_and_for_places_to_come(faces, words):
    table = Table()
    table.play(Skip())

    with pytest.raises(Illegal, match=words):
        table.play(SetInitiative(faces))


def test_newcomers_act_only_in_places_not_yet_passed():
    table = Table(initiative=(2, 5))
    table.play(Skip())

    table.play(Join(table.members(pc("Mara")), (group(2, "Orc"),)), 9, 1, 7)

    assert table.waiting == ["Goblin", "Orc 2", "Mara"]
    finish_round(table, 5, 5, 5, 5, 5)
    assert "Orc 1" in table.waiting


def test_a_newcomer_can_go_first_while_nobody_has_acted():
    table = Table()

    table.play(Join(groups=(group(1, "Orc"),)), 1)

    assert table.turn == "Orc"


def test_a_newcomer_during_the_cleaves_waits_for_the_next_round():
    table = Table(group(2, hp=1))
    table.play(Attack(), 20, 1)
    table.play(Skip())

    table.play(Join(groups=(group(1, "Orc"),)), 10)

    assert (table.turn, table.waiting) == ("Humphrey", [])


def test_numbers_stay_put_when_a_monster_dies_and_are_never_reused():
    table = Table(group(3, "goblins"))
    table.play(Hurt("Goblin 2", 99))
    table.play(SetStatus("Goblin 1", "removed"))
    table.fight = snapshot.load(snapshot.dump(table.fight))

    table.play(Join(groups=(group(),)), 5)

    assert [combatant.name for combatant in table.fight.side("monsters")] == [
        "Goblin 2",
        "Goblin 3",
        "Goblin 4",
    ]


def test_namesakes_are_told_apart():
    table = Table(group(1, "Bob"), party=[pc("Bob"), pc("Bob")])

    assert table.order == ["Bob", "Bob 2", "Bob 3"]


@pytest.mark.parametrize(
    ("groups", "party", "words"),
    [
        ([group(ally=True)], [pc()], "needs a monster"),
        ([group()], [pc(hp=0, max_hp=5)], "needs someone standing"),
        ([group(200)], [pc()], "at most 200"),
    ],
)
def test_a_fight_needs_two_sides_and_has_a_limit(groups, party, words):
    with pytest.raises(Illegal, match=words):
        Table(*groups, party=party)
