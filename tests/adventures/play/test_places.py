import pytest

from adventures.importing import adventure_file
from characters.items import inventory, shop
from characters.models import Item
from rules import clock
from rules.exploring import places, rations
from rules.items.treasure import Find
from tests.factories import CharacterFactory
from tests.visitor import soup


@pytest.mark.parametrize(
    ("heading", "kind"),
    [
        ("Town Key", "town"),
        ("The Village of Long Barrow", "town"),
        ("Placed Wilderness Encounters", "wilds"),
        ("The Road to the Caves", "wilds"),
        ("Forest Caves", "dungeon"),
        ("Caves of the Forest", "dungeon"),
        ("Beneath the City", "dungeon"),
        ("The Abandoned Village", "dungeon"),
        ("", "dungeon"),
    ],
)
def test_a_heading_says_what_kind_a_place_is(heading, kind):
    assert places.kind_of(heading) == kind


@pytest.mark.parametrize(
    ("name", "held"),
    [
        ("Rations for a week", 7),
        ("Ration packs for a week", 7),
        ("Iron rations (3 days)", 3),
        ("2 weeks of rations", 14),
        ("Rations for 1 day", 1),
        ("Ration", 1),
        ("Potion of restoration", 0),
    ],
)
def test_rations_are_counted_by_their_name(name, held):
    assert rations.held_by(name) == held
    assert not held or rations.held_by(rations.name_with(name, 2)) == 2


@pytest.mark.parametrize(
    "printed",
    [
        *("It flies. (True.)", "It flies. [FALSE]", "F: It flies.", "It flies. (False. Ha.)"),
        *("It flies. (sort of)", "It flies (not true).", "It flies. *(F)*", "(T) It flies."),
        *("It flies. (False: see room 4 (north).)", "It flies. **False.** It hops."),
        *("It flies. — True", "**False:** It flies.", "It flies. This is false, of course."),
        *("It flies. This rumor may mislead.", "It flies. The GM decides how far."),
    ],
)
def test_a_rumour_is_told_without_its_verdict(printed):
    assert places.as_told(printed) == "It flies."


@pytest.mark.parametrize(
    "printed",
    ["A false wall hides it. True heirs may pass.", "It flies (but not far).", "It is true."],
)
def test_a_rumour_keeps_its_own_words(printed):
    assert places.as_told(printed) == printed


def travel(barrow, key, **length):
    response = barrow.gm.post("travel", to=barrow.room(key).pk if key else "town", **length)
    assert response.status_code in (200, 204, 302), response.content
    return response


def give(character, *names):
    inventory.add_all([Find(name) for name in names], inventory.pack(character))


def test_a_town_has_hours_people_and_a_shop_and_needs_no_light(barrow, gm, humphrey):
    barrow.enter("13")
    began, page = barrow.clock, soup(gm.get("adventure"))
    gm.do("explore")

    assert barrow.clock == began + clock.HOUR
    assert "No light" not in page.text
    assert "wandering check in" not in page.text
    assert not page.select("#monsters [value=fight]")
    assert "people" in page.select_one("#key").text
    assert soup(gm.get("room-monsters", barrow.room("13"))).select("[value=fight]")
    assert "only in a dungeon" in gm.refused("own-light", humphrey, light="torch")
    barrow.enter("15")
    assert shop.in_town(gm.campaign)
    gm.do("back-to-town", rest="none")
    assert barrow.where.here == barrow.room("15").pk
    barrow.enter("1")
    assert not shop.current(gm.campaign)
    assert "Turn 1" in gm.reads("adventure")


def test_the_stash_is_reached_only_in_town_or_outside(barrow, gm, humphrey):
    gm.do("add-item", humphrey, finds="100 gp")
    gm.do("purse", humphrey, amount="10", to="stash")
    barrow.enter("1")

    assert "Go back to town" in gm.refused("purse", humphrey, amount="10", to="stash")
    assert "Go back to town" in gm.refused("stashed-coins", amount="1", to=humphrey.pk)
    assert "Go back to town" in gm.refused("stashed-coins", amount="1", to="nobody")
    barrow.enter("14")
    gm.do("stashed-coins", amount="1", to=humphrey.pk)


def test_the_wilds_pass_a_watch_and_are_checked_by_day_and_by_night(barrow, gm):
    barrow.enter("16")
    began = barrow.clock
    for _ in range(6):
        gm.do("explore")

    assert barrow.clock == began + clock.DAY
    assert gm.reads("adventure").count("Wandering check") == 2


def test_five_travel_two_days_on_seven_rations(barrow, gm, humphrey):
    CharacterFactory.create_batch(2, campaign=gm.campaign)
    gm.do("hire", paste="Porter: AC 9, HD 1, hp 4, D 1-4")
    give(humphrey, "Rations for a week", "Torch", "Torch")
    barrow.enter("13")
    assert "food for 1 day (7 rations among 5) and light for 2 hours" in gm.reads("travel")

    travel(barrow, "1", days=2)

    page = gm.reads("adventure")
    assert "eats 5 rations." in page
    assert "eats 2 rations, and 3 go hungry" in page
    assert not Item.objects.filter(name__startswith="Rations")
    assert barrow.where.here == barrow.room("1").pk


def test_a_journey_with_no_rations_says_so_once(barrow, gm):
    barrow.enter("13")

    travel(barrow, "1", days=4)

    assert gm.reads("adventure").count("goes hungry") == 1


def test_a_journey_heals_overnight_and_is_undone_as_one(barrow, gm, humphrey):
    give(humphrey, "Rations for a week")
    humphrey.save_hp(1)
    barrow.enter("13")
    before = barrow.where, barrow.clock

    travel(barrow, "1", days=1, hours=2)
    humphrey.refresh_from_db()
    assert humphrey.hp == humphrey.max_hp
    assert Item.objects.filter(name="Rations for 5 days").count() == 1
    barrow.undo()

    assert (barrow.where, barrow.clock) == before
    assert Item.objects.filter(name="Rations for a week").count() == 1
    assert shop.in_town(gm.campaign)


def test_nobody_eats_from_a_pack_in_town(barrow, gm, humphrey):
    give(humphrey, "Rations for a week")
    barrow.enter("14")
    gm.do("explore", span="week")
    assert Item.objects.filter(name="Rations for a week").exists()


def test_a_meeting_stops_a_journey_which_then_goes_on(barrow, gm, player, monkeypatch):
    barrow.enter("13")
    began = barrow.clock
    with monkeypatch.context() as patch:
        patch.setattr("rules.dice.fair.roll", lambda self, sides: 1)
        travel(barrow, "1")

    assert barrow.clock == places.NOON
    assert "goblins" in barrow.where.meeting.who
    assert barrow.where.here is None
    assert not barrow.room("1").visited
    assert "On the road" in gm.reads("adventure")
    assert "wandered in" in gm.refused("travel-on")
    gm.do("meeting", do="pass")
    gm.do("travel-on")
    assert (barrow.clock, barrow.where.here) == (began + 6 * clock.HOUR, barrow.room("1").pk)
    assert "not on a journey" in gm.refused("travel-on")
    assert "Barrow" not in player.reads("journal")


def test_a_length_is_remembered_both_ways_and_town_opens_its_dialog(barrow, gm):
    barrow.enter("13")
    travel(barrow, "1", hours=9)
    began = barrow.clock
    assert "Combe Ashby Village: 9 hours" in gm.reads("travel")

    arrived = travel(barrow, "13")

    assert barrow.clock == began + 9 * clock.HOUR
    assert arrived.url == gm.url("back-to-town")


def test_someone_alone_is_not_told_the_name_of_a_place_not_yet_reached(barrow, gm, monkeypatch):
    gm.do("play-alone", alone="yes")
    barrow.enter("13")
    barrow.adventure.sections.filter(title="The Barrow").update(title="Wax Crypt")
    monkeypatch.setattr("rules.dice.fair.roll", lambda self, sides: 1)

    travel(barrow, "1", hours=6)

    assert barrow.where.journey.to == "Wax Crypt"
    assert "Wax Crypt" not in gm.get("adventure").content.decode()


def test_a_length_outlives_a_sections_new_title(barrow, gm):
    barrow.enter("13")
    section = barrow.room("1").section
    gm.do("edit-section", section, **gm.form("edit-section", section) | {"title": "Wax Crypt"})
    assert "Wax Crypt: 6 hours" in gm.reads("travel")


def test_town_can_be_reached_from_a_section_that_has_stopped_being_one(barrow, gm):
    barrow.enter("13")
    section = barrow.room("13").section
    gm.do("edit-section", section, **gm.form("edit-section", section) | {"title": "Wax Crypt"})

    gm.go_home()

    assert inventory.reaches_stash(gm.campaign)
    assert not barrow.where.inside


def test_the_away_neither_eat_nor_feed_the_rest(barrow, gm, humphrey, mara):
    give(humphrey, "Rations for 3 days")
    give(mara, "Rations for a week")
    gm.do("status", mara, status="away")
    barrow.enter("13")

    travel(barrow, "1", days=4)

    assert "eats 3 rations." in gm.reads("log")
    assert [item.name for item in mara.items.all()] == ["Rations for a week"]


def test_a_search_that_is_refused_leaves_no_rolls(barrow, gm, humphrey, monkeypatch):
    barrow.enter("13")
    monkeypatch.setattr("rules.dice.fair.roll", lambda self, sides: 1)
    travel(barrow, "1")

    assert "wandered in" in gm.refused("check", kind="search", who=f"c{humphrey.pk}", how="usual")
    assert "to search" not in gm.reads("log")


def test_a_town_off_the_map_is_a_journey_too(barrow, gm):
    barrow.enter("1")
    assert "how many days or hours" in gm.refused("travel", to="town")
    assert travel(barrow, None, days=1).url == gm.url("back-to-town")
    gm.do("back-to-town", rest="none")
    began = barrow.clock

    travel(barrow, "1")

    assert (barrow.clock, barrow.where.here) == (began + clock.DAY, barrow.room("1").pk)


def test_a_new_place_begins_at_any_room_and_travels_in_the_file(barrow, gm):
    barrow.enter("12")
    gm.do("room-place", barrow.room("11"), how="begin", name="The Heath", kind="wilds")
    road = barrow.adventure.tables.last()
    assert (barrow.where.kind, barrow.where.table_id) == ("wilds", road.pk)
    gm.do("room-place", barrow.room("2"), how="change", name="Hive Street", kind="town")
    gm.do("arrange-room", barrow.room("11"), do="delete")
    barrow.adventure.refresh_from_db()

    loaded = adventure_file.parse(adventure_file.dump(barrow.adventure))

    assert loaded.sections[0].kind == "town"
    assert loaded.sections[0].rooms[-1].place == places.Start("The Heath", "wilds")
    assert places.length_between(loaded.routes, "Hive Street", "Combe Ashby Village") == 36
    assert "already" in gm.refused("room-place", barrow.room("12"), name="Hive Street", kind="town")


def test_a_rumour_is_rolled_told_and_marked(barrow, gm, player):
    barrow.enter("14")
    table = barrow.adventure.tables.first()
    gm.do("rumour", table)
    tell = soup(gm.get("adventure", table=table.pk)).select_one("#rolled [name=tell]")

    gm.do("rumour", table, tell=tell["value"])

    assert barrow.where.shown.text == "The queen was buried in a coffin of solid gold."
    assert "heard" in soup(gm.get("adventure", table=table.pk))("tr")[-1].text


def test_a_name_from_the_kit_stays_in_the_rooms_note(barrow, gm):
    offered = gm.form("name-someone", barrow.room("13"))
    gm.do("name-someone", barrow.room("13"), **offered)
    assert barrow.room("13").note == "Constable: Aldith the bold"
