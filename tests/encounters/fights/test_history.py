"""How a fight's steps are stored."""

import json

from encounters.fights import history
from encounters.models import Fight, Step
from rules.fight import snapshot
from tests.battle import Battle


def stored_the_old_way(battle):
    """A whole version 1 snapshot in each step."""
    fight = Fight.objects.get(pk=battle.pk)
    steps = list(fight.steps.all())
    for step, stored in zip(
        steps, list(history.snapshots(fight.present, fight.head, steps)), strict=True
    ):
        step.state, step.change = json.dumps(json.loads(stored) | {"version": 1}), ""
        step.save()
    Fight.objects.filter(pk=fight.pk).update(present="")


def test_an_attack_stores_what_it_changed_and_not_the_fight(gm, humphrey, rolls):
    rolls()
    battle = Battle.start(gm, "100 goblins: AC 2, HD 1, hp 4, #AT 1, D 1-6")

    battle.turn(d20="20", damage="1")

    step = Step.objects.last()
    assert len(step.events + step.change + step.state) < 600


def test_undo_and_redo_go_through_old_steps_and_new_ones_alike(battle):
    battle.turn(d20="20", damage="1")
    battle.turn(d20="20", damage="2")
    stored_the_old_way(battle)
    seen = [battle.state]
    battle.turn("round")
    seen.append(battle.state)

    for _ in range(3):
        battle.turn("undo")
    assert battle.hp("Goblin 1") == 4
    for _ in range(2):
        battle.turn("redo")
    assert battle.state == seen[0]
    battle.turn("redo")
    assert battle.state == seen[1]


def test_a_new_fight_prunes_the_one_before_which_stays_readable(battle, gm):
    battle.turn(d20="3")
    battle.turn(d20="4")
    battle.turn("undo")
    stored_the_old_way(battle)
    battle.end()
    ended, page = battle.state, gm.reads("past-fight", battle.pk)

    Battle.start(gm).end()

    steps = Step.objects.filter(fight=battle.pk)
    assert list(steps.values_list("state", "change")) == [("", "")] * 2
    assert (battle.state, gm.reads("past-fight", battle.pk)) == (ended, page)
    assert not history.out_of_reach().exists()


def test_the_latest_fight_keeps_its_undo(battle):
    battle.turn()
    battle.end()

    assert not history.out_of_reach().exists()
    assert snapshot.is_current(Fight.objects.get().present)


def test_secret_steps_push_nothing_off_the_players_screens(battle, player, humphrey):
    battle.turn(d20="3")
    battle.join("Lurker: AC 9, HD 1")
    battle.rule("hide", "Lurker")
    for number in range(20):
        battle.rule("note", "Lurker", note=f"note {number}")

    for page in (player.reads("sheet", humphrey), player.reads("past-fight", battle.pk)):
        assert "Mara misses" in page
        assert "Lurker" not in page
