from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import click
from tests.browser.test_expedition import enter, set_chance


def test_the_routed_join_a_later_fight_from_which_the_party_flees(server, laptop):
    gm = laptop
    steps.set_up(gm, server)
    steps.make_character(gm, "Mara", hp=300)
    click(gm, "Use the starter dungeon")
    set_chance(gm, 0)
    enter(gm, "1")
    gm.keyboard.press("f")
    gm.wait_for_url("**/fight/**")
    expect(gm.locator("#play-round")).to_be_visible()
    while gm.locator("#play-round").count():
        click(gm, "Morale")
        steps.settle(gm)
    dialog = steps.open_dialog(gm, "End the fight")
    expect(dialog.get_by_label("Routed: Goblin ×2")).to_have_value("at large")
    click(gm, "Finish")
    expect(gm.locator("#at-large")).to_contain_text("Goblin ×2")

    enter(gm, "5")
    gm.keyboard.press("f")
    gm.wait_for_url("**/fight/**")
    expect(gm.get_by_role("button", name="They join in")).to_be_visible()
    click(gm, "They join in")
    expect(gm.locator("#monsters")).to_contain_text("5 of 5")
    expect(gm.get_by_role("button", name="They join in")).to_have_count(0)
    steps.press(gm, "z")
    expect(gm.get_by_role("button", name="They join in")).to_be_visible()

    dialog = steps.open_dialog(gm, "End E")
    dialog.get_by_text("fled", exact=True).click()
    expect(dialog).to_contain_text("Faster than Mara (MV 9)")
    expect(dialog.locator("[name=flees_to] :checked")).to_have_text("1. The Broken Door")
    click(gm, "Finish")
    expect(gm.locator("article.active h1")).to_have_text("1. The Broken Door")
    assert not gm.errors
