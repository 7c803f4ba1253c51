from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import click


def test_quick_z_and_y_work_on_a_page_with_no_other_keys(server, laptop, new_phone):
    gm_link, player_link = server.demo()
    gm, phone = steps.sign_in(laptop, gm_link), steps.sign_in(new_phone(), player_link)
    steps.open_dialog(gm, "End")
    click(gm, "Finish")
    expect(gm.locator("#latest")).to_be_visible()
    steps.go(gm, "Table")
    click(gm, "A turn")
    click(gm, "Short rest")
    steps.go(gm, "Journal")

    steps.press(gm, "z", "z", "y", "z")

    expect(gm.locator("#undo-step")).to_contain_text("Ending the fight")
    expect(gm.locator("#redo-step")).to_contain_text("A turn", ignore_case=True)
    gm.keyboard.press("z")
    expect(gm.locator("#attack")).to_be_visible()
    expect(phone.locator("#turn, #waiting").first).to_be_visible()
