from playwright.sync_api import expect

from bench import printing
from tests.adventures.importing.test_review import inn_pdf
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
    expect(gm.locator("#tally")).to_contain_text("16 rooms, 3 tables")
    click(gm, "Keep it")
    gm.wait_for_url("**/adventure/?adventure=*")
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
        gm.locator("#map image").click(position={"x": across, "y": 160}, force=True)
    expect(gm.locator("#map .pin")).to_have_text(["1", "2"])

    steps.press(gm, "g", "5", "Enter")
    gm.keyboard.press("f")
    expect(gm.locator("#monsters .name")).to_have_count(2)
    expect(gm.get_by_role("heading", name="Round 1")).to_be_visible()
    assert [line for line in gm.errors if "422" not in line] == []


def test_a_pdf_goes_through_a_taught_key_and_two_doubts_to_a_fight(server, laptop, tmp_path):
    gm = laptop
    (module := tmp_path / "inn.pdf").write_bytes(inn_pdf())
    steps.set_up(gm, server)
    steps.go(gm, "Adventure")
    gm.locator("#module").set_input_files(module)
    expect(gm.locator("#tally")).to_contain_text("7 rooms")
    expect(gm.locator("#paper img")).to_have_js_property("naturalHeight", 2400)

    gm.locator("#frames .line").nth(4).click()
    expect(gm.locator("#read-rooms")).to_contain_text("beyond the grate")
    steps.press(gm, "z")
    expect(gm.locator("#tally")).to_contain_text("7 rooms")
    steps.settle(gm)
    gm.locator("#frames .line").nth(4).click()
    expect(gm.locator("#tally")).to_contain_text("8 rooms")
    expect(gm.locator("#question")).to_contain_text("No room 7")
    steps.press(gm, "a")
    expect(gm.locator("#question")).to_be_hidden()
    paper = gm.locator("#paper").bounding_box()
    gm.mouse.move(paper["x"] + 450, paper["y"] + 100)
    gm.mouse.down()
    gm.mouse.move(paper["x"] + 700, paper["y"] + 300, steps=3)
    gm.mouse.up()
    expect(gm.locator("#tally")).to_contain_text("1 map")
    click(gm, "Keep it")
    gm.wait_for_url("**/adventure/?adventure=*")

    gm.get_by_role("link", name="Kennel").click()
    expect(gm.locator(".doubt mark")).to_contain_text("10 gp")
    steps.press(gm, "a")
    expect(gm.locator("#treasure")).to_contain_text("10 gp")
    steps.press(gm, "z")
    expect(gm.locator(".doubt mark")).to_contain_text("10 gp")
    steps.press(gm, "y")
    expect(gm.locator(".doubt")).to_have_count(0)
    steps.press(gm, "o")
    expect(gm.locator(".as-printed img")).not_to_have_js_property("naturalHeight", 0)
    steps.press(gm, "Escape", "ArrowLeft")
    expect(gm.get_by_role("heading", name="2. Hall")).to_be_visible()
    gm.locator(".prose [name=fight]").click()
    steps.send(gm, "Roll up a party of four")
    steps.press(gm, "f")
    expect(gm.get_by_role("heading", name="Round 1")).to_be_visible()
    expect(gm.locator("#monsters .name")).to_have_count(2)
    assert [line for line in gm.errors if "422" not in line] == []


def test_the_list_of_rooms_turns_with_the_page(server, laptop):
    gm = laptop
    steps.set_up(gm, server)
    rooms = [f"{key}. Cell. It is bare and cold.\n\n" for key in range(1, 81)]
    text = "".join([*rooms[:40], "\f", *rooms[40:]])
    gm.goto(steps.submit(gm, f"{gm.url}adventure/?add", "#paste", paste=text))

    steps.press(gm, "ArrowRight")

    expect(gm.locator("#read-rooms a").nth(44)).to_be_in_viewport()


def test_a_reviews_keys_are_its_own_and_back_gets_past_it(server, laptop, tmp_path):
    gm = laptop
    (module := tmp_path / "inn.pdf").write_bytes(inn_pdf())
    steps.set_up(gm, server)
    steps.make_character(gm, "Mara", hp=30)
    table = gm.url
    gm.goto(f"{table}adventure/?add")
    gm.locator("#module").set_input_files(module)
    gm.locator("#cutting summary").click()
    gm.get_by_label("Bottom").press("Enter")
    expect(gm.locator("#tally")).to_contain_text("1 map")
    gm.locator("#tally").click()
    steps.press(gm, "z", "z")
    expect(gm.locator("#tally")).not_to_contain_text("1 map")
    assert "Mara" in gm.request.get(table).text().partition('id="party"')[2]

    click(gm, "Keep it")
    gm.wait_for_url("**/adventure/?adventure=*")
    for _ in range(5):
        steps.settle(gm)
        if not gm.url.endswith("?add"):
            gm.go_back()
    expect(gm.get_by_role("heading", name="Drop in a module")).to_be_visible()
