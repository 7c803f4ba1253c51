from playwright.sync_api import expect

from tests.browser import steps

SECTIONS = {
    "Table": "the table",
    "Loot": "The pile",
    "Ledger": "XP ledger",
    "Journal": "This evening",
    "Encounters": "Encounters",
    "Roster": "Roster",
    "Players": "Players",
    "Notes": "Notes",
    "Log": "Table log",
    "Kit": "Kit",
}


def test_the_gm_walks_the_whole_campaign_with_one_load_and_one_stream(server, laptop):
    gm = steps.sign_in(laptop, server.demo("--adventure")[0])
    expect(gm.locator("#gm-chart .pin").first).to_be_visible()
    opened = []
    gm.on("request", lambda sent: opened.append(sent.resource_type))
    heading = gm.get_by_role("heading", level=1).first

    for section, words in SECTIONS.items():
        steps.go(gm, section)
        expect(heading).to_contain_text(words)
        expect(heading).to_be_focused()
    expect(gm).to_have_title("Kit · Searchers")
    with gm.expect_download():
        steps.click(gm, "Download")

    gm.mouse.wheel(0, 300)
    gm.wait_for_function("() => scrollY === 300")
    steps.press(gm, "g")
    gm.keyboard.type("broken door\n")
    gm.locator("#hits a").first.click()
    expect(gm.locator("#gm-chart .pin").first).to_be_visible()
    expect(gm.locator("#key [aria-current]")).to_contain_text("The Broken Door")
    gm.go_back()
    expect(gm.get_by_label("Words to find")).to_have_value("broken door")
    gm.evaluate("history.go(-2)")
    expect(gm).to_have_title("Kit · Searchers")
    assert gm.evaluate("scrollY") == 300
    gm.go_forward()
    expect(heading).to_have_text("Find")

    steps.go(gm, "Table")
    gm.get_by_label("Paste stat lines").fill("3 Orcs (AC 6, HD 1, D 1d8)")
    expect(gm.locator(".kind")).to_have_count(1)
    gm.locator("#party .who a").first.click()
    expect(gm.locator("#vitals")).to_be_visible()
    gm.go_back()
    expect(gm.locator(".kind")).to_have_count(1)
    steps.click(gm, "Start the fight")
    expect(gm).to_have_title("Fight · Searchers")
    steps.press(gm, "s")
    expect(gm.locator("#log").get_by_text("makes no attack")).to_have_count(1)

    assert not {"document", "eventsource"} & set(opened)
    assert gm.errors == []


def test_a_link_that_gets_no_answer_leaves_the_page_and_its_address(server, laptop):
    gm = steps.sign_in(laptop, server.demo("--adventure")[0])
    steps.divert_first(gm, "**/ledger/", lambda route: route.abort())
    address = gm.url

    steps.go(gm, "Ledger")

    expect(gm.get_by_text("No answer from the server")).to_be_visible()
    assert gm.url == address
    steps.go(gm, "Ledger")
    expect(gm).to_have_title("Ledger · Searchers")
