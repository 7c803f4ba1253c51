"""What people do in a browser, for the tests to string together."""

import re

from playwright.sync_api import expect

# The stream can ask for a refresh at any time, so this is only ever true for a moment.
IDLE = "() => !lane.busy.size && !lane.queue.length && !lane.stale"


def click(scope, name):
    """A button or a link, by its whole name or the name before its key."""
    pattern = re.compile(rf"^{re.escape(name)}( [A-Z●]| Space)?$")
    button = scope.get_by_role("button", name=pattern)
    control = button.or_(scope.get_by_role("link", name=pattern)).first
    _afresh(control).click()


def tap(control):
    _afresh(control).tap()


def _afresh(control):
    # A script is quicker than a hand, and the page would take two clicks for a double tap.
    control.evaluate("() => { if (typeof lastTap === 'object') lastTap = {}; }")
    return control


def settle(page):
    while not page.evaluate(IDLE):
        page.wait_for_timeout(10)


def open_dialog(page, name, scope=None):
    click(scope or page, name)
    dialog = page.get_by_role("dialog")
    expect(dialog).to_be_visible()
    settle(page)
    return dialog


def send(page, name):
    click(page.get_by_role("dialog"), name)
    expect(page.get_by_role("dialog")).to_be_hidden()
    settle(page)


def go(page, section):
    pages = page.get_by_role("navigation", name="Campaign")
    expect(pages).to_be_visible()
    if pages.locator(".menu").get_by_text(section, exact=True).count():
        pages.get_by_text("More").click()
    click(pages, section)
    page.wait_for_load_state()
    settle(page)


def sign_in(page, link):
    page.goto(link)
    click(page, "Sign in")
    page.wait_for_url("**/c/**")
    return page


def set_up(page, server, campaign="The Sunken Keep"):
    page.goto(server.set_up_link)
    page.get_by_label("Username").fill("gm")
    page.get_by_label("Password", exact=True).fill("correct horse")
    page.get_by_label("Password again").fill("correct horse")
    click(page, "Create account")
    click(page, "New campaign")
    page.get_by_label("Name", exact=True).fill(campaign)
    click(page, "Create campaign")
    expect(page.get_by_text("No characters yet")).to_be_visible()


def make_character(page, name, hp, armour="leather", level=None):
    dialog = open_dialog(page, "New character")
    dialog.get_by_label("Name", exact=True).fill(name)
    dialog.get_by_label(armour).check()
    dialog.get_by_label("Hit points").fill(str(hp))
    if level:
        dialog.get_by_label("Level").fill(str(level))
    send(page, "Create character")


def join(phone, invitation, name, character):
    phone.goto(invitation)
    phone.get_by_label("Your name").fill(name)
    click(phone, "Join the table")
    click(phone, f"Play {character}")
    expect(phone.get_by_role("heading", name=character, level=1)).to_be_visible()
    return phone


def invitation(gm):
    return gm.locator("#invitation-link").inner_text()


def start_fight(gm, text, *, monsters_surprised=False):
    gm.get_by_label("Paste stat lines").fill(text)
    expect(gm.locator(".kind").first).to_be_visible()
    gm.get_by_label("Monsters surprised").set_checked(monsters_surprised)
    click(gm, "Start the fight")
    expect(gm.get_by_role("heading", name="Round 1")).to_be_visible()


def press(gm, *keys):
    for key in keys:
        gm.keyboard.press(key)
    settle(gm)


def headline(gm):
    return " ".join(gm.locator("#headline").inner_text().split())


def skip_to(gm, name):
    while not headline(gm).startswith(name):
        press(gm, "s")


def divert_first(page, url, handle):
    """Hands the first request for `url` to `handle`, and lets the later ones through."""
    handlers = [handle]
    page.route(url, lambda route: handlers.pop()(route) if handlers else route.continue_())
    # On a page that is open already, Chromium may let a request slip past a new route.
    page.reload()


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]
