"""What people do in a browser, for the tests to string together."""

import re
from urllib.parse import urlencode, urljoin

from bs4 import BeautifulSoup
from playwright.sync_api import Error, expect

from tests.visitor import form_values

# The stream can ask for a refresh at any time, so this is only ever true for a moment.
UNTIL_IDLE = """async () => {
    const end = Date.now() + 60000;
    while (typeof lane !== "object" || lane.busy.size || lane.queue.length || lane.stale) {
        if (Date.now() > end) throw new Error("The page never came to rest.");
        await new Promise((go) => setTimeout(go, 5));
    }
}"""
# A script is quicker than a hand, and the page would take two clicks for a double tap.
SEPARATE_TAPS = """addEventListener("click", ({ detail, pointerType }) => {
    if (typeof lastTap === "object" && (detail < 2 || pointerType !== "mouse")) lastTap = {};
}, true)"""


def click(scope, name):
    """A button or a link, by its whole name or the name before its key."""
    pattern = re.compile(rf"^{re.escape(name)}( [A-Z●]| Space)?$")
    button = scope.get_by_role("button", name=pattern)
    button.or_(scope.get_by_role("link", name=pattern)).first.click()


def tap(control):
    control.tap()


def settle(page):
    try:
        page.evaluate(UNTIL_IDLE)
    except Error as error:
        if "context was destroyed" not in error.message:
            raise
        settle(page)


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


def submit(page, url, holding="button", **typed):
    """Sends a form with the page's cookies, and returns where it leads.

    For getting ready, at a tenth of the cost. `test_first_evening.py` fills these forms by hand.
    """
    shown = BeautifulSoup(page.request.get(url).body(), "html.parser")
    form = shown.select_one(f"main form:has({holding})")
    answer = page.request.post(
        urljoin(url, form.get("action", "")),
        data=urlencode(form_values(form) | typed, doseq=True),
        headers={"Content-Type": "application/x-www-form-urlencoded"},
        max_redirects=0,
    )
    assert answer.status == 302, answer.text()
    return urljoin(url, answer.headers["location"])


def sign_in(page, link):
    page.goto(submit(page, link))
    return page


def sign_in_by_hand(page, link):
    page.goto(link)
    click(page, "Sign in")
    page.wait_for_url("**/c/**")
    return page


def set_up(page, server, campaign="The Sunken Keep"):
    password = "correct horse"
    submit(page, server.set_up_link, username="gm", password1=password, password2=password)
    page.goto(submit(page, f"{server.url}/campaigns/new/", name=campaign))


def make_character(gm, name, hp, **typed):
    """The GM is at the table."""
    submit(gm, f"{gm.url}characters/new/", name=name, hp=hp, **{"armour": "leather"} | typed)
    expect(gm.locator("#party")).to_contain_text(name)


def join(phone, invitation, name, character=None):
    there = submit(phone, invitation, name=name)
    if character:
        there = submit(phone, there, f"button:-soup-contains('Play {character}')")
    phone.goto(there)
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
