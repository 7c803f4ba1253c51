from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import click
from tests.forecasting import FEW_FIGHTS

ROOM = """12. GUARD ROOM. A fire smokes in the corner. Four goblins (AC 6, HD 1-1, hp 3, 4, 5, 2,
#AT 1, D 1-6) dice on a barrel, watched by an ogre (HD 4+1, hp 19, #AT 1, D 1-10). The door to
the north is barred."""


def test_a_pasted_room_is_corrected_forecast_and_fought(server, laptop):
    gm = laptop
    steps.set_up(gm, server)
    steps.make_character(gm, "Humphrey", hp=20, level=3)
    steps.go(gm, "Encounters")
    dialog = steps.open_dialog(gm, "New encounter")
    dialog.get_by_label("Name", exact=True).fill("Guard room")
    dialog.get_by_label("Paste stat lines").fill(ROOM)

    goblins, ogre = (dialog.get_by_role("group", name=f"Monster {n}") for n in (1, 2))
    expect(goblins.get_by_label("Count")).to_have_value("4")
    expect(goblins.get_by_label("AC asc.")).to_have_value("14")
    expect(goblins.get_by_label("hp", exact=True)).to_have_value("3, 4, 5, 2")
    expect(goblins.locator(".doubt")).to_have_count(0)
    expect(ogre.locator(".doubt")).to_contain_text("AC")
    ogre.get_by_label("AC desc.").fill("5")
    click(dialog, "Save")

    expect(gm.get_by_role("heading", name="Guard room")).to_be_visible()
    expect(gm.locator("#encounter-odds")).to_contain_text(f"From {FEW_FIGHTS} fights; give or")
    expect(gm.get_by_role("img", name="Share of fights")).to_be_visible()
    click(gm, "Start the fight")
    expect(gm.locator("#monsters li", has_text="Ogre")).to_contain_text("AC 15 · HD 4+1 19/19")
    expect(gm.locator("#monsters li", has_text="Goblin 3")).to_contain_text("5/5")
    expect(gm.locator("#fight-odds")).to_contain_text("to win")
    assert gm.errors == []
