from playwright.sync_api import expect

from bench import printing
from tests.browser import steps
from tests.browser.steps import click


def test_a_pdf_is_dropped_in_mended_and_fought_in(server, laptop, tmp_path):
    gm = laptop
    (module := tmp_path / "barrow.pdf").write_bytes(printing.starter_pdf())
    (letter := tmp_path / "letter.txt").write_text(" \n")
    steps.set_up(gm, server)
    steps.make_character(gm, "Mara", hp=30)
    click(gm, "Drop in a module")
    gm.wait_for_url("**/adventure/")

    gm.locator("#module").set_input_files(letter)
    expect(gm.get_by_text("no text to read")).to_be_visible()
    gm.locator("#module").set_input_files(module)
    expect(gm.locator("#tally")).to_contain_text("12 rooms, 2 tables")
    click(gm, "Keep it")
    gm.get_by_role("link", name="Mead Cellar").click()
    assert gm.locator("#toast").text_content() == ""
    expect(gm.locator("#monsters")).to_contain_text("3 giant rats")
    expect(gm.locator("#centre")).not_to_contain_text("Module S1")

    gm.locator("#edit-room summary").click()
    text = steps.open_dialog(gm, "Text").get_by_label("Text", exact=True)
    text.fill(text.input_value().replace("3 giant rats", "2 giant rats").replace("3, 2, 2", "3, 2"))
    steps.send(gm, "Save")
    expect(gm.locator("#monsters")).to_contain_text("2 giant rats")

    gm.locator("#key .heading.label").first.click()
    steps.open_dialog(gm, "Pick a map")
    steps.send(gm, "Page 2")
    gm.get_by_text("Pin rooms").click()
    for across in (40, 120):
        gm.locator("#map image").click(position={"x": across, "y": 60})
    expect(gm.locator("#map .pin")).to_have_text(["1", "2"])

    steps.press(gm, "g", "5", "Enter")
    gm.keyboard.press("f")
    expect(gm.locator("#monsters .name")).to_have_count(2)
    expect(gm.get_by_role("heading", name="Round 1")).to_be_visible()
    assert [line for line in gm.errors if "422" not in line] == []
