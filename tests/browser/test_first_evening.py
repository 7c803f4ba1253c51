from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import click, headline, press

NAMES = ("Humphrey", "Mara", "Xylarthen", "Pell")


def test_a_new_gm_goes_from_an_empty_folder_to_a_level_up(server, laptop, new_phone):
    gm, phone = laptop, new_phone()
    gm.goto(server.set_up_link)
    gm.get_by_label("Username").fill("gm")
    gm.get_by_label("Password", exact=True).fill("correct horse")
    gm.get_by_label("Password again").fill("correct horse")
    click(gm, "Create account")
    click(gm, "New campaign")
    gm.get_by_label("Name", exact=True).fill("The Sunken Keep")
    click(gm, "Create campaign")
    expect(gm.get_by_text("No characters yet")).to_be_visible()
    dialog = steps.open_dialog(gm, "New character")
    dialog.get_by_label("Name", exact=True).fill(NAMES[0])
    dialog.get_by_label("leather").check()
    dialog.get_by_label("Hit points").fill("90")
    steps.send(gm, "Create character")
    for name in NAMES[1:]:
        steps.make_character(gm, name, hp=90)
    phone.goto(steps.invitation(gm))
    phone.get_by_label("Your name").fill("Ann")
    click(phone, "Join the table")
    click(phone, "Play Pell")
    expect(phone.get_by_role("heading", name="Pell", level=1)).to_be_visible()
    phone.close()

    gm.get_by_label("Search the roster").fill("6 goblins")
    gm.keyboard.press("Enter")
    expect(gm.get_by_label("Count")).to_have_value("6")
    click(gm, "Start the fight")
    expect(gm.get_by_text("6 of 6 standing")).to_be_visible()
    gm.evaluate("window.samePage = true")

    if headline(gm).startswith("Goblin"):
        press(gm, "m")
    press(gm, "3")
    assert headline(gm).endswith("attacks Goblin 3")
    before = gm.locator("#sides").inner_text()
    press(gm, "d", "2", "0", "Tab", "8", "Enter")
    expect(gm.locator("#log")).to_contain_text("kills Goblin 3 with 8 damage and earns a cleave")
    press(gm, "z")
    assert gm.locator("#sides").inner_text() == before
    expect(gm.locator("#log")).not_to_contain_text("kills")

    server.rolls(then=20)
    while headline(gm) != "The party wins":
        press(gm, "Space")
    press(gm, "e")
    expect(gm.get_by_role("dialog")).to_contain_text("600 XP: 150 each")
    gm.keyboard.press("Enter")
    expect(gm.get_by_role("heading", name="The party won")).to_be_visible()
    click(gm, "Short rest")
    expect(gm.locator("#latest").get_by_text("90/90 hp")).to_have_count(4)
    assert gm.evaluate("window.samePage")

    steps.go(gm, "Ledger")
    expect(gm.locator("#award-1")).to_contain_text("Defeated Goblin ×6")
    dialog = steps.open_dialog(gm, "Award XP")
    dialog.get_by_label("XP", exact=True).fill("2,000")
    dialog.get_by_label("Each gets this much").check()
    expect(dialog).to_contain_text("+2,000 XP each to Humphrey, Mara")
    steps.send(gm, "Award")
    dialog = steps.open_dialog(gm, "Level up Mara")
    click(dialog, "Roll hit dice")
    expect(dialog).to_contain_text("Mara reaches level 2")
    expect(dialog).to_contain_text("90 old maximum")
    steps.send(gm, "Onward")
    expect(gm.get_by_text("Mara · level 2")).to_be_visible()

    gm.set_viewport_size({"width": 390, "height": 844})
    steps.go(gm, "Table")
    click(gm, "Mara")
    expect(gm.locator("#pack")).to_contain_text("20 slots + 2 for level − 13 for AC")
    expect(gm.locator("#xp")).to_contain_text("2,150 XP")
    assert not steps.scrolls_sideways(gm)
    assert gm.errors == []
