"""Where monsters, the party and its loot are once a fight is over."""

import re

import pytest

from adventures.models import Section
from characters.models import Item
from encounters.prepared import prepared
from readers.modules import read_list
from tests.battle import Battle
from tests.characters.holdings import lying
from tests.factories import dress
from tests.searchers.storage.tour import download, load
from tests.visitor import form_values, soup

OGRES = "3 ogres: AC 5, HD 4, hp 20, MV 9, #AT 1, D 1-10"
CELLS = "2 orcs (AC 6, HD 1, hp 4, D 1-6) guard 3 captive merchants (AC 9, HD 1, hp 3, D 1-4)."


def count(groups):
    return sum(group.count.high for group in groups)


def in_room(barrow, key):
    return count(barrow.room(key).encounter.monsters)


def at_large(gm):
    sections = Section.objects.filter(adventure__campaign=gm.campaign)
    return sum(count(section.at_large) for section in sections)


def press(gm, page, label):
    """Sends the form of the first button with that label."""
    buttons = soup(page).select("form button")
    button = next(button for button in buttons if button.text.strip() == label)
    form = button.find_parent("form")
    sent = form_values(form) | {button["name"]: button["value"]}
    return gm.client.post(form["action"], sent, headers={"HX-Request": "true"})


def monsters(battle):
    return [combatant.name for combatant in battle.state.side("monsters")]


@pytest.fixture
def routed(barrow, gm):
    """Of the two goblins at the door, one is dead and the other has run."""
    barrow.do("fight", "1")
    battle = Battle(gm)
    battle.kill("Goblin 2")
    assert battle.state.named("Goblin 1").status == "withdrew"
    return battle


@pytest.fixture
def cells(barrow, gm):
    gm.do("edit-room", barrow.room("2"), room_key="2", title="Cells", text=CELLS, read="on")
    barrow.do("fight", "2")
    return Battle(gm)


def test_the_routed_are_at_large_and_can_be_put_in_any_room(barrow, gm, routed):
    routed.end()

    assert (in_room(barrow, "1"), at_large(gm)) == (0, 1)
    assert "At large" in gm.reads("adventure", section=barrow.room("1").section_id)
    press(gm, gm.get("adventure", room=barrow.room("6").pk), "Put them here")
    assert (in_room(barrow, "6"), at_large(gm)) == (1, 0)
    barrow.undo()
    assert (in_room(barrow, "6"), at_large(gm)) == (0, 1)


def test_those_at_large_join_a_fight_and_its_undo_and_redo_lose_nobody(barrow, gm, routed):
    routed.end()
    barrow.do("fight", "5")
    battle = Battle(gm)

    press(gm, gm.get("nearby"), "They join in")
    assert (len(monsters(battle)), at_large(gm)) == (4, 0)
    battle.turn("undo")
    assert (len(monsters(battle)), at_large(gm)) == (3, 1)
    battle.turn("redo")
    assert (len(monsters(battle)), at_large(gm)) == (4, 0)


def test_undoing_the_joining_of_another_rooms_monsters_puts_them_back(barrow, gm):
    barrow.do("fight", "1")
    barrow.do("fight", "5")

    Battle(gm).turn("undo")

    assert in_room(barrow, "5") == 3


def test_a_routed_monster_gives_its_xp_once(barrow, gm, routed, humphrey):
    routed.end()
    humphrey.refresh_from_db()
    paid = humphrey.xp

    press(gm, gm.get("adventure"), "Fight")
    again = Battle(gm)
    again.kill(*monsters(again))
    again.end()

    humphrey.refresh_from_db()
    assert (humphrey.xp, at_large(gm), in_room(barrow, "1")) == (paid, 0, 0)


@pytest.mark.parametrize("way", ["at large", "prisoners", "room"])
def test_reopening_takes_the_routed_back_from_wherever_they_went(barrow, gm, routed, way):
    routed.end(routed_to=barrow.room("4").pk if way == "room" else way)
    places = {"at large": (1, 0, 5), "prisoners": (0, 1, 5), "room": (0, 0, 6)}
    assert (at_large(gm), in_room(barrow, "1"), in_room(barrow, "4")) == places[way]

    gm.do("reopen", routed.pk)

    assert (at_large(gm), in_room(barrow, "1"), in_room(barrow, "4")) == (0, 0, 5)
    assert barrow.room("4").encounter.stocked is None


def test_those_who_surrender_are_prisoners_until_they_are_let_go(barrow, gm, routed):
    routed.rule("surrendered", "Goblin 1")
    routed.end()
    assert "taken prisoner" in barrow.reads("1")
    awards = gm.campaign.awards.count()

    barrow.do("defeated", "1")

    assert (in_room(barrow, "1"), gm.campaign.awards.count()) == (0, awards)


def test_a_restock_calls_the_rooms_own_home_and_leaves_strangers_at_large(barrow, gm, routed):
    routed.join("Imp: AC 8, HD 1, D 1")
    routed.rule("withdrew", "Imp")
    routed.end()

    barrow.do("restock", "1")
    assert (in_room(barrow, "1"), at_large(gm)) == (2, 1)
    barrow.undo()
    assert (in_room(barrow, "1"), at_large(gm)) == (0, 2)


def test_those_at_large_outlast_changes_to_the_key(barrow, gm, routed):
    routed.end()
    section = barrow.room("1").section

    gm.do("arrange-room", barrow.room("1"), do="delete")
    gm.do("add-section", barrow.adventure, title="Above")
    gm.do("arrange-section", section, do="down")
    gm.do("arrange-section", section, do="merge")

    assert at_large(gm) == 1


def test_three_ogres_one_asleep_all_survive_a_flight_where_they_were_met(barrow, gm):
    barrow.enter("6")
    barrow.enter("2")
    battle = Battle.start(gm, OGRES)
    gm.do("condition", who="fOgre 1", typed="asleep", puts_out="on")
    battle.turn("flee")

    battle.end()

    assert (in_room(barrow, "2"), barrow.where.here) == (3, barrow.room("6").pk)
    assert not gm.campaign.awards.exists()
    gm.do("reopen", battle.pk)
    assert (in_room(barrow, "2"), barrow.where.here) == (0, barrow.room("2").pk)


def test_outside_an_adventure_a_flight_keeps_them_as_an_encounter(gm, humphrey, sixes):
    battle = Battle.start(gm, OGRES)
    gm.do("condition", who="fOgre 1", typed="asleep", puts_out="on")
    battle.turn("flee")

    battle.end()

    assert count(gm.campaign.encounters.get().monsters) == 3


def test_from_the_first_room_the_party_flees_outside(barrow, gm):
    barrow.do("fight", "1")

    Battle(gm).end(outcome="fled")

    assert (barrow.where.inside, in_room(barrow, "1")) == (False, 2)


def test_players_learn_no_title_from_a_flight_and_the_loot_stays(barrow, gm, player, humphrey):
    barrow.enter("4")
    barrow.do("found", "4")
    barrow.do("fight", "4")
    battle = Battle(gm)
    battle.rule("withdrew", "Goblin 1")

    battle.end(outcome="fled", flees_to=barrow.room("5").pk, routed_to=barrow.room("7").pk)

    assert barrow.where.here == barrow.room("5").pk
    assert "Left here: 140 sp" in barrow.reads("4")
    for page in (player.reads("sheet", humphrey), player.reads("journal"), player.reads("log")):
        assert not re.search("Goblin Camp|Mead Cellar|Dipping", page)


def test_captives_begin_outside_the_fight_and_are_there_after_it(barrow, gm, cells):
    assert monsters(cells) == ["Orc 1", "Orc 2"]

    cells.kill(*monsters(cells))
    cells.end()

    assert in_room(barrow, "2") == 3
    assert "does not fight" in barrow.reads("2")


@pytest.mark.parametrize(("side", "foes"), [("party", 2), ("monsters", 5)])
def test_the_gm_brings_captives_in_on_either_side(barrow, gm, cells, side, foes):
    press(gm, gm.get("nearby"), f"Join the {side}")

    assert (len(cells.state.combatants), len(monsters(cells))) == (7, foes)
    assert "merchant" not in gm.reads("nearby").lower()
    cells.end(outcome="fled")
    assert in_room(barrow, "2") == foes


def test_the_gm_marks_a_group_as_not_fighting(barrow, gm):
    encounter = barrow.room("4").encounter
    form = gm.form("edit-encounter", encounter)

    gm.do("edit-encounter", encounter, **form | {f"{form['row'][0]}-bystander": "on"})
    barrow.do("fight", "4")

    assert monsters(Battle(gm)) == ["Mother Nettle"]


def test_loot_left_behind_lies_in_the_room_until_it_is_picked_up(barrow, gm, player):
    barrow.enter("4")
    barrow.do("found", "4")

    gm.do("leave-pile")
    assert not Item.objects.filter(holder="pile")
    assert "Left here: 140 sp · 12 gp" in barrow.reads("4")
    barrow.do("pick-up", "4")

    assert "140 sp" in player.reads("loot")
    assert "Left here" not in barrow.reads("4")


def test_undoing_leave_it_behind_makes_no_second_heap(barrow, gm):
    barrow.enter("4")
    barrow.do("found", "4")
    gm.do("leave-pile")

    gm.do("undo", step=gm.campaign.history.first().pk)

    assert list(Item.objects.filter(wearer=None).values_list("holder", flat=True)) == ["pile"] * 2


def test_loot_on_the_floor_outlasts_a_fight_a_restock_and_town(barrow, gm, player):
    barrow.enter("4")
    barrow.do("found", "4")
    barrow.do("fight", "4")
    Battle(gm).end()

    gm.go_home()
    barrow.do("restock", "4")
    barrow.enter("4")

    assert "140 sp" in player.reads("loot")


def test_the_gm_is_told_who_is_faster_and_offered_stunts_for_the_slow(barrow, gm, humphrey, mara):
    for character, armour in ((humphrey, "plate"), (mara, "none")):
        dress(character, armour=armour, shield=False)
        character.save()
    battle = Battle.start(gm, f"{OGRES}\n\nSlug: AC 8, HD 1, MV 3, D 1-4\n\nImp: AC 8, HD 1, D 1")
    battle.turn("flee")

    for page in (gm.get("fight"), gm.get("end-fight", battle.pk)):
        told = soup(page).select_one("[data-pursuit]")
        assert "Faster than Humphrey (MV 3): Ogre ×3 (MV 9)." in " ".join(told.text.split())
        assert "Imp, with no MV" in told.text
    offered = form_values(soup(gm.client.get(told.a["href"])).select_one("main form"))
    assert (offered["who"], offered["kind"]) == (["fHumphrey"], ["stunt"])


def test_a_traps_line_names_its_room_for_the_gm_alone(barrow, gm, player, humphrey):
    barrow.enter("2")
    link = soup(gm.get("adventure", room=barrow.room("3").pk)).find("a", string="1d6 damage")
    form = form_values(soup(gm.client.get(link["href"])).select_one("main form"))

    gm.do("danger", **form | {"who": f"c{humphrey.pk}"})

    assert "In 3. The Weeping Stair, Humphrey takes 6" in gm.reads("log")
    for page in (player.reads("sheet", humphrey), player.reads("journal"), player.reads("log")):
        assert "Humphrey takes 6" in page
        assert "Weeping" not in page


def test_a_danger_in_a_fight_names_its_room_for_the_gm_alone(barrow, gm, player, humphrey):
    barrow.do("fight", "4")

    gm.do("danger", who="fHumphrey", size="person")

    assert "In 4. Goblin Camp, Humphrey takes 6" in gm.reads("fight")
    for page in (player.reads("sheet", humphrey), player.reads("past-fight", Battle(gm).pk)):
        assert "Humphrey takes 6" in page
        assert "Goblin Camp" not in page


def test_a_loaded_campaign_keeps_those_at_large_and_reopens_their_fight(barrow, gm, routed):
    routed.end()

    copy = load(gm, download(gm))

    assert at_large(copy) == 1
    copy.do("reopen", Battle(copy).pk)
    assert (at_large(copy), at_large(gm)) == (0, 1)


@pytest.mark.parametrize(("wait", "left"), [("turn", "●"), ("night", "●●")])
def test_a_survivor_has_its_breaths_back_only_the_next_day(barrow, gm, wait, left):
    barrow.enter("2")
    battle = Battle.start(gm, "Drake: AC 10, HD 5, D 1-4 or breath 1d2 (twice a day)")
    battle.turn(weapon="special:breath")
    battle.turn("monsters")
    battle.end(outcome="fled")

    gm.do("pass-time", span=wait)
    barrow.do("fight", "2")

    assert f"breath {left} " in Battle(gm).shows("#blow")[0] + " "


@pytest.mark.parametrize(("wait", "left"), [("turn", "●"), ("night", "●●")])
def test_so_has_a_hireling(barrow, gm, wait, left):
    gm.do("hire", paste="Drake: AC 10, HD 5, D 1-4 or breath 1d2 (twice a day)")
    battle = Battle.start(gm)
    battle.turn(weapon="special:breath")
    battle.end(outcome="called off", keep_survivors=[])

    gm.do("pass-time", span=wait)
    loaded = load(gm, download(gm))

    assert f"breath {left} " in Battle.start(loaded).shows("#blow")[0] + " "


@pytest.mark.parametrize(
    ("wait", "left"), [("turn", ["paralysed · 4 turns", "cursed"]), ("night", ["cursed"])]
)
def test_a_survivors_conditions_last_as_long_as_they_say(barrow, gm, wait, left):
    barrow.enter("2")
    battle = Battle.start(gm, "Ogre: AC 5, HD 4, D 1-10")
    for condition in ({"common": "blinded"}, {"common": "paralysed"}, {"typed": "cursed"}):
        gm.do("condition", who="fOgre", **condition)
    battle.end(outcome="fled", defeated=[])

    gm.do("pass-time", span=wait)
    assert ", ".join(left) in barrow.reads("2")
    barrow.do("fight", "2")

    ogre = Battle(gm).state.named("Ogre")
    assert ([borne.name for borne in ogre.conditions], ogre.standing) == (
        [words.split()[0] for words in left],
        wait == "night",
    )
    assert load(gm, download(gm)).campaign.fighting
    Battle(gm).end()


@pytest.fixture
def fled_with_coins(barrow, gm):
    """Each of the two goblins at the door has 5 cp, and one has run."""
    prepared.set_treasure(barrow.room("1").encounter, read_list("each has 5 cp"))
    barrow.do("fight", "1")
    battle = Battle(gm)
    battle.kill("Goblin 2")
    battle.end()


def beat_again(gm):
    again = Battle(gm)
    again.kill(*monsters(again))
    again.end()
    return again


@pytest.mark.parametrize("searched_first", [True, False])
@pytest.mark.parametrize("at_home", [True, False])
def test_what_each_carries_leaves_with_the_routed_and_is_found_once(
    barrow, gm, fled_with_coins, searched_first, at_home
):
    if searched_first:
        barrow.do("found", "1")
        assert lying(gm.campaign) == ["5 cp"]

    if at_home:
        press(gm, gm.get("adventure"), "Put them here")
        barrow.do("fight", "1")
    else:
        press(gm, gm.get("adventure"), "Fight")
    beat_again(gm)
    if not searched_first:
        barrow.do("found", "1")

    assert lying(gm.campaign) == ["10 cp"]


def test_reopening_a_fight_takes_back_what_the_routed_dropped(barrow, gm, fled_with_coins):
    press(gm, gm.get("adventure"), "Fight")
    again = beat_again(gm)
    assert lying(gm.campaign) == ["5 cp"]

    gm.do("reopen", again.pk)

    assert lying(gm.campaign) == []
