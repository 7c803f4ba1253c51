import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import click, headline, press

STATUES = "20 statues: AC 2, HD 9, hp 500, #AT 1, D 1, ML 12"


@pytest.fixture
def gm(server, laptop):
    steps.set_up(laptop, server)
    for number in range(1, 7):
        click(laptop, "Random character")
        expect(laptop.locator(".members > li[id]")).to_have_count(number)
    steps.start_fight(laptop, STATUES, monsters_surprised=True)
    return laptop


def test_a_big_fight_keeps_its_controls_in_view_and_quick_keys_all_count(gm):
    for control in ("#attack", "#undo", "#foot", "#order [aria-current]"):
        expect(gm.locator(control)).to_be_in_viewport(ratio=1)

    press(gm, *["s"] * 5)
    expect(gm.locator("#log").get_by_text("makes no attack")).to_have_count(5)
    press(gm, "z", "z", "y")
    expect(gm.locator("#log").get_by_text("makes no attack")).to_have_count(4)
    expect(gm.locator("#turn-problem")).to_be_hidden()

    gm.locator("#monsters li", has_text="Statue 17").get_by_role("radio").check()
    steps.settle(gm)
    assert headline(gm).endswith("Statue 17")
    expect(gm.locator(".needs")).to_contain_text("18+ on d20 · 15%")
    gm.get_by_label("Modifier").fill("+2")
    expect(gm.locator(".needs")).to_contain_text("16+ on d20 · 25%")
    press(gm, "Escape", "w", "t", "Space")
    expect(gm.locator("#log li").first).to_contain_text("Statue 18")
    expect(gm.locator("#log li").first).to_contain_text("with +2")
    expect(gm.get_by_label("Modifier")).to_have_value("")
    assert gm.errors == []


def test_nothing_fails_in_silence(gm, server):
    gm.get_by_label("Own d20").fill("21")
    press(gm, "Enter")
    expect(gm.locator("#turn-problem")).to_contain_text("from 1 to 20")
    expect(gm.get_by_label("Own d20")).to_have_value("21")
    gm.get_by_label("Own d20").fill("")

    dialog = steps.open_dialog(gm, "More for Statue 1")
    dialog.get_by_label("Hit points").fill("abc")
    click(dialog, "Damage")
    expect(dialog).to_contain_text("“abc” is not a whole number")
    dialog.get_by_label("Hit points").fill("7")
    steps.send(gm, "Damage")
    expect(gm.locator("#monsters")).to_contain_text("493/500")

    server.kill()
    press(gm, "s")
    expect(gm.locator("#turn-problem")).to_contain_text("No answer from the server")
    server.start()
    press(gm, "z")
    expect(gm.locator("#monsters")).not_to_contain_text("493/500")
    expect(gm.locator("#turn-problem")).to_be_hidden()
