import re

import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import click, headline, press


@pytest.fixture
def table(server, laptop, new_phone):
    steps.set_up(laptop, server)
    steps.make_character(laptop, "Humphrey", hp=60)
    steps.make_character(laptop, "Mara", hp=60)
    link = steps.invitation(laptop)
    ann = steps.join(new_phone(), link, "Ann", "Humphrey")
    return laptop, ann, steps.join(new_phone(), link, "Ben", "Mara")


def test_a_gm_and_two_players_fight_to_the_end_from_their_own_pages(server, table):
    gm, ann, ben = table
    expect(gm.get_by_text("At the table: Ann, Ben")).to_be_visible()
    steps.start_fight(gm, "3 orcs: AC 9, HD 1, hp 9, #AT 1, D 1-2, ML 12")

    phones = {"Humphrey": ann, "Mara": ben}
    acted = set()
    server.rolls(then=20)
    while headline(gm) != "The party wins":
        revision = gm.locator("[name=revision]").input_value()
        if phone := phones.get(headline(gm).split()[0]):
            expect(phone.locator("[name=revision]")).to_have_value(revision)
            for vital in ("#vitals .huge", "#vitals .numbers", "#vitals .tiles"):
                expect(phone.locator(vital)).to_be_in_viewport(ratio=1)
            steps.tap(phone.get_by_role("radio").last)
            steps.tap(phone.get_by_role("button", name="Attack · sword"))
            acted.add(phone)
        else:
            press(gm, "m")
        expect(gm.locator("[name=revision]")).not_to_have_value(revision)
    assert acted == {ann, ben}

    hp = re.search(r"(\d+)/60", gm.locator("#party li").first.inner_text())[1]
    expect(ann.locator("#vitals .huge")).to_have_text(hp)
    steps.open_dialog(gm, "End the fight")
    steps.send(gm, "Finish")
    for phone in (ann, ben):
        expect(phone.locator("#xp")).to_contain_text("150 XP")
    assert gm.errors + ann.errors + ben.errors == []


def test_no_response_to_a_player_or_the_display_holds_a_secret(table, device):
    gm, ann, _ = table
    steps.go(gm, "Players")
    display = device()
    bodies = []
    for page in (ann, display):
        page.on("requestfinished", lambda request: bodies.append(request.response()))
    display.goto(gm.locator("#display-link").inner_text())
    steps.go(gm, "Notes")
    steps.open_dialog(gm, "Edit GM's notes").get_by_label("Notes").fill("The butler did it")
    steps.send(gm, "Save")

    steps.go(gm, "Fight")
    gm.get_by_label("Paste stat lines").fill(
        "Ogre: AC 37, HD 4, hp 7919, #AT 1, D 1-2\nLurker: AC 30, HD 4, hp 6007, #AT 1, D 1-2"
    )
    gm.get_by_role("group", name="Monster 2").get_by_label("Hidden").check()
    click(gm, "Start the fight")
    dialog = steps.open_dialog(gm, "More for Ogre")
    dialog.get_by_label("Note").fill("secretly a prince")
    steps.send(gm, "Save the note")
    steps.open_dialog(gm, "More for Ogre").get_by_label("Hit points").fill("2")
    steps.send(gm, "Damage")

    seen = []
    for _ in range(8):
        press(gm, "s" if headline(gm).startswith("Lurker") else "Space")
        for page in (ann, display):
            revision = gm.locator("#main").get_attribute("data-revision")
            expect(page.locator("#main")).to_have_attribute("data-revision", revision)
        seen += [body.text() for body in bodies if "text/html" in body.headers["content-type"]]
        bodies.clear()
    campaign = gm.url.removesuffix("fight/")
    for path in ("party/", "log/", "notes/", "ledger/", "loot/", "fights/", "fights/1/"):
        seen.append(ann.request.get(campaign + path).text())

    assert any("Ogre" in body and "hurt" in body for body in seen)
    words = re.sub(
        r'name="(csrfmiddlewaretoken|key)" value="[^"]*"|(href|src|data-stream)="[^"]*"',
        "",
        "".join(seen),
    )
    for secret in ("Lurker", "7919", "7917", "6007", "prince", "butler", "needed"):
        assert secret not in words
    assert not re.search(r"\b37\b", words)


def test_live_changes_spare_what_is_being_typed_and_reach_a_phone_that_was_away(table, server):
    gm, ann, ben = table
    ann.get_by_label("Dice").fill("2d6")
    gm.get_by_label("Paste stat lines").fill("half a tho")
    gm.get_by_label("Humphrey", exact=True).uncheck()
    steps.open_dialog(ben, "+ Add").get_by_label("What is there?").fill("lantern")
    click(gm, "A turn")
    expect(ann.get_by_text("A turn passes")).to_be_visible()
    steps.send(ben, "Add")
    expect(gm.locator("#party")).to_contain_text("1/8 slots")
    expect(ann.get_by_label("Dice")).to_have_value("2d6")
    expect(gm.get_by_label("Paste stat lines")).to_have_value("half a tho")
    expect(gm.get_by_label("Humphrey", exact=True)).not_to_be_checked()

    ann.context.set_offline(True)
    expect(ann.get_by_text("Offline")).to_be_visible()
    click(gm, "A night")
    ann.context.set_offline(False)
    expect(ann.get_by_text("sleeps until morning")).to_be_visible()
    expect(ann.get_by_text("Offline")).to_be_hidden()

    server.stop()
    expect(ben.get_by_text("Offline")).to_be_visible()
    server.start()
    click(gm, "A week")
    expect(ben.get_by_text("rests for a week")).to_be_visible()
    expect(ben.get_by_text("Offline")).to_be_hidden()


def test_a_player_comes_back_on_a_new_address_and_is_removed_at_once(table, new_phone):
    gm, _, ben = table
    again = new_phone()
    again.goto(steps.invitation(gm))
    click(again, "I'm back: Ann")
    expect(gm.get_by_text(again.locator(".huge").inner_text(), exact=True)).to_be_visible()
    click(gm, "Let Ann in")
    expect(again.get_by_role("heading", name="Humphrey")).to_be_visible()

    steps.go(gm, "Players")
    click(gm.get_by_role("listitem").filter(has_text="Ben"), "Remove")
    expect(ben.get_by_text("You search, and find nothing")).to_be_visible()


def test_a_watching_phone_follows_attacks_without_asking_for_its_sheet(server, laptop, new_phone):
    steps.set_up(laptop, server)
    steps.make_character(laptop, "Mara", hp=300)
    steps.make_character(laptop, "Odo", hp=300)
    phone = steps.join(new_phone(), steps.invitation(laptop), "Ann", "Mara")
    steps.start_fight(laptop, "20 rats: AC 7, HD 1, hp 90, #AT 1, D 1-2")
    expect(phone.locator("#fight")).to_be_visible()
    asked = []
    phone.on("request", lambda request: asked.append(request.url))

    for _ in range(12):
        steps.press(laptop, "Space")
        revision = laptop.locator("#main").get_attribute("data-revision")
        expect(phone.locator("#main")).to_have_attribute("data-revision", revision)
    followed = phone.locator("#main").inner_text()

    assert len(asked) < 12
    phone.reload()
    assert phone.locator("#main").inner_text() == followed
