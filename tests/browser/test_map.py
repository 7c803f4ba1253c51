from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.test_accessibility import faults


def test_the_map_is_explored_revealed_and_drawn_by_mouse_and_by_keys(server, laptop, new_phone):
    gm_link, player_link = server.demo("--adventure")
    server.rolls(then=6)
    gm, phone = steps.sign_in(laptop, gm_link), steps.sign_in(new_phone(), player_link)
    floors, says = phone.locator("#players-map .floor"), gm.locator("#map-says")
    expect(floors).to_have_count(1)

    for key in "24":
        gm.get_by_role("img", name=f"Room {key}").click()
        expect(gm.locator("#centre h1")).to_contain_text(f"{key}. ")
        steps.press(gm, "e")
    expect(floors).to_have_count(5)
    expect(gm.locator("#map .pin.here")).to_contain_text("4")
    box = gm.locator("#gm-chart").bounding_box()
    assert box["width"] * box["height"] >= 150_000

    asked = []
    phone.on("request", lambda request: asked.append(request.url))
    steps.press(gm, "ArrowRight", "v")
    expect(floors).to_have_count(6)
    expect(says).to_contain_text("known to")
    assert ["/map/" in url for url in asked] == [True]
    steps.press(gm, "z")
    expect(floors).to_have_count(5)

    # With the whole map in view, its middle is in room 6.
    steps.press(gm, "m", "0", "ArrowUp", "Enter")
    expect(gm.locator("#centre h1")).to_contain_text("6. ")
    assert gm.locator("#gm-chart").bounding_box()["width"] == 1366
    parts = gm.locator("#map .part:not(.way)")
    gm.locator("#map-drawing summary").press("Enter")
    gm.get_by_label("Drag a").select_option("corridor")
    gm.locator("#gm-chart").focus()
    steps.press(gm, *["ArrowDown"] * 3, *["ArrowRight"] * 2, "Enter")
    steps.press(gm, "ArrowRight", "ArrowRight", "ArrowDown", "Enter")
    expect(parts).to_have_count(25)
    looks = []
    assert faults(gm, looks) + faults(phone, looks) == []

    gm.get_by_label("Drag a").select_option("room")
    pin = gm.get_by_role("img", name="Room 4").bounding_box()
    before = phone.locator("#players-map .room").last.get_attribute("d")
    gm.mouse.move(pin["x"] - 30, pin["y"] - 30)
    gm.mouse.down()
    gm.mouse.move(pin["x"] + 90, pin["y"] + 70, steps=4)
    gm.mouse.up()
    expect(phone.locator("#players-map .room").last).not_to_have_attribute("d", before)
    expect(parts).to_have_count(25)

    expect(steps.open_dialog(gm, "Players' map on").locator(".room")).to_have_count(12)
    assert faults(gm, looks) == []
    steps.send(gm, "Turn it off")
    expect(phone.locator("#players-map")).to_have_count(0)
    gm.keyboard.press("Escape")
    expect(gm.locator("#gm-chart")).to_have_js_property("clientWidth", box["width"])
    assert gm.errors + phone.errors == []
