import json
import random

import pytest

from adventures.maps.pictures import size_of
from encounters.roster import starter
from readers import generators
from rules.errors import Malformed
from rules.maps import plans, ways
from tests.dungeons import donjon, watabou


def read(text):
    return generators.read(text, starter.monsters(), "A file")


def monsters(place):
    return [(met.reading.monster.name, str(met.reading.count)) for met in place.monsters]


def treasure(room):
    return [(find.name, find.count, find.value) for find in room.treasure]


def shapes_by_key(drawn):
    width, height = size_of(drawn.webp)
    return {key: drawn.plan.shape_at(x * width, y * height) for key, (x, y) in drawn.pins.items()}


def test_a_watabou_dungeon_has_its_rooms_in_order_with_what_is_in_them():
    adventure, _ = read(watabou())

    hall, rotunda, vault, gallery = adventure.rooms
    assert (adventure.title, adventure.notes[:6]) == ("Cellars of the Tin Duke", "Nobody")
    assert [room.key for room in adventure.rooms] == ["Q1", "Q2", "Q3", "Q4"]
    assert treasure(hall) == [("gp", 40, 1), ("brass horn", 1, 0)]
    assert (treasure(vault), treasure(gallery)) == ([("marzipan idol", 1, 0)], [])
    assert monsters(rotunda) == [("Goblin", "3")]
    assert "a door (east), a secret door (south), stairs to the outside (west)" in hall.text


@pytest.mark.parametrize(
    ("note", "title"),
    [("A trunk holds a chainmail.", "A trunk"), ("A pirate. Pleads.", "A pirate"), ("", "")],
)
def test_a_watabou_room_is_titled_by_how_its_note_begins(note, title):
    notes = [{"text": note, "ref": "1", "pos": {"x": 1, "y": 1}}]

    assert read(watabou(notes=notes))[0].rooms[0].title == title


def test_a_donjon_room_is_titled_by_its_summary():
    file = json.loads(donjon())
    next(filter(None, file["rooms"]))["contents"] = {"summary": "4 x Orc and 1 x Ogre"}

    assert read(json.dumps(file))[0].rooms[0].title == "Orc and Ogre"


def test_a_watabou_plan_has_no_notch_at_a_secret_door():
    _, drawn = read(watabou())

    shapes = shapes_by_key(drawn)
    assert (len(shapes["Q1"].outline), len(shapes["Q2"].outline)) == (4, 32)
    [secret] = [door for door in drawn.plan.doors if door.kind == "secret"]
    assert set(secret.joins) == {shapes["Q1"].id, shapes["Q3"].id}
    seen = ways.seen_on_move(drawn.plan, {shapes["Q1"].id}, shapes["Q1"].id, shapes["Q2"].id)
    assert [drawn.plan.parts[part].corridor for part in seen] == [True, False]


@pytest.mark.parametrize(
    ("number", "kind"),
    list(enumerate("open door open open door door secret door open open door".split())),
)
def test_each_type_of_watabou_door(number, kind):
    doors = [{"x": 2, "y": 3, "dir": {"x": 0, "y": -1}, "type": number}]

    assert [door.kind for door in read(watabou(doors=doors))[1].plan.doors] == [kind]


def test_a_watabou_dungeon_with_no_notes_has_its_chambers_numbered():
    adventure, drawn = read(watabou(notes=[], title=""))

    assert [room.key for room in adventure.rooms] == list(drawn.pins) == ["1", "2", "3", "4"]
    assert adventure.title == "A file"


def test_a_donjon_dungeon_has_its_notes_doors_and_table():
    adventure, _ = read(donjon())

    assert (adventure.title, adventure.notes) == ("The Damp Vaults", "**Walls:** Wet brick")
    assert adventure.sections[0].notes == "**Corridor a:** A tripwire"
    assert adventure.rooms[0].text == "**South:** Secret Oak Door. It is behind a mirror."
    [table] = adventure.tables
    assert (str(table.die), table.wandering) == ("1d2", True)
    assert list(map(monsters, table.rows)) == [[("Orc", "4")], [("Ogre", "1")]]


def test_donjons_corridors_are_cut_at_junctions_and_lead_from_room_to_room():
    _, drawn = read(donjon())

    plan, shapes = drawn.plan, shapes_by_key(drawn)
    plans.check(plan)
    seen = ways.seen_on_move(plan, {shapes["2"].id}, shapes["2"].id, shapes["3"].id)
    assert seen[-1] == shapes["3"].id
    # The stretches to the stairs and to the secret door are not on the way.
    assert sum(shape.corridor and shape.id not in seen for shape in plan.shapes) == 2
    assert [shapes["1"].id in door.joins for door in plan.doors if door.kind == "secret"] == [True]
    assert len(shapes["1"].outline) == 4 < len(shapes["2"].outline)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["7 x Goblin"], [("Goblin", "7")]),
        (["2 x Gray Ooze and 1 x Lurker"], [("Grey Ooze", "2"), ("Lurker", "1")]),
        (
            ["Ogre (cr 2, mm 237) and 3 x Orc (cr 1/2, mm 246); deadly, 750 xp"],
            [("Ogre", "1"), ("Orc", "3")],
        ),
        (
            ["2 x NPC", "--", "Ulf: Male Dwarf, 3rd-level Fighter. Ulf hates trolls."],
            [("NPC", "2")],
        ),
    ],
)
def test_only_donjons_list_of_monsters_counts(lines, expected):
    detail = {"monster": lines, "room_features": "A mural shows 6 skeletons and 900 gp"}

    room = read(donjon(detail))[0].rooms[0]

    assert (monsters(room), treasure(room)) == (expected, [])


def test_statistics_are_the_printed_ones_or_a_stand_in_that_says_so():
    lines = ["3 x Orc and Gloomwing (cr 4)", "--", "Orc: CR 1/2; HD 2d8+1; hp 9; AC 13; Atk +4"]

    orc, unknown = read(donjon({"monster": lines}))[0].rooms[0].monsters

    assert (orc.reading.monster.name, orc.reading.monster.hit_dice.count) == ("Orc", 2)
    assert unknown.reading.monster.hit_dice.count == 4
    assert "stand-in" in unknown.reading.doubts[0].text


def test_donjons_treasure_is_counted_once():
    detail = {
        "monster": [
            "1 x Ogre",
            "--",
            "Treasure: 30 gp, Ring of Warmth (900 gp); hoard total 930 gp",
        ],
        "hidden_treasure": ["Locked Chest", "--", "12 gp; 2 x garnet (50 gp)"],
    }

    room = read(donjon(detail))[0].rooms[0]

    assert treasure(room) == [
        ("gp", 30, 1),
        ("Ring of Warmth", 1, 900),
        ("gp", 12, 1),
        ("garnet", 2, 50),
    ]
    assert not room.doubts


def test_a_donjon_file_with_no_cells_has_no_map():
    adventure, drawn = read(donjon(cells=[]))

    assert (len(adventure.rooms), drawn) == (3, None)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"format": "searchers-campaign"}', "whole campaign"),
        ('{"format": "searchers-adventure"}', "adventure file"),
        ('[{"name": "Orc", "HD": 1}]', "roster"),
        ('{"type": "FeatureCollection", "features": []}', "town"),
        ("[1, 2]", "no dungeon"),
        ("{}", "no dungeon"),
        (watabou()[:90], "damaged"),
        ('{"a":' * 5000, "nested too deeply"),
        (watabou(rects=[{"x": 0, "y": 0, "w": "wide", "h": 1}]), r"rects\[0\].w"),
        (watabou(rects=[]), "no rooms"),
        (watabou(rects=[{"x": 0, "y": 0, "w": 90_000, "h": 90_000}]), "at most 400"),
        (watabou(rects=[{"x": 0, "y": 0, "w": 400, "h": 400}] * 9000), "on top of each other"),
        (donjon(cells=[[4] * 401]), "at most 400"),
        (donjon(rooms=[{"id": number} for number in range(2001)]), "at most 2,000"),
    ],
    ids=lambda value: value[:20],
)
def test_other_json_is_told_what_it_is(text, cause):
    assert generators.is_json(text)
    with pytest.raises(Malformed, match=cause):
        read(text)


@pytest.mark.parametrize("text", ["{{note\nA box}}", "[1] Hall: dusty.", '["Home"](x)\n1. Hall'])
def test_a_text_that_opens_with_a_bracket_is_no_json(text):
    assert not generators.is_json(text)


ODD = [None, -1, 0, 1, 3, 2**31, 2**70, 0.5, 1e300, True, "", "\0", "7", "*é\n\n", [], {}, [[]]]


def mutated(text, chance):
    file = json.loads(text)
    for _ in range(chance.randint(1, 3)):
        holder, key = {0: file}, 0
        while isinstance(inner := holder[key], list | dict) and inner:
            holder = inner
            key = chance.choice(list(inner) if isinstance(inner, dict) else range(len(inner)))
            if chance.random() < 0.1:
                break
        holder[key] = json.loads(json.dumps(chance.choice(ODD)))
    return json.dumps(file)


def test_a_damaged_file_is_refused_or_gives_a_sound_plan():
    chance = random.Random(1)
    for _ in range(60):
        try:
            _, drawn = read(mutated(chance.choice([watabou, donjon])(), chance))
        except Malformed:
            continue
        if drawn:
            plans.check(drawn.plan)
            assert all(shapes_by_key(drawn).values())
