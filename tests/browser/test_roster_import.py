from playwright.sync_api import expect

MAKE_EDITOR = """
from django.contrib.auth.models import Group
from campaigns.models import User
editor = User.objects.create_user("editor", password="a long password", is_staff=True)
editor.groups.add(Group.objects.get(name="Roster editors"))
"""
ROSTER = """Monsters of the marsh
Name;Armour Class;Hit Dice;#AT;Dmg
Marsh Hag;4;5+1;2 claws/1 bite;1-4/1-4/1-8
Orc;4;1;1 weapon;1d8
Will-o'-wisp;Varies;2;1;1d6
"""


def test_an_editor_imports_a_roster_and_pastes_one_more(server, laptop, tmp_path):
    server.command("shell", "--command", MAKE_EDITOR)
    (file := tmp_path / "marsh.csv").write_text(ROSTER)
    laptop.goto(f"{server.url}/admin/encounters/monster/")
    laptop.get_by_label("Username").fill("editor")
    laptop.get_by_label("Password").fill("a long password")
    laptop.keyboard.press("Enter")

    laptop.get_by_role("link", name="Import").click()
    laptop.get_by_label("File:").set_input_files(file)
    expect(laptop.get_by_text("1 new, 0 changed, 0 unchanged, 1 bad")).to_be_visible()
    laptop.get_by_label("Add only the new ones").uncheck()
    expect(laptop.get_by_text("1 new, 1 changed, 0 unchanged, 1 bad")).to_be_visible()
    expect(laptop.get_by_role("row", name="Will-o'-wisp")).to_contain_text("AC “Varies”")
    laptop.get_by_label("Skip the bad rows").check()
    laptop.get_by_role("button", name="Import").click()

    expect(laptop.get_by_text("Imported: 1 new, 1 changed")).to_be_visible()
    expect(laptop.get_by_role("row", name="Marsh Hag")).to_contain_text("2 claws (1d4), bite (1d8)")

    laptop.get_by_role("link", name="Paste monsters").click()
    laptop.get_by_label("Paste stat lines").fill("Bog Imp (AC 7, D 1-4)")
    expect(laptop.get_by_text("No HD is given")).to_be_visible()
    laptop.locator("[name$=-hd]").fill("2+1")
    laptop.get_by_role("button", name="Add to the roster").click()

    expect(laptop.get_by_role("row", name="Bog Imp")).to_contain_text("2+1")
    assert laptop.errors == []
