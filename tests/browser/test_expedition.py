from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import click


def set_chance(gm, within):
    gm.locator("#key").get_by_role("link", name="Wandering monsters").first.click()
    steps.settle(gm)
    dialog = steps.open_dialog(gm, "Edit")
    dialog.get_by_label("Rows").fill("1-6. 1 giant rat")
    dialog.get_by_label("Its own chance").fill(str(within))
    steps.send(gm, "Save")


def enter(gm, key):
    steps.press(gm, "g", *key, "Enter", "e")
    expect(gm.get_by_text("the party is here")).to_be_visible()


def fight(gm):
    gm.keyboard.press("f")
    gm.wait_for_url("**/fight/**")
    expect(gm.get_by_role("heading", name="Round 1")).to_be_visible()
    while gm.locator("#play-round").count():
        steps.press(gm, "r")
    steps.open_dialog(gm, "End the fight")
    click(gm, "Finish")
    gm.wait_for_url("**/adventure/")
    expect(gm.locator("#key li").first).to_be_visible()


def add(phone, things):
    steps.open_dialog(phone, "+ Add").get_by_label("What is there?").fill(things)
    steps.send(phone, "Add")


def test_the_starter_dungeon_from_the_door_to_town_and_the_recap(server, laptop, new_phone):
    gm = laptop
    steps.set_up(gm, server)
    for name in ("Mara", "Odo"):
        steps.make_character(gm, name, hp=300)
    ann = steps.join(new_phone(), steps.invitation(gm), "Ann", "Mara")
    ben = steps.join(new_phone(), steps.invitation(gm), "Ben", "Odo")
    add(ann, "2 torches")
    click(gm, "Use the starter dungeon")
    set_chance(gm, 0)
    gm.evaluate("window.samePage = true")

    enter(gm, "1")
    click(gm, "Show players")
    expect(ben.locator("#shown")).to_contain_text("smells like a church")
    expect(ben.locator("#table-log").get_by_text("smells like a church")).to_be_hidden()
    click(ann, "Light a torch")
    expect(gm.locator("#time")).to_contain_text("6 turns left · 1 spare")
    fight(gm)
    expect(gm.get_by_role("heading", name="1. The Broken Door")).to_be_visible()
    expect(gm.get_by_text("The party won")).to_be_visible()

    steps.press(gm, *["Space"] * 5)
    expect(gm.get_by_role("heading", name="Turn 7")).to_be_visible()
    expect(ben.get_by_text("torch burns out")).to_be_visible()
    steps.press(gm, "z", "z")
    expect(ann.locator("#expedition")).to_contain_text("2 turns")

    set_chance(gm, 6)
    steps.press(gm, *["Space"] * 9)
    expect(gm.locator("#meeting")).to_contain_text("Wandering: giant rat")
    expect(gm.get_by_role("heading", name="Turn 6")).to_be_visible()
    expect(gm.locator("#meeting")).to_contain_text("to win")
    fight(gm)
    set_chance(gm, 0)

    enter(gm, "3")
    dialog = steps.open_dialog(gm, "1d6 damage")
    dialog.get_by_label("Odo").check()
    steps.send(gm, "Roll damage")
    expect(ben.locator("#table-log")).to_contain_text("Odo")

    enter(gm, "12")
    steps.press(gm, "l")
    expect(ann.get_by_text("Loot on the floor: 2")).to_be_visible()
    enter(gm, "11")
    expect(ann.get_by_text("Loot on the floor")).to_be_hidden()
    expect(gm.locator("#key")).to_contain_text("has treasure")
    enter(gm, "12")
    click(ann, "Loot on the floor: 2")
    for thing in ("Sword", "gold circlet"):
        click(ann, f"Take {thing}")
        steps.settle(ann)
    steps.go(ann, "Sheet")
    steps.tap(ann.locator("#pack").get_by_role("link", name="Sword unidentified"))
    steps.tap(ann.get_by_role("dialog").get_by_role("button", name="Wield").first)
    expect(ann.locator("#about")).to_contain_text("Sword 1d8+1")

    steps.open_dialog(gm, "Back to town")
    gm.get_by_label("To", exact=True).select_option("town")
    gm.get_by_label("Hours").fill("1")
    click(gm, "Set out")
    click(gm, "Settle up")
    expect(gm.locator("#toast")).to_contain_text("The party is back in town")
    click(ann, "The shop is open: buy and sell")
    steps.tap(ann.get_by_role("button", name="Buy Rope"))
    steps.settle(ann)
    steps.go(ann, "Sheet")
    expect(ann.locator("#pack")).to_contain_text("Rope")
    expect(gm.get_by_role("button", name="Leave town")).to_be_visible()
    assert gm.evaluate("window.samePage")

    steps.go(gm, "Journal")
    steps.open_dialog(gm, "End the evening")
    steps.click(gm.get_by_role("dialog"), "End the evening")
    expect(gm.get_by_role("dialog")).to_contain_text("Unclaimed")
    expect(ben.locator("#recap")).to_contain_text("the fourth room")
    expect(ben.locator("#recap")).to_contain_text("gold circlet")
    assert gm.errors + ann.errors + ben.errors == []


def test_the_demo_opens_in_it_and_fits_a_laptop_a_tablet_and_a_phone(server, laptop):
    gm = steps.sign_in(laptop, server.demo("--adventure")[0])
    expect(gm.get_by_role("heading", name="1. The Broken Door")).to_be_visible()
    assert gm.evaluate("document.documentElement.scrollHeight") == 768

    for width, height in ((1366, 768), (820, 1180), (390, 844)):
        gm.set_viewport_size({"width": width, "height": height})
        expect(gm.get_by_role("button", name="A turn")).to_be_in_viewport()
        assert not steps.scrolls_sideways(gm)


def test_keys_pressed_after_f_reach_the_board_and_back_returns_to_the_room(server, laptop):
    gm = steps.sign_in(laptop, server.demo("--adventure")[0])
    room = gm.get_by_role("heading", name="1. The Broken Door")
    expect(room).to_be_visible()
    steps.settle(gm)
    title = gm.title()

    steps.press(gm, "f", "s")

    expect(gm.locator("#log").get_by_text("makes no attack")).to_have_count(1)
    expect(gm).to_have_title("Fight · Searchers")
    gm.go_back()
    expect(room).to_be_visible()
    expect(gm).to_have_title(title)
    steps.press(gm, "f")
    expect(gm.locator("#fight-odds")).to_contain_text("to win")
    assert gm.errors == []


def test_enter_goes_to_the_room_of_that_name_before_one_that_mentions_it(server, laptop):
    gm = steps.sign_in(laptop, server.demo("--adventure")[0])
    expect(gm.get_by_role("heading", name="1. The Broken Door")).to_be_visible()
    steps.settle(gm)
    steps.press(gm, "g", *"queen")
    expect(gm.locator("#key li", has_text="Mead Cellar")).to_have_count(0)
    expect(gm.locator("#key li").first).to_contain_text("The Queen in Honey")
    assert gm.locator("#key li").count() > 1

    steps.press(gm, "Enter")

    expect(gm.locator("#centre h1")).to_contain_text("Queen")
