from collections import Counter

import pytest
from django.urls import reverse

from adventures.importing import adventure_file, rows
from adventures.maps import floors
from campaigns.models import Campaign
from table.screens import news
from tests.known_map import pieces
from tests.searchers.storage.tour import download, load
from tests.visitor import Visitor, soup


@pytest.fixture
def picture(barrow, gm):
    picture = barrow.adventure.pictures.get()
    gm.do("players-map", picture, on=1)
    return picture


def kinds(visitor):
    return Counter(piece[0] for piece in visitor.get("known-map").json()["add"])


def walk(barrow, keys):
    for key in keys.split():
        barrow.enter(key)


def test_the_map_is_off_until_the_gm_turns_it_on_and_then_has_the_way_so_far(
    barrow, gm, player, humphrey
):
    picture = barrow.adventure.pictures.get()
    walk(barrow, "1 2")
    assert not kinds(player)
    assert "map.js" not in player.get("sheet", humphrey).text
    preview = soup(gm.get("players-map", picture)).select_one("[data-pieces]")["data-pieces"]
    assert (preview.count("room"), preview.count("secret")) == (12, 0)

    gm.do("players-map", picture, on=1)

    assert kinds(player) == {"room": 2, "corridor": 1, "open": 6}
    assert "/map." in player.get("sheet", humphrey).text


def test_the_display_has_the_same_map_as_a_phone(barrow, picture, player, campaign):
    walk(barrow, "1 2")

    shown = Visitor(campaign).client.get(reverse("display-map", args=[campaign.display]))

    assert shown.json() == player.get("known-map").json()


def test_a_phone_is_sent_only_what_it_lacks(barrow, picture, gm, player):
    walk(barrow, "1 2")
    had = player.get("known-map").json()
    asked = {"have": len(had["add"]), "digest": had["digest"]}
    barrow.enter("4")

    more = player.get("known-map", **asked).json()
    assert more["keep"] == len(had["add"])
    assert pieces(had) + pieces(more) == pieces(player.get("known-map").json())

    gm.do("map-part", picture, do="hide", room=barrow.room("2").pk)
    assert player.get("known-map", **asked).json()["keep"] == 0


def test_a_secret_way_that_the_party_may_have_gone_round_waits_for_the_gm(
    barrow, picture, gm, player
):
    walk(barrow, "1 2 5 11")
    before = kinds(player)
    assert "secret" not in before

    plan = floors.of(picture)
    [passage] = set.intersection(*(set(d.joins) for d in plan.doors if d.kind == "secret"))
    gm.do("map-part", picture, do="reveal", part=passage)
    assert kinds(player)["secret"] == 2

    gm.do("undo")
    assert kinds(player) == before


def test_a_reveal_is_news_that_spares_the_sheets_a_refresh_and_can_be_undone(
    barrow, picture, gm, player
):
    def told():
        return news.event(gm.campaign.pk, Campaign.objects.get(pk=gm.campaign.pk).revision)

    barrow.enter("1")
    assert not told()
    gm.do("map-part", picture, do="reveal", room=barrow.room("8").pk)
    assert (kinds(player)["room"], gm.undo_label()) == (2, "Revealing a room")
    assert told().startswith(b"event: revealed")
    assert "already" in gm.refused("map-part", picture, do="reveal", room=barrow.room("8").pk)

    gm.do("undo")
    assert kinds(player)["room"] == 1


def test_a_hidden_room_does_not_show_where_the_party_is(barrow, picture, gm, player):
    walk(barrow, "1 2")
    gm.do("map-part", picture, do="hide", room=barrow.room("2").pk)

    assert player.get("known-map").json()["here"] is None


def test_one_drag_corrects_a_shape_that_players_have(barrow, picture, gm, player):
    barrow.enter("1")

    gm.do("draw-map", picture, tool="room", points="590 1160 790 1160 790 1280 590 1280")

    assert pieces(player.get("known-map").json())[0] == ["room", 0, 0, 200, 0, 0, 120, -200, 0]
    assert len(floors.of(picture).shapes) == 24


def test_a_drag_with_no_pin_in_it_pins_the_open_room(barrow, picture, gm):
    room, points = barrow.room("8"), "1200 0 1300 0 1300 100 1200 100"
    assert "round a room's pin" in gm.refused("draw-map", picture, tool="room", points=points)
    gm.do("pin-room", room=room.pk)

    gm.do("draw-map", picture, tool="room", points=points, room=room.pk)

    assert floors.read(picture.pk).shape_of(barrow.room("8").pin).bounds == (1200, 0, 1300, 100)


def test_a_new_shape_is_not_known_for_having_an_erased_ones_id(barrow, picture, gm, player):
    barrow.enter("1")
    gm.do("draw-map", picture, tool="corridor", points="0 0 40 0 40 90 0 90")
    part = floors.of(picture).shapes[-1].id
    gm.do("map-part", picture, do="reveal", part=part)
    gm.do("map-part", picture, do="erase", part=part)

    gm.do("draw-map", picture, tool="corridor", points="0 100 40 100 40 190 0 190")

    assert floors.of(picture).shapes[-1].id == part
    assert "corridor" not in kinds(player)


@pytest.mark.parametrize(
    ("points", "cause"),
    [("0 0 9000 0 9000 90", "off the map"), ("5 5 6 6", "too small"), ("a b", "Points")],
)
def test_a_bad_drag_changes_nothing(picture, gm, points, cause):
    before = floors.of(picture)

    assert cause in gm.refused("draw-map", picture, tool="corridor", points=points)
    assert floors.of(picture) == before


def test_the_gm_sees_what_is_visited_cleared_and_known(barrow, picture, gm):
    walk(barrow, "1 2 4")
    barrow.do("defeated", "4")

    sent = gm.get("gm-map", picture).json()

    states = {key: state for _, key, _, _, state in sent["pins"]}
    assert (states["2"], states["4"], states["5"]) == ("visited", "cleared", "")
    assert len(sent["seen"]) == 5
    assert "plan" not in gm.get("gm-map", picture, plan=sent["digest"]).json()


def test_a_place_with_no_map_has_no_frame_and_no_script(barrow, picture, gm):
    barrow.enter("1")
    assert soup(gm.get("adventure")).select("#map[data-needs]")

    gm.do("delete-picture", picture)

    assert not soup(gm.get("adventure")).select("#map, [data-needs]")


def test_shapes_travel_with_the_adventure_and_what_is_seen_only_with_the_campaign(
    barrow, picture, gm, campaign
):
    walk(barrow, "1 2")
    played = floors.read(picture.pk)

    loaded = floors.read(load(gm, download(gm)).campaign.adventures.get().pictures.get().pk)
    file = adventure_file.parse(gm.get("download-adventure", barrow.adventure).getvalue())
    fresh = floors.read(rows.store(campaign, file).pictures.get().pk)

    assert (loaded.plan, loaded.on, loaded.seen) == (played.plan, True, played.seen)
    assert (fresh.plan, fresh.on, fresh.seen) == (played.plan, False, ())
