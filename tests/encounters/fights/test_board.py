import pytest

from encounters.models import Fight
from rules.items.gear import Weapon
from tests.battle import GOBLINS, Battle, everyone
from tests.factories import CharacterFactory
from tests.visitor import text


def test_the_board_says_whose_turn_it_is_and_what_is_needed(battle):
    assert battle.headline == "Mara attacks Goblin 1"
    assert battle.shows(".needs") == ["18+ on d20 · 15% chance"]
    assert battle.shows("#order li") == [
        "14 Mara",
        "16 Humphrey",
        "19 Goblin 1",
        "19 Goblin 2",
        "19 Goblin 3",
    ]


def test_one_attack_resolves_damage_death_cleave_morale_and_the_next_place(battle, rolls):
    rolls(20, 7, 1, 9)

    board = text(battle.turn())

    assert "Mara kills Goblin 1 with 7 damage and earns a cleave. 20 needed 18+" in board
    assert "Morale, first death: Goblin 3 withdraws. Goblin 2 fights on." in board
    assert "1 ≤ level 1, 9 > level 1 on d10" in board
    assert battle.headline == "Humphrey attacks Goblin 2"
    assert battle.shows("#order li")[-1] == "+ Mara · cleave"


def test_the_gm_overrules_a_rout_in_one_click(battle, rolls):
    rolls(9)
    battle.rule("morale", "Goblin 1")
    assert "2 of 3 standing" in battle.shows("#monsters h2")[0]

    battle.turn(overrule="Goblin 1")

    assert "3 of 3 standing" in battle.shows("#monsters h2")[0]


def test_typed_dice_are_used_and_logged_as_typed(battle):
    board = text(battle.turn(target="Goblin 3", weapon=1, d20=" 17 ", damage="1", modifier="+1"))

    assert "Mara hits Goblin 3 for 1. 17 typed, needed 17+ with +1 · bow 1d6 1 typed" in board
    assert battle.shows(".needs") == ["16+ on d20 · 25% chance"]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"d20": "21"}, "d20: Enter a whole number from 1 to 20"),
        ({"d20": "abc"}, "“abc” is not a whole number"),
        ({"damage": "9"}, "1d8"),
        ({"target": "Humphrey"}, "own side"),
        ({"target": "Nobody"}, "no Nobody in this fight"),
        ({"weapon": "2"}, "no such weapon"),
        ({"do": "monsters"}, "It is Mara's turn"),
        ({"do": "undo"}, "nothing to undo"),
        ({"do": "redo"}, "nothing to redo"),
        ({"do": "dance"}, "no such command"),
    ],
)
def test_a_bad_command_names_its_cause_and_changes_nothing(battle, fields, words):
    assert words in battle.refused(**fields)


def test_a_dead_target_is_refused(battle):
    battle.kill("Goblin 2")

    assert "Goblin 2 is out of the fight (dead)" in battle.refused(target="Goblin 2")


@pytest.mark.parametrize("do", ["attack", "undo", "round"])
def test_a_stale_tab_gets_the_present_board_and_changes_nothing(battle, gm, do):
    stale = battle.revision
    battle.turn()
    battle.turn("undo")
    battle.turn("redo")
    before = battle.state

    response = gm.post("turn", battle.pk, revision=stale, do=do)

    assert response.status_code == 409
    assert "had moved on" in response["HX-Trigger"]
    assert "Humphrey attacks" in text(response)
    assert battle.state == before


def test_one_key_plays_the_monsters_up_to_the_next_pc(battle):
    battle.turn("skip")
    battle.turn("skip")

    battle.turn("monsters")

    assert battle.shows("#order h1") == ["Round 2"]
    assert battle.headline.startswith("Mara attacks")
    assert len([line for line in battle.shows("#log li") if "misses" in line]) == 3


def test_start_pressed_twice_makes_one_fight_with_each_pc_once(gm, mara, campaign):
    sent = {"paste": GOBLINS, "who": everyone(campaign) * 2, "key": "one page"}
    gm.do("start-fight", **sent)
    gm.do("start-fight", **sent)

    assert "running already" in gm.refused("start-fight", **sent | {"key": "another tab"})
    assert [combatant.name for combatant in Fight.objects.get().state().side("party")] == ["Mara"]


def test_three_attacks_are_three_places_and_one_pass_is_one_round(gm, mara, rolls):
    rolls()
    battle = Battle.start(gm, "Bear: AC 2, HD 4, #AT 2 claws/1 bite, D 1-3/1-3/1-6")
    assert battle.shows("#order li")[1:] == ["19 Bear · claw", "19 Bear · claw", "19 Bear · bite"]

    for _ in range(4):
        assert battle.shows("#order h1") == ["Round 1"]
        battle.turn()

    assert battle.shows("#order h1") == ["Round 2"]


def test_a_new_round_is_rolled_afresh_without_the_dead_fled_or_wounded(battle, rolls):
    battle.kill("Goblin 1", "Humphrey")
    battle.rule("withdrew", "Goblin 2")
    battle.turn("skip")
    rolls(9, 2)

    battle.turn("skip")

    assert battle.shows("#order li") == ["20 Goblin 3", "22 Mara"]
    assert battle.headline == "Goblin 3 attacks Mara"


def test_typed_initiative_is_kept_and_only_the_rest_is_rolled(battle, gm, rolls):
    rolls(then=5)
    form = gm.form("initiative", battle.pk)

    gm.do("initiative", battle.pk, **form | {"place-1-0": "10", "reroll": "on"})

    assert battle.shows("#order li")[:2] == ["20 Humphrey", "23 Mara"]
    assert "from 1 to 10" in gm.refused(
        "initiative", battle.pk, revision=battle.revision, **{"place-1-0": "11"}
    )


def test_monsters_joining_mid_round_change_nobodys_turn(battle, player, humphrey):
    battle.turn()

    battle.join("2 rats: AC 10, HD 1, hp 2, #AT 1, D 1-2")

    assert battle.headline.startswith("Humphrey attacks")
    assert "Your turn" in player.reads("sheet", humphrey)


def test_numbers_are_never_reused(battle):
    battle.kill("Goblin 2")

    battle.join("Goblin: AC 2, HD 1, hp 4, #AT 1, D 1-6")

    assert battle.shows("#monsters .name") == ["Goblin 1", "Goblin 3", "Goblin 4", "Goblin 2"]


def test_undoing_a_kill_leaves_no_cleave_morale_or_xp(gm, rolls):
    CharacterFactory(campaign=gm.campaign, weapons=(Weapon("axe", "melee", bonus=5),))
    rolls()
    battle = Battle.start(gm, "2 ogres: AC 2, HD 4, hp 30, #AT 1, D 1-6")
    battle.rule("hurt", "Ogre 2", amount=25)
    before, board = battle.state, battle.shows("#order, #sides, #foot, #log")
    rolls(then=10)
    battle.turn(target="Ogre 2", d20=20)
    assert battle.headline == "The party wins"

    battle.turn("undo")

    assert battle.state == before
    assert battle.shows("#order, #sides, #foot, #log") == board


def test_fifty_damage_on_thirty_hp_is_undone_to_thirty(gm, mara):
    battle = Battle.start(gm, "Ogre: AC 2, HD 4, hp 30, #AT 1, D 1-6")
    battle.rule("hurt", "Ogre", amount=50)
    assert battle.hp("Ogre") == 0

    battle.turn("undo")

    assert battle.hp("Ogre") == 30
    assert battle.shows("#foot .grow") == ["0 XP so far"]


def test_every_step_is_undone_to_the_start_and_redone_with_the_sheets(battle, mara, rolls):
    rolls(then=20)
    states = [battle.state]
    for play in (
        lambda: battle.turn("skip"),
        lambda: battle.rule("hurt", "Mara", amount=3),
        lambda: battle.rule("note", "Humphrey", note="paralysed", puts_out="on"),
        lambda: battle.turn("round"),
    ):
        play()
        states.append(battle.state)

    for do, expected in [
        *(("undo", state) for state in states[-2::-1]),
        *(("redo", state) for state in states[1:]),
    ]:
        battle.turn(do)
        mara.refresh_from_db()
        assert battle.state == expected
        assert mara.hp == expected.named("Mara").hp
    assert mara.hp == 0


def test_a_new_step_after_an_undo_drops_what_could_be_redone(battle):
    battle.turn()
    battle.turn("undo")
    battle.turn("skip")

    assert "nothing to redo" in battle.refused("redo")


def test_a_surprised_side_has_no_place_in_round_one(gm, mara, rolls):
    rolls()
    battle = Battle.start(gm, surprised="party")

    assert not any("Mara" in place for place in battle.shows("#order li"))
    battle.turn("round")
    assert battle.headline.startswith("Mara attacks")


def test_a_character_joins_late_and_an_undo_frees_their_sheet(gm, humphrey, mara):
    battle = Battle.start(gm, who=f"c{mara.pk}")
    battle.join(who=f"c{humphrey.pk}")
    assert "fight" in gm.refused("correct", humphrey, level=3, hp=1, max_hp=14)

    battle.turn("undo")
    gm.do("correct", humphrey, level=3, hp=1, max_hp=14)

    assert "Humphrey has changed since then" in battle.refused("redo")


@pytest.mark.parametrize(
    ("do", "word"),
    [("surrendered", "surrendered"), ("defeated", "defeated"), ("withdrew", "withdrew")],
)
def test_a_monster_beaten_by_other_means_counts_for_xp(battle, do, word):
    battle.rule(do, "Goblin 1")

    assert word in battle.shows("#monsters li")[-1]
    assert battle.shows("#foot .grow") == ["100 XP so far"]


def test_a_removed_monster_is_gone_and_worth_nothing(battle):
    battle.rule("removed", "Goblin 1")

    assert battle.shows("#monsters .name") == ["Goblin 2", "Goblin 3"]
    assert battle.shows("#foot .grow") == ["0 XP so far"]


def test_a_note_is_text_and_can_put_someone_out(battle):
    battle.rule("note", "Mara", note="<b>paralysed</b>", puts_out="on")

    assert battle.shows("#party .note") == ["<b>paralysed</b>"]
    assert battle.headline.startswith("Humphrey attacks")


def test_only_the_gms_own_heal_raises_the_fallen(battle, gm):
    battle.kill("Mara")

    battle.rule("heal", "Mara", amount=100)

    assert battle.hp("Mara") == 8
    assert "“abc”" in gm.refused("rule", battle.pk, do="hurt", name="Mara", amount="abc")


def test_a_hit_with_an_effect_that_is_no_power_stops_automatic_play(gm, humphrey, rolls):
    rolls()
    battle = Battle.start(gm, "2 ghouls: AC 6, HD 2, #AT 1, D 1-3 + rust")
    rolls(20, 2)

    battle.turn("round")

    assert battle.headline == "Ghoul 2 attacks Humphrey"
    assert battle.shows("#turn .doubt")[0].startswith("⚠ Humphrey: rust")


def test_a_riders_save_is_the_next_step_and_costs_one_key(gm, humphrey, rolls):
    rolls()
    battle = Battle.start(gm, "2 ghouls: AC 6, HD 2, #AT 1, D 1-3 + paralysis")
    battle.turn("skip")
    rolls(20, 2)
    battle.turn()
    assert "Humphrey" in battle.headline
    assert "save" in battle.headline

    battle.turn()

    assert [condition.name for condition in battle.state.named("Humphrey").conditions] == [
        "paralysed"
    ]


def test_a_breath_is_saved_against_and_uses_all_of_the_monsters_places(gm, humphrey, mara, rolls):
    rolls()
    battle = Battle.start(gm, "Drake: AC 10, HD 5, #AT 2 claws or breath, D 1-4/1-4 or 3d6")
    rolls(20, 1, 2, 2, 2)

    gm.do("unleash", battle.pk, 1, **gm.form("unleash", battle.pk, 1))
    battle.turn()
    battle.turn()

    assert (battle.hp("Humphrey"), battle.hp("Mara")) == (14, 2)
    assert battle.headline.startswith("Mara attacks")


def test_the_rules_cannot_change_during_a_fight(battle, gm):
    form = gm.form("settings") | {"ruleset_key": "original"}

    assert "cannot change during a fight" in gm.refused("settings", **form)
