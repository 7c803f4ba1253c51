import pytest

from rules import forecast
from rules.dice import Dice
from rules.errors import Illegal
from rules.fight import snapshot
from rules.fight.commands import Attack as Strike
from rules.fight.commands import Hurt, Join
from rules.monsters.stats import Attack, Group
from tests.rules.cast import Table, group, monster, pc, rules

FOUR = [group(4, "Searcher", hp=())]
ORCS = [group(6, "Orc", hp=(), fearless=False)]


def test_a_duel_to_first_blood_matches_the_odds_worked_by_hand():
    hit = 0.45
    # The PC goes first on 55 of 100 pairs of d10s, since it wins ties.
    first, second = hit, (1 - hit) * hit
    ends = 1 - (1 - hit) ** 2
    win = (0.55 * first + 0.45 * second) / ends

    found = forecast.of_stat_lines(rules(), [group(1, "PC", hp=1)], [group(hp=1)], 1, 10_000)

    assert found.win == pytest.approx(win, abs=0.015)
    assert found.any_down == pytest.approx(1 - found.win)
    assert found.mean_rounds == pytest.approx(1 / ends, abs=0.03)
    assert (found.mean_kills, found.mean_xp) == pytest.approx((found.win, 100 * found.win))


def test_a_seed_gives_the_same_forecast_and_another_seed_another():
    first, again, other = (forecast.of_stat_lines(rules(), FOUR, ORCS, s, 100) for s in (1, 1, 2))

    assert first == again != other
    assert sum(first.rounds.values()) == first.fights == 100
    assert min(first.rounds) <= first.rounds_at(0.5) <= first.rounds_at(0.9) <= max(first.rounds)


def test_routed_monsters_give_xp_but_are_not_kills():
    giant = group(1, "PC", hp=500, ac=40)

    found = forecast.of_stat_lines(rules(), [giant], ORCS, 1, 50)

    assert (found.win, found.any_down, found.mean_xp) == (1, 0, 600)
    assert found.mean_kills < 4


def test_a_fight_in_which_nobody_can_hit_is_given_up_early():
    found = forecast.of_stat_lines(rules(), [group(4, "PC", ac=40)], [group(4, ac=40)], 1)

    assert found.unfinished == found.fights < found.asked
    assert (found.win, found.mean_rounds) == (0, forecast.ROUNDS)
    assert found.margin > 0.05


def test_a_stat_line_fights_with_its_best_weapon():
    weapons = ((Attack("twig", Dice.fixed(1)),), (Attack("maul", Dice.fixed(50)),))
    party = [group(1, "PC", ac=40, hd=20, routines=weapons)]

    assert forecast.of_stat_lines(rules(), party, [group(hp=50)], 1, 20).rounds == {1: 20}


def test_each_fight_of_an_encounter_rolls_its_own_number_appearing():
    hero = Table().members(pc(level=20, armour_bonus=10, hp=900))
    joiners = Join(hero, (Group(monster(hp=1), Dice(1, 6)),))

    assert forecast.of_encounter(rules(), joiners, 1, 500).mean_kills == pytest.approx(3.5, abs=0.3)


def test_a_running_fight_is_forecast_from_where_it_stands_and_left_alone():
    table = Table(group(hp=30))
    table.play(Strike(weapon=1), 1)
    before = forecast.of_fight(table.fight, 1, 200)
    table.play(Hurt("Goblin", 29))
    stored = snapshot.dump(table.fight)

    after = forecast.of_fight(table.fight, 1, 200)

    assert after.win > before.win + 0.5
    assert snapshot.dump(table.fight) == stored


def test_too_many_combatants_are_refused():
    with pytest.raises(Illegal, match="at most 200"):
        forecast.of_stat_lines(rules(), FOUR, [Group(monster(), Dice(100, 100, 0, 1000))], 1)
