from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import click


def drop_treasure(gm, kind, name="", count="", *, spell=None):
    dialog = steps.open_dialog(gm, "Add found treasure")
    dialog.get_by_text("One thing in detail").click()
    dialog.get_by_label(kind).check()
    if spell:
        dialog.get_by_label("Spell", exact=True).select_option(label=spell)
    dialog.get_by_label("Name", exact=True).fill(name)
    dialog.get_by_label("How many").fill(count)
    steps.send(gm, "Put in the pile")


def take(phone, name):
    click(phone, f"Take {name}")
    steps.settle(phone)


def read(phone, name, *targets):
    steps.tap(phone.locator("#pack").get_by_role("link", name=name))
    dialog = phone.get_by_role("dialog")
    click(dialog, "Read it")
    for target in targets:
        dialog.get_by_label(target).check()
    steps.send(phone, "Read")


def test_an_evening_of_sneaking_traps_magic_loot_and_rest(server, laptop, new_phone):
    gm = laptop
    steps.set_up(gm, server)
    steps.make_character(gm, "Mara", hp=30, armour="plate")
    phone = steps.join(new_phone(), steps.invitation(gm), "Ann", "Mara")

    dialog = steps.open_dialog(gm, "Stunt or save")
    dialog.get_by_label("stunt", exact=True).check()
    dialog.get_by_label("Ask the players").check()
    steps.send(gm, "Roll")
    phone.locator("#asked").get_by_label("Own die").fill("17")
    click(phone, "Roll · 16+ · 25% chance")
    expect(gm.locator("#table-log")).to_contain_text("Mara makes the stunt")

    dialog = steps.open_dialog(gm, "Danger")
    dialog.get_by_label("Mara").check()
    dialog.get_by_label("What it is").fill("a dart trap")
    dialog.get_by_label("Own damage dice").fill("6")
    steps.send(gm, "Roll damage")
    expect(phone.locator("#vitals .huge")).to_have_text("24")

    drop_treasure(gm, "Scroll", spell="Charm (level 1)")
    drop_treasure(gm, "Scroll", spell="Magic Missile (level 1)")
    drop_treasure(gm, "Spell book", spell="Light (level 1)")
    click(phone, "Loot on the floor: 3")
    for name in ("Scroll of Charm", "Scroll of Magic Missile", "Book of Light"):
        take(phone, name)
    steps.go(phone, "Sheet")
    read(phone, "Book of Light")
    expect(phone.locator("#pack")).to_contain_text("used today")
    expect(gm.locator("#party")).to_contain_text("lit · today")

    steps.start_fight(gm, "Rat: AC 9, HD 1, hp 1, #AT 1, D 1-2", monsters_surprised=True)
    read(phone, "Scroll of Magic Missile", "Rat")
    expect(gm.locator("#headline")).to_have_text("The party wins")
    expect(phone.locator("#pack")).not_to_contain_text("Magic Missile")
    steps.press(gm, "z")
    expect(phone.locator("#pack")).to_contain_text("Magic Missile")
    steps.press(gm, "y")
    steps.open_dialog(gm, "End the fight")
    steps.send(gm, "Finish")

    steps.go(gm, "Table")
    steps.make_character(gm, "Pell", hp=5)
    drop_treasure(gm, "Gear or treasure", "silver cup", "3")
    steps.go(phone, "Loot")
    for _ in range(3):
        take(phone, "silver cup")
    expect(phone.locator("#toast")).to_contain_text("Mara has no room: all 4 slots are used")
    steps.go(phone, "Sheet")
    steps.open_dialog(phone, "silver cup × 2")
    steps.send(phone, "Pell")
    expect(phone.locator("#pack")).to_contain_text("3 of 4 slots")
    expect(gm.locator("#party li", has_text="Pell")).to_contain_text("1/8 slots")

    click(gm, "A week")
    expect(phone.get_by_text("Book of Light is ready again")).to_be_visible()
    expect(phone.locator("#pack")).not_to_contain_text("used today")
    expect(phone.locator("#vitals .huge")).to_have_text("30")
    assert gm.errors == []
