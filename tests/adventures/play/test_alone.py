"""Someone who plays alone is a player as to rooms not yet entered, and as to the notes."""

import pytest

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
    told = toast(gm.do("move-monsters", alone.room("1"), which=0, to=alone.room("4").pk))

    assert options[:3] == ["2. Hall of Skeps", "Room 3", "Room 4"]
    assert "Goblin Camp" not in told + gm.get("adventure").text


def test_the_map_shows_only_the_surroundings_of_entered_rooms(alone, gm):
    section = alone.room("1").section_id

    def chart(**query):
        page = soup(gm.get("adventure", section=section, **query)).select_one("#map")
        pins = [pin.text for pin in page.select(".pin text")]
        shares = [int(part["width"]) / int(part.image["width"]) for part in page.select("svg svg")]
        return shares, pins

    assert chart() == ([], [])
    alone.enter("1")
    [share], pins = chart()

    assert share < 1 / 3
    assert {"1", "2"} <= set(pins)
    assert "12" not in pins
    assert chart(spoilers=1)[0] == [1]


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
