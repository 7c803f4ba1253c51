"""Someone who plays alone is a player as to rooms not yet entered, and as to the notes."""

import pytest
from django.db.models import Value
from django.db.models.functions import Concat

from tests.adventures.importing.test_importing import TWO_LEVELS, keep, review
from tests.factories import GmSeatFactory
from tests.visitor import Visitor, soup, text, toast


@pytest.fixture
def alone(barrow, gm):
    gm.do("play-alone", alone="yes")
    return barrow


@pytest.mark.parametrize("chosen", ["starter", "starter-alone"])
def test_with_nobody_else_seated_the_starter_opens_on_its_hook(db, chosen):
    gm = Visitor.at(GmSeatFactory())
    gm.do("begin-adventure", **{"with": chosen})

    page = gm.get("adventure")

    assert "All three were wax" in text(page)
    assert "Osmund" not in text(page)
    assert ("Goblin Camp" in text(page)) == (chosen == "starter")
    notes = soup(page).find("a", string="Read the GM's notes")["href"]
    assert "Osmund" in text(gm.client.get(gm.url("adventure") + notes))


def test_moving_monsters_names_only_rooms_that_were_entered(alone, gm):
    alone.enter("2")
    alone.enter("1")

    options = [option.text for option in soup(gm.get("move-monsters", alone.room("1")))("option")]
    told = toast(gm.do("move-monsters", alone.room("1"), which=0, to=alone.room("2").pk))

    assert options == ["2. Hall of Skeps"]
    assert "Hall of Skeps" in told


def test_with_no_other_room_entered_moving_monsters_says_what_to_do(alone, gm):
    alone.enter("1")

    assert "Enter or add one first" in text(gm.get("move-monsters", alone.room("1")))


def test_no_key_of_a_room_not_yet_entered_is_shown_unless_it_is_typed(alone, gm):
    def listed():
        return [
            " ".join(line.text.split())
            for line in soup(gm.get("adventure-key"))("li")
            if "room=" in line.a["href"]
        ]

    alone.adventure.rooms.exclude(key="1").update(key=Concat(Value("Zq"), "key"))
    assert set(listed()) == {"The way in"}
    alone.enter("1")

    pages = alone.reads("1") + alone.reads("Zq2") + gm.reads("adventure-key")

    assert len(listed()) == alone.adventure.sections.count()
    assert "Zq" not in pages
    assert f"room={alone.room('Zq4').pk}" in gm.get("adventure-key", q="Zq4").text


def test_the_map_is_the_players_with_a_pin_at_each_way_on(alone, gm):
    picture = alone.adventure.pictures.get()
    for key in "125":
        alone.enter(key)

    sent = gm.get("gm-map", picture).json()

    assert sorted(key for _, key, *_ in sent["pins"]) == ["1", "2", "5", "?", "?"]
    assert [piece[0] for piece in sent["pieces"]].count("room") == 3
    assert not sent["windows"]
    assert "plan" not in sent
    assert "spoilers" not in soup(gm.get("adventure")).select_one("#map")["data-url"]
    assert len(gm.get("gm-map", picture, spoilers=1).json()["pins"]) == 12


def test_a_map_with_no_shapes_shows_only_the_surroundings_of_entered_rooms(alone, gm):
    picture = alone.adventure.pictures.get()
    picture.floor_plan.delete()
    assert gm.get("gm-map", picture).json()["windows"] == []
    alone.enter("1")

    sent = gm.get("gm-map", picture).json()

    [(_, _, width, _)], pins = sent["windows"], {pk for pk, *_ in sent["pins"]}
    assert width < picture.width / 3
    assert {alone.room("1").pk, alone.room("2").pk} <= pins
    assert alone.room("12").pk not in pins


def test_a_tables_rows_are_shown_only_as_they_are_rolled(alone, gm):
    rumours = alone.adventure.tables.get(wandering=False)

    assert "coffin" not in gm.reads("adventure", table=rumours.pk)
    assert "coffin" in toast(gm.do("roll-table", rumours))


def test_a_module_is_taken_in_with_no_title_shown(gm):
    gm.do("play-alone", alone="yes")
    assert "Playing alone" in gm.reads("adventure")
    url = review(gm, TWO_LEVELS.encode())
    seen = text(gm.client.get(url))
    keep(gm, url)
    for section in gm.campaign.adventures.get().sections.all():
        seen += gm.reads("adventure", section=section.pk)

    assert "Section 2" in seen
    assert [word for word in ("Hall", "Pit", "orc", "Level 2") if word in seen] == []


def test_no_dialog_that_holds_secrets_is_offered_until_they_are_asked_for(alone, gm):
    section, table = alone.room("1").section_id, alone.adventure.tables.get(wandering=False).pk
    for query, dialogs in (
        ({"adventure": alone.adventure.pk}, [gm.url("edit-adventure", alone.adventure)]),
        ({"section": section}, [gm.url("edit-section", section), gm.url("pick-map", section)]),
        ({"table": table}, [gm.url("edit-table", table)]),
    ):
        veiled, shown = gm.get("adventure", **query), gm.get("adventure", spoilers=1, **query)

        assert [url for url in dialogs if url in veiled.text] == []
        assert [url for url in dialogs if url in shown.text] == dialogs
