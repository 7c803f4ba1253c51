from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import click
from tests.browser.test_expedition import enter


def test_from_the_village_to_the_road_and_home_again(server, laptop):
    gm = laptop
    steps.set_up(gm, server)
    steps.make_character(gm, "Mara", hp=8)
    click(gm, "Use the starter dungeon")
    expect(gm.locator("#key li").first).to_be_visible()
    steps.settle(gm)
    enter(gm, "13")
    expect(gm.get_by_role("heading", name="In town")).to_be_visible()
    fight = gm.locator(".prose [name=fight]").first
    expect(fight).to_be_hidden()
    gm.locator(".prose [popovertarget]").first.click()
    expect(fight).to_be_visible()
    gm.keyboard.press("Escape")
    click(gm, "Roll a rumour")
    click(gm, "Tell the players")
    expect(gm.get_by_text("heard", exact=True)).to_be_visible()

    dialog = steps.open_dialog(gm, "Travel")
    dialog.get_by_label("To", exact=True).select_option(label="The Drove Road: 3 hours")
    steps.send(gm, "Set out")
    expect(gm.get_by_role("heading", name="16. The Halfway Stone")).to_be_visible()

    server.rolls(then=6)
    dialog = steps.open_dialog(gm, "Travel")
    dialog.get_by_label("To", exact=True).select_option(label="Combe Ashby Village: 3 hours")
    dialog.get_by_role("button", name="Set out").click()
    expect(dialog.get_by_role("button", name="Settle up")).to_be_visible()
    steps.send(gm, "Settle up")
    expect(gm.get_by_role("heading", name="13. The Green")).to_be_visible()
