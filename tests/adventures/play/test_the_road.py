"""Where the road meets the rest: leaving it, fighting on it, and the way home."""

import pytest

from adventures.models import Section
from characters.items import inventory, shop
from rules import clock
from tests.adventures.play.test_places import give, travel
from tests.battle import Battle
from tests.characters.holdings import ordered
from tests.factories import CharacterFactory
from tests.visitor import form_values, soup, text, toast


@pytest.fixture
def waylaid(barrow, gm, monkeypatch):
    """Goblins have stopped the party between the village and the barrow."""
    barrow.enter("13")
    with monkeypatch.context() as patch:
        patch.setattr("rules.dice.fair.roll", lambda self, sides: 1)
        travel(barrow, "1")
    return barrow


@pytest.mark.parametrize("how", ["leave", "turn for home"])
def test_an_abandoned_journey_remembers_the_last_room_reached(waylaid, gm, how):
    gm.do("meeting", do="pass")

    gm.do("come-out") if how == "leave" else travel(waylaid, None, hours=1)

    assert (waylaid.where.inside, waylaid.where.room_id) == (False, waylaid.room("13").pk)
    assert f"last in {waylaid.room('13')}" in gm.reads("table")


@pytest.mark.parametrize("outcome", ["fled", "called off"])
def test_survivors_on_the_road_are_at_large(waylaid, gm, outcome):
    stocked = waylaid.room("1").encounter.monsters
    gm.do("meeting", do="fight")

    Battle(gm).end(outcome=outcome)

    assert "oblin" in soup(gm.get("adventure")).select_one("#at-large").text
    assert waylaid.room("1").encounter.monsters == stocked
    assert waylaid.where.journey
    waylaid.undo()
    assert not Section.objects.exclude(at_large=[])


def picked_for_home(gm):
    dialog = gm.client.get(gm.url("back-to-town"), follow=True)
    return soup(dialog).select_one("[name=to] [selected]").text


@pytest.mark.parametrize("fled", [False, True])
def test_back_to_town_is_the_journey_to_the_nearest(barrow, gm, fled):
    barrow.enter("1")
    if fled:
        gm.do("come-out")
    began = barrow.clock

    assert "out of town" in gm.refused("back-to-town", rest="none")
    assert picked_for_home(gm) == "Combe Ashby Village: 6 hours"
    assert travel(barrow, "13").url == gm.url("back-to-town")
    assert barrow.clock == began + 6 * clock.HOUR
    assert "Leave town" not in gm.reads("shop")


def test_a_journey_ends_in_the_town_and_not_in_its_first_house(barrow, gm, player):
    barrow.enter("1")

    travel(barrow, "13")

    assert "The party enters Combe Ashby Village" in gm.reads("journal")
    assert "Combe Ashby" not in player.reads("journal")
    assert "Combe Ashby" not in gm.form("end-evening")["recap"][0]


def test_a_module_with_no_town_has_one_off_the_map(barrow, gm):
    barrow.room("13").section.delete()
    barrow.enter("1")
    assert picked_for_home(gm) == "A town off the map"

    travel(barrow, None, hours=2)

    assert shop.in_town(gm.campaign)
    assert "Settle up" in gm.reads("back-to-town")


def test_a_length_outlives_the_adventures_new_title(barrow, gm):
    barrow.enter("13")
    section = barrow.room("1").section
    gm.do("edit-section", section, **gm.form("edit-section", section) | {"title": ""})

    form = gm.form("edit-adventure", barrow.adventure)
    gm.do("edit-adventure", barrow.adventure, **form | {"title": "Wax Crypt"})

    assert "Wax Crypt: 6 hours" in gm.reads("travel")


def test_a_length_between_two_adventures_outlives_a_new_title(barrow, gm):
    gm.do("begin-adventure", **{"with": "starter"})
    other = gm.campaign.adventures.last().rooms.get(key="1")
    gm.do("room-place", other, name="Far Crypt", kind="dungeon")
    barrow.enter("13")
    gm.do("travel", to=other.pk, hours=3)
    gm.do("room-place", other, name="Wax Crypt", kind="dungeon")
    barrow.enter("13")

    assert "Wax Crypt: 3 hours" in gm.reads("travel")


def test_the_torch_of_someone_away_lights_nobody(barrow, gm, mara):
    give(mara, "Torch", "Torch")
    barrow.enter("1")
    gm.do("own-light", mara, light="torch")
    assert "No light" not in gm.reads("adventure")

    gm.do("status", mara, status="away")

    assert "No light" in gm.reads("adventure")
    assert not soup(gm.get("table")).select("#expedition meter")
    assert "light for 0 hours" in gm.reads("travel")
    assert "is away" in gm.refused("own-light", mara, light="torch")
    gm.do("arrive", mara)
    assert "No light" not in gm.reads("adventure")


def test_a_stat_line_in_town_keeps_fight_out_of_sight(barrow, gm):
    def fights(key):
        page = soup(gm.get("adventure", room=barrow.room(key).pk))
        return [bool(f.find_parent(popover=True)) for f in page.select(".prose [name=fight]")]

    assert set(fights("13")) == {True}
    assert set(fights("4")) == {False}


@pytest.mark.parametrize(
    ("kind", "purpose", "secret"),
    [("search", "to search", True), ("force", "to force a door (the oak one)", False)],
)
def test_a_phone_is_told_what_a_save_is_for(barrow, gm, player, humphrey, kind, purpose, secret):
    barrow.enter("1")
    unplayed = CharacterFactory(campaign=gm.campaign)
    who = [f"c{humphrey.pk}", f"c{unplayed.pk}"]
    gm.do("check", kind=kind, typed="the oak one", who=who, how="ask")
    asked = soup(player.get("sheet", humphrey)).select_one("#asked h2")
    assert asked.text == f"The GM asks for a save {purpose}"

    answer = player.do("roll", humphrey, kind="save")

    assert gm.reads("log").count(f"save {purpose}") == 2
    assert player.reads("log").count(purpose) == (0 if secret else 2)
    assert ("needed" in toast(answer)) != secret
    assert "needed" in toast(player.do("roll", humphrey, kind="save"))


def test_starting_money_rolled_after_a_fight_does_not_close_it(barrow, gm, humphrey):
    type(humphrey).objects.update(may_roll_money=True)
    barrow.enter("4")
    barrow.do("fight", "4")
    battle = Battle(gm)
    battle.end()
    gm.do("roll-money", humphrey)

    asked = gm.post("reopen", battle.pk)
    assert "Humphrey starts with 18 gp" in text(asked)
    gm.do("reopen", battle.pk, **form_values(soup(asked).form))

    humphrey.refresh_from_db()
    assert humphrey.fighting


@pytest.mark.parametrize(("key", "carried"), [("1", "90 gp"), ("13", "100 gp")])
def test_the_recap_leaves_out_treasure_spent_before_town(barrow, gm, humphrey, key, carried):
    barrow.enter("1")
    gm.do("add-loot", finds="100 gp")
    inventory.put(list(inventory.pile(gm.campaign).items()), inventory.pack(humphrey))
    barrow.enter(key) if key != "1" else gm.do("open-shop")

    gm.do("buy", humphrey, **ordered("Lantern"))

    assert f"({carried} carried out)" in gm.form("end-evening")["recap"][0]


def test_merged_rooms_keep_their_kind_after_a_place_of_another(barrow, gm):
    village = barrow.room("13").section
    gm.do("room-place", barrow.room("13"), name="Cellars", kind="dungeon")
    gm.do("room-place", barrow.room("11"), how="begin", name="The Heath", kind="wilds")

    gm.do("arrange-section", village, do="merge")

    barrow.enter("13")
    assert barrow.where.kind == "dungeon"


def test_the_adventure_page_says_who_has_yet_to_roll(barrow, gm, player, humphrey):
    barrow.enter("1")
    gm.do("check", kind="listen", who=[f"c{humphrey.pk}"], how="ask")
    assert "Yet to roll: Humphrey Stop asking" in gm.reads("adventure")

    player.do("roll", humphrey, kind="save")

    assert "Yet to roll" not in gm.reads("adventure")


@pytest.mark.parametrize("status", ["away", "prisoner", "dead", "retired"])
def test_a_sheet_offers_no_torch_to_someone_who_is_elsewhere(barrow, gm, player, humphrey, status):
    give(humphrey, "Torch")
    barrow.enter("1")
    assert "Light a torch" in player.reads("sheet", humphrey)

    gm.do("status", humphrey, status=status)

    sheet = player.reads("sheet", humphrey)
    assert "Light a torch" not in sheet
    assert ("Humphrey is dead Play someone else" in sheet) == (status == "dead")


@pytest.mark.parametrize(("key", "offered"), [("1", False), ("13", True)])
def test_the_stash_is_offered_only_within_reach(barrow, player, humphrey, key, offered):
    give(humphrey, "Torch")
    barrow.enter(key)

    assert ("The stash" in player.reads("item", humphrey.items.get(name="Torch"))) == offered
    assert ("The stash" in player.reads("purse", humphrey)) == offered


def test_the_recap_adds_up_the_coins_found(gm, humphrey):
    gm.do("add-loot", finds="131 gp, 872 cp, silver amulet")
    gm.do("add-loot", finds="472 gp, 1,234 cp")

    assert "silver amulet; 603 gp; 2,106 cp (" in gm.form("end-evening")["recap"][0]


@pytest.mark.parametrize(
    ("turns", "said"),
    [
        (0, "a few minutes"),
        (clock.DAY, "1 day"),
        (clock.HOUR + 2, "1 hour and 20 minutes"),
        (2 * clock.DAY - 23, "1 day, 20 hours and 10 minutes"),
    ],
)
def test_the_length_of_a_way_is_said_as_a_list(turns, said):
    assert clock.length(turns) == said
