import json
import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from characters.models import Item
from rules import clock
from tests.battle import Battle
from tests.factories import ItemFactory
from tests.visitor import soup, text, toast

# A check that comes up, "1d3 goblins", their number, distance, surprise twice, and a reaction.
GOBLINS_WANDER_IN = (1, 1, 2, 3, 3, 6, 6, 3, 4)


def test_looking_is_not_entering_and_entering_takes_a_turn(barrow):
    assert "A cheese stands on a barrel" in barrow.reads("4")
    assert (barrow.where.inside, barrow.clock) == (False, clock.MORNING)

    barrow.enter("4")

    assert (barrow.where.room, barrow.clock) == ("4. Goblin Camp", clock.MORNING + 1)
    assert "A cheese stands on a barrel" in barrow.gm.reads("adventure")


def test_a_rooms_dice_saves_damage_and_references_are_controls(barrow, gm, humphrey):
    page = soup(gm.get("adventure", room=barrow.room("3").pk))
    marks = {element.text: element for element in page.select(".mark")}
    assert marks["room 7"]["href"] == f"?room={barrow.room('7').pk}"

    dialog = soup(gm.client.get(marks["1d6 damage"]["href"]))

    assert dialog.select_one("[name=dice]")["value"] == "1d6"
    assert dialog.select_one("[name=save]").has_attr("checked")
    assert toast(gm.do("roll-text", roll="1d6 2")) == "2 in 6, 6: no."


def test_a_torch_lit_at_eight_is_out_at_nine(barrow, gm, player, humphrey):
    ItemFactory.create_batch(2, character=humphrey, name="Torch")
    gm.do(
        "edit-adventure",
        barrow.adventure,
        **gm.form("edit-adventure", barrow.adventure) | {"entering": 0},
    )
    barrow.enter("2")

    player.do("own-light", humphrey, light="torch")
    for _ in range(5):
        gm.do("explore")
    assert "Humphrey's torch 1 turn" in player.reads("sheet", humphrey)
    gm.do("explore")

    assert re.search("burns out. ?It is now Day 1 · 09:00", player.reads("sheet", humphrey))
    assert "No light" in gm.reads("adventure")
    assert humphrey.items.count() == 1


def test_a_light_needs_fuel_and_is_ones_own(barrow, player, fellow, humphrey):
    barrow.enter("2")

    assert "has no torch" in player.refused("own-light", humphrey, light="torch")
    assert fellow.post("own-light", humphrey, light="torch").status_code == 403


def test_a_meeting_stops_the_clock_and_players_learn_nothing(barrow, gm, player, humphrey, rolls):
    barrow.enter("2")
    rolls(*GOBLINS_WANDER_IN)

    gm.do("explore")

    assert "Wandering: 2 goblins, 60′ off, wary. Nobody is surprised." in gm.reads("adventure")
    assert "wandered in" in gm.refused("explore")
    assert "wandered in" in gm.refused("pass-time", span="turn")
    for page in (player.reads("sheet", humphrey), player.reads("journal"), player.reads("log")):
        assert "goblin" not in page.lower()
        assert "Wandering" not in page
    gm.do("meeting", do="fight")
    assert len(Battle(gm).state.side("monsters")) == 2


def test_a_meeting_can_be_changed_or_talked_past(barrow, gm, humphrey, rolls):
    barrow.enter("2")
    rolls(*GOBLINS_WANDER_IN)
    gm.do("explore")

    gm.do("change-meeting", **gm.form("change-meeting") | {"reaction": "friendly"})
    assert "friendly" in gm.reads("adventure")
    gm.do("meeting", do="defeated")

    humphrey.refresh_from_db()
    assert humphrey.xp > 0
    assert barrow.where.meeting is None


def test_a_meeting_cuts_a_night_short_and_nobody_is_rested(barrow, gm, humphrey, rolls):
    barrow.enter("2")
    humphrey.save_hp(3)
    rolls(*GOBLINS_WANDER_IN)

    gm.do("explore", span="night")

    humphrey.refresh_from_db()
    assert (humphrey.hp, clock.day(barrow.clock)) == (3, 1)


def test_turns_moves_and_rests_are_undone_the_latest_first(barrow, gm, humphrey):
    barrow.enter("1")
    humphrey.save_hp(3)
    gm.do("condition", who=f"c{humphrey.pk}", typed="slowed 2 turns")
    gm.do("explore")
    barrow.enter("2")
    gm.do("explore", span="night")

    for _ in range(3):
        barrow.undo()

    humphrey.refresh_from_db()
    assert (barrow.where.room, barrow.clock) == ("1. The Broken Door", clock.MORNING + 1)
    assert (humphrey.hp, list(map(str, humphrey.conditions))) == (3, ["slowed · 2 turns"])
    assert not barrow.room("2").visited
    assert "Hall of Skeps" not in gm.reads("journal")


def test_an_undo_from_a_stale_tab_undoes_nothing(barrow, gm):
    barrow.enter("1")
    shown = gm.campaign.history.first().pk
    gm.do("explore")

    assert "Something has happened since" in gm.refused("undo", step=shown)


def test_a_quiet_turn_leaves_the_room_alone_unless_the_page_has_missed_something(barrow, gm):
    def turn(revision):
        headers = {"HX-Request": "true", "HX-Current-URL": gm.url("adventure")}
        return gm.client.post(gm.url("explore"), {"revision": revision}, headers=headers)

    barrow.enter("2")
    revision = soup(gm.get("adventure")).main["data-revision"]

    assert "Searchers-Same-Room" in turn(revision)
    assert "Rotten straw hives" in text(turn(revision))


def test_a_fight_comes_back_to_its_room_which_remembers(barrow, gm):
    barrow.do("fight", "4")
    battle = Battle(gm)
    first, _, *others = (combatant.name for combatant in battle.state.side("monsters"))
    battle.kill(*others)
    battle.rule("hurt", first, amount=2)

    ended = battle.end(routed_to=barrow.room("5").pk)

    assert ended["HX-Redirect"] == gm.url("adventure")
    assert "hp 3/5, 4" in barrow.reads("5")
    gm.do("move-monsters", barrow.room("5"), which=1, to=barrow.room("6").pk)
    assert "hp 3/5, 4" in barrow.reads("6")
    assert "dealt with" in barrow.reads("4")


def test_only_other_rooms_monsters_are_offered_to_a_running_fight(barrow):
    barrow.do("fight", "4")

    assert "They join in" in barrow.reads("5")
    assert "They join in" not in barrow.reads("4")
    assert "Its monsters are in the running fight." in barrow.reads("4")


def test_a_lost_answer_leads_to_the_board_again(barrow, gm):
    def fight(**headers):
        form = {"do": "fight", "key": "once"}
        url = gm.url("in-room", barrow.room("4"))
        return gm.client.post(url, form, headers={"HX-Request": "true", **headers})

    assert fight()["HX-Redirect"] == gm.url("fight")
    assert fight(**{"Searchers-Only-Asking": "true"})["HX-Redirect"] == gm.url("fight")


def test_a_redirect_followed_in_place_tells_its_message_once(barrow, gm):
    def refresh(**headers):
        answer = gm.client.get(gm.url("shop"), headers={"HX-Request": "true", **headers})
        return json.loads(answer.get("HX-Trigger", "{}"))

    gm.do("back-to-town", **gm.form("back-to-town"))

    assert refresh() == {}
    assert "back in town" in refresh(**{"Searchers-Arriving": "true"})["told"]["message"]
    assert refresh(**{"Searchers-Arriving": "true"}) == {}


def test_reopening_a_fight_puts_its_room_and_the_clock_back(barrow, gm):
    barrow.do("fight", "1")
    battle, before = Battle(gm), barrow.clock
    battle.kill(*(combatant.name for combatant in battle.state.side("monsters")))
    battle.end()

    gm.do("reopen", battle.pk)

    assert (barrow.clock, len(barrow.room("1").encounter.monsters)) == (before, 0)


def test_loot_left_in_a_room_is_there_on_return_and_nowhere_else(barrow, gm, player):
    assert "Enter it first" in gm.refused("in-room", barrow.room("4"), do="found")
    barrow.enter("4")
    barrow.do("found", "4")
    assert "140 sp" in player.reads("loot")

    barrow.enter("2")
    assert not Item.objects.filter(holder="pile")
    assert "Left here: 140 sp · 12 gp" in barrow.reads("4")
    barrow.enter("4")

    assert "140 sp" in player.reads("loot")
    assert "found already" in gm.refused("in-room", barrow.room("4"), do="found")


def test_town_ends_the_expedition_and_going_in_again_closes_the_shop(barrow, gm, player, humphrey):
    barrow.enter("2")

    gm.go_home()

    assert "was last in 2. Hall of Skeps" in gm.reads("table")
    assert "The shop is open" in player.reads("sheet", humphrey)
    for page in ("table", "adventure"):
        assert not soup(gm.get(page)).find("a", string="Back to town")
        assert "In town: the shop" in gm.reads(page)
    barrow.enter("2")
    assert all(
        soup(gm.get(page)).find(href=gm.url("back-to-town")) for page in ("table", "adventure")
    )
    assert "The shop is open:" not in player.reads("sheet", humphrey)


def test_only_what_is_shown_reaches_phones_and_the_display(barrow, gm, player, humphrey):
    def screens():
        display = Client().get(reverse("display", args=[gm.campaign.display]))
        return [player.get("sheet", humphrey), player.get("journal"), display]

    barrow.enter("4")
    picture = barrow.adventure.pictures.get()
    for page in screens():
        assert not re.search("cheese|Nettle|webp", page.text)
    assert player.get("picture", picture).status_code == 403

    gm.do("show-players", text="A <b>cheese</b>.")
    assert all("A <b>cheese</b>." in text(page) for page in screens())
    gm.do("show-players", picture=picture.pk)

    address = soup(screens()[2]).select_one("#shown img")["src"]
    assert Client().get(address)["Content-Type"] == "image/webp"


def test_playing_alone_shows_only_the_keys_of_rooms_not_yet_entered(barrow, gm):
    gm.do("play-alone", alone="yes")
    assert not {"Goblin", "cheese"} & set(barrow.reads("4").split())
    assert "Goblin Camp" not in gm.reads("adventure-key", q="cheese")

    barrow.enter("4")

    assert "A cheese stands" in barrow.reads("4")


@pytest.mark.parametrize(
    ("typed", "keys"),
    [("1", ["1"]), ("CHEESE", ["4"]), ("a chee", ["4"]), ("heese", []), ("(.*[\\", [])],
)
def test_rooms_are_found_by_key_or_by_a_word(barrow, gm, typed, keys):
    assert [
        element.text for element in soup(gm.get("adventure-key", q=typed)).select("li b")
    ] == keys


@pytest.mark.parametrize(("typed", "found"), [("", True), ("MONST", True), ("ring", False)])
def test_tables_too_are_found_from_a_words_start(barrow, gm, typed, found):
    assert ("Wandering monsters" in gm.reads("adventure-key", q=typed)) == found


def test_any_table_is_rolled_in_secret(barrow, gm, player):
    rumours = barrow.adventure.tables.get(wandering=False)

    assert "coffin of solid gold" in toast(gm.do("roll-table", rumours))
    assert "coffin" not in player.reads("journal")


def test_a_turn_makes_no_more_queries_among_more_rooms(barrow, gm):
    def queries():
        with CaptureQueriesContext(connection) as made:
            gm.do("explore")
            gm.do("explore")
        return sum("DELETE" not in query["sql"] for query in made)

    barrow.enter("2")
    few = queries()
    for number in range(20):
        gm.do("add-room", barrow.room("1").section, room_key=f"B{number}", text="Empty.")

    assert queries() <= few
