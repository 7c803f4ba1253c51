import pytest

from adventures.importing import adventure_file
from adventures.maps import floors, proposals
from adventures.models import Adventure
from adventures.room import Room
from bench import printing
from readers.modules.printed import Box, Label
from tests import dungeons
from tests.adventures.importing.test_importing import keep, review, revise, upload
from tests.visitor import text, toast


def sizes(adventure):
    """Of each pinned room's shape, in points of the printed page."""
    chart, scale = floors.read(adventure.sections.get().map_id), 2400 / printing.HEIGHT
    found = {}
    for room in adventure.rooms.exclude(pin=None):
        left, top, right, bottom = chart.shape_of(room.pin).bounds
        found[room.key] = pytest.approx(((right - left) / scale, (bottom - top) / scale), abs=6)
    return found


PRINTED = {key: box[2:] for key, box in dungeons.PRINTED_ROOMS.items()}


def test_a_map_that_is_cut_in_the_review_is_pinned_by_its_keys(real_reader, gm):
    url = review(gm, dungeons.printed_module(), "abbey.pdf")
    revise(gm, url, map="1", left="10", right="60", top="60", bottom="90")
    keep(gm, url)

    adventure = Adventure.objects.get()
    assert sizes(adventure) == {key: PRINTED[key] for key in ("Z1", "Z2")}
    assert not floors.read(adventure.pictures.get().pk).on


def test_a_page_is_pinned_and_a_new_pin_is_kept_from_players_until_the_preview(gm, player):
    keep(gm, review(gm, dungeons.printed_module(), "abbey.pdf"))
    adventure = Adventure.objects.get()
    gm.do("pick-map", adventure.sections.get(), page=1)
    assert sizes(adventure) == PRINTED
    picture, room = adventure.pictures.get(), adventure.rooms.get(key="Z1")
    gm.do("in-room", room, do="enter")
    gm.do("players-map", picture, on=1)
    gm.do("map-part", picture, do="erase", room=room.pk)

    pinned = gm.do("pin-room", room=room.pk, x=room.pin[0], y=room.pin[1])

    assert sizes(adventure) == PRINTED
    assert "until you have seen" in toast(pinned)
    assert player.get("known-map").json()["add"] == []
    gm.do("players-map", picture, on=1)
    assert len(player.get("known-map").json()["add"]) == 1


def test_a_key_that_could_mean_two_places_or_two_rooms_pins_nothing():
    labels = [Label(key, Box(at / 10, 0, at / 10, 1)) for at, key in enumerate("11235", 1)]
    rooms = [Room(key) for key in ("1", "B2", "A3", "B3")] + [Room("4", also=("5",))]

    pins = proposals.pins_for(rooms, proposals.keys_on(labels))

    assert pins == {"B2": (0.3, 0.5), "4": (0.5, 0.5)}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("generator", [dungeons.watabou, dungeons.donjon])
def test_a_generators_dungeon_is_kept_with_its_map_and_travels(gm, generator, encoding):
    keep(gm, review(gm, generator().encode(encoding), "dungeon.json"))

    adventure = Adventure.objects.get()
    chart = floors.read(adventure.sections.get().map_id)
    assert all(chart.shape_of(room.pin) for room in adventure.rooms.all())
    assert not chart.on
    assert adventure_file.parse(adventure_file.dump(adventure)).pictures[0].plan == chart.plan


def test_a_roster_is_not_taken_for_a_module(gm):
    assert "roster of monsters" in text(upload(gm, b'[{"name": "Orc", "ac": 6}]', "orcs.json"))
