"""Double taps, Enter, quick keys and lost answers."""

import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import click
from tests.searchers.storage.outside import value

STEPS = "SELECT head FROM encounters_fight"


@pytest.fixture
def links(server):
    return server.demo()


@pytest.fixture
def gm(links, laptop):
    return steps.sign_in(laptop, links[0])


@pytest.fixture
def phone(links, new_phone):
    return steps.sign_in(new_phone(), links[1])


def test_a_phone_finds_out_that_an_attack_with_a_lost_answer_counted(server, phone):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    before = value(server, STEPS)
    steps.divert_first(phone, "**/turn/**", lose_the_answer)
    phone.get_by_text("Own dice, or skip").tap()
    phone.get_by_label("Own d20").fill("2")

    phone.keyboard.press("Enter")

    expect(phone.locator("#toast")).to_have_text("That counted.")
    expect(phone.get_by_text("try again")).to_be_hidden()
    assert value(server, STEPS) == before + 1


def test_a_double_tap_rolls_once_and_six_clicks_pass_an_hour(server, gm, phone):
    steps.open_dialog(gm, "End")
    click(gm, "Finish")
    expect(gm.locator("#latest")).to_be_visible()
    steps.go(gm, "Table")
    expect(phone.locator("#turn")).to_be_hidden()
    lines = value(server, "SELECT count(*) FROM campaigns_logentry")

    phone.get_by_role("button", name="Save").dblclick(delay=60)
    gm.get_by_role("button", name="A turn").click(click_count=6, delay=20)

    expect(gm.locator("#time")).to_contain_text("09:00")
    assert value(server, "SELECT count(*) FROM campaigns_logentry") == lines + 7


def test_dice_typed_while_an_answer_is_on_its_way_are_kept(gm):
    held = []
    steps.divert_first(gm, "**/turn/", held.append)

    for key in ("d", "2", "Enter"):
        gm.keyboard.press(key)
    while not held:
        gm.wait_for_timeout(10)
    gm.keyboard.type("d1")
    held[0].continue_()
    steps.settle(gm)
    gm.keyboard.type("7")

    expect(gm.locator("#d20")).to_have_value("17")


def test_a_key_pressed_as_the_page_opens_does_not_load_it_again(server, gm):
    before = value(server, STEPS)
    # A busy browser serves keys ahead of the timers that were set while it was loading.
    gm.add_init_script("""
        const later = setTimeout;
        setTimeout = (task, ms) => later(task, document.readyState === "complete" ? ms : 60000);
    """)
    gm.reload()
    gm.evaluate("window.samePage = true")

    gm.keyboard.press("s")

    expect(gm.locator("#log li").first).to_contain_text("makes no attack")
    assert gm.evaluate("window.samePage")
    assert value(server, STEPS) == before + 1


def test_dice_typed_for_a_player_go_when_the_phone_acts(gm, phone):
    gm.keyboard.type("d20")

    phone.locator("#turn .primary").tap()

    expect(gm.locator("#d20")).to_have_value("")


def test_space_on_a_focused_undo_undoes(server, gm):
    before = value(server, STEPS)
    gm.locator("#undo").focus()

    steps.press(gm, "Space")

    assert value(server, STEPS) == before - 1


def test_escape_keeps_typed_notes(gm):
    steps.go(gm, "Notes")
    steps.open_dialog(gm, "Edit Shared notes").get_by_role("textbox").fill("  Buy rope.")

    gm.keyboard.press("Escape")

    expect(steps.open_dialog(gm, "Edit Shared notes").get_by_role("textbox")).to_have_value(
        "  Buy rope."
    )


def test_a_phone_that_has_scrolled_still_shows_that_it_is_its_turn(phone):
    phone.locator("#about").scroll_into_view_if_needed()

    expect(phone.locator("#alert")).to_be_in_viewport()
    assert phone.title().startswith("● Your turn")
