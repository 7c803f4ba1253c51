from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import click, skip_to

UNDEAD = "3 skeletons: AC 7, HD 1, hp 1, #AT 1, D 1-2, ML 12, undead"


def switch_kit(gm, name):
    steps.go(gm, "Kit")
    steps.open_dialog(gm, "Switch kit").get_by_label(name).check()
    steps.send(gm, "Switch")


def make(phone, class_name):
    dialog = steps.open_dialog(phone, "New character")
    dialog.get_by_label("Name", exact=True).fill(class_name.title())
    with phone.expect_response("**/gear/"):
        dialog.get_by_role("radio", name=class_name).check()
    steps.settle(phone)
    dialog.get_by_label("Hit points").fill("4")
    click(dialog, "Create character")
    expect(phone.get_by_role("heading", name=class_name.title(), level=1)).to_be_visible()


def test_a_cleric_a_wizard_and_an_elf_fight_undead_sleep_and_level(server, laptop, new_phone):
    gm, phones = laptop, {}
    steps.set_up(gm, server)
    invitation = steps.invitation(gm)
    switch_kit(gm, "Fantasy")
    for class_name in ("cleric", "wizard", "elf"):
        phone = phones[class_name] = new_phone()
        phone.goto(invitation)
        phone.get_by_label("Your name").fill(f"The {class_name}'s player")
        click(phone, "Join the table")
        make(phone, class_name)
    cleric, wizard, elf = phones.values()
    steps.tap(wizard.get_by_role("link", name="Learn a spell"))
    wizard.get_by_role("radio", name="Magic Missile").check()
    steps.send(wizard, "Learn")

    steps.go(gm, "Table")
    steps.start_fight(
        gm, f"{UNDEAD}\nZombie: AC 9, HD 4, hp 90, ML 12, undead", monsters_surprised=True
    )
    skip_to(gm, "Wizard")
    steps.open_dialog(wizard, "Magic Missile", wizard.locator("#turn"))
    steps.send(wizard, "Cast")
    expect(wizard.locator("#calling")).to_contain_text("1 of 2")
    steps.press(gm, "z")
    expect(wizard.locator("#calling")).to_contain_text("2 of 2")
    steps.press(gm, "y")
    skip_to(gm, "Cleric")
    steps.tap(cleric.get_by_role("button", name="Turn undead"))
    expect(gm.locator("#log")).to_contain_text("Cleric turns")
    skip_to(gm, "Elf")
    steps.tap(elf.locator("#turn .primary"))
    expect(gm.locator("#log")).to_contain_text("Elf")
    steps.open_dialog(gm, "End")
    click(gm, "Finish")
    expect(gm.locator("#latest")).to_be_visible()

    steps.go(gm, "Table")
    click(gm, "A night")
    expect(wizard.locator("#calling")).to_contain_text("2 of 2")
    dialog = steps.open_dialog(gm, "Award XP")
    dialog.locator("[name=amount]").fill("4500")
    dialog.locator("[name=mode][value=each]").check()
    steps.send(gm, "Award")
    for class_name, phone in phones.items():
        click(steps.open_dialog(phone, "Level up"), "Roll hit dice")
        expect(phone.locator(".masthead")).to_contain_text(f"{class_name.title()} 2")
    expect(wizard.locator("#calling")).to_contain_text("3 of 3")
    assert gm.errors == []


def test_the_ww2_kit_is_edited_moved_by_file_and_fought_with(server, laptop, tmp_path):
    gm = laptop
    steps.set_up(gm, server)
    switch_kit(gm, "1944")
    gm.locator("#weapons td a").first.click()
    gm.get_by_label("Damage").fill("3d4")
    expect(gm.locator("#kit-preview")).to_contain_text("No sheet in the party changes")
    steps.send(gm, "Save")
    with gm.expect_download() as download:
        click(gm, "Download")
    download.value.save_as(tmp_path / "kit.toml")

    gm.goto(f"{server.url}/campaigns/new/")
    gm.get_by_label("Name", exact=True).fill("Normandy")
    click(gm, "Create campaign")
    steps.go(gm, "Kit")
    steps.open_dialog(gm, "Load a file").get_by_label("Kit file").set_input_files(
        tmp_path / "kit.toml"
    )
    click(gm, "Read it")
    steps.send(gm, "Use this kit")
    expect(gm.locator("#weapons")).to_contain_text("3d4")

    steps.go(gm, "Table")
    dialog = steps.open_dialog(gm, "New character")
    dialog.get_by_label("Name", exact=True).fill("Sarge")
    dialog.locator("[name=kind1]").select_option(index=0)
    steps.send(gm, "Create character")
    steps.start_fight(gm, "Sentry: AC 9, HD 1, hp 90", monsters_surprised=True)
    expect(gm.locator("#blow")).to_contain_text("3d4")
    steps.press(gm, "d", "2", "0", "Tab", "1", "2", "Enter")
    expect(gm.locator("#monsters")).to_contain_text("78/90")
    assert gm.errors == []
