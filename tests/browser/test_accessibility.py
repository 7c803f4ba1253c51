import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.adventures.importing.test_review import inn_pdf
from tests.browser import crawl, steps
from tests.browser.steps import click

AXE = Axe()
RUN_AXE = """async ([within, options]) => (await axe.run(within ?? document, options))
    .violations.map(({id, nodes}) => ({id, html: nodes[0].html}))"""
# To preload a sheet with an @import, axe would add an inline style, which the CSP reports.
OPTIONS = {"resultTypes": ["violations"], "preload": False, "selectors": False}
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
STRUCTURE = OPTIONS | {"rules": {rule: {"enabled": False} for rule in COLOUR_RULES}}
COLOURS = OPTIONS | {"runOnly": COLOUR_RULES}
# Colours are most of axe's work, so it is shown one text for each way that text is drawn.
RUN_ON_NEW_LOOKS = """async ([within, options, lines]) => {
    // The admin's links fade from one scheme's colour to the other's.
    document.getAnimations().forEach((fade) => fade.cancel());
    const seen = new Set(lines.split("\\n"));
    const behind = (node) => {
        if (!node) return "";
        const {backgroundColor, backgroundImage, opacity} = getComputedStyle(node);
        const own = [backgroundColor, backgroundImage, opacity].join();
        return (own === "rgba(0, 0, 0, 0),none,1" ? "" : own) + behind(node.parentElement);
    };
    const hasText = (node) => node.matches("input, select, textarea")
        || [...node.childNodes].some((child) => child.nodeType === 3 && child.data.trim());
    const fresh = new Map();
    for (const node of document.querySelectorAll(`${within ?? "body"} *`)) {
        if (!hasText(node) || !node.checkVisibility() || node.matches(":disabled")) continue;
        const {color, font, textDecorationLine} = getComputedStyle(node);
        const inText = node.matches("a") && hasText(node.parentElement);
        const around = inText && getComputedStyle(node.parentElement).color;
        const look = [node.className, color, font, textDecorationLine, around, behind(node)].join();
        if (!seen.has(look) && !fresh.has(look)) fresh.set(look, node);
    }
    const found = fresh.size ? (await axe.run([...fresh.values()], options)).violations : [];
    return [[...fresh.keys()], found.map(({id, nodes}) => ({id, html: nodes[0].html}))];
}"""
DIALOG = "dialog[open]"
STATE = """(dialog) => {
    if (!window.axe) window.loadAxe?.();
    const dark = matchMedia("(prefers-color-scheme: dark)").matches;
    return [!!window.axe, !!document.querySelector(dialog), dark];
}"""
# A control named `remove` or `action` hides that member of its form from our scripts and htmx.
SHADOWS = """() => [...document.forms].flatMap(form => [...form.elements])
    .flatMap(control => [control.name, control.id])
    .filter(name => name in HTMLFormElement.prototype)
    .filter(name => !["name", "role", "scroll", "target", "title"].includes(name))"""


def faults(page, looks, within=None):
    """`looks` gathers the ways of drawing text that have been checked."""
    loaded, is_dialog, is_dark = page.evaluate(STATE, DIALOG)
    if not loaded:
        page.evaluate(AXE.axe_script)
        # Chromium compiles such a script once for all the pages to come.
        page.add_init_script(f"window.loadAxe = () => {{{AXE.axe_script}\n}}")
    if is_dialog:
        within = DIALOG
    violations = page.evaluate(RUN_AXE, [within, STRUCTURE])
    found = [f"{violation['id']} at {violation['html']}" for violation in violations]
    # A change of scheme draws the whole page again, so it starts with the one that it has.
    for scheme in ("dark", "light") if is_dark else ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        fresh, violations = page.evaluate(RUN_ON_NEW_LOOKS, [within, COLOURS, "\n".join(looks)])
        looks += fresh
        found += [f"{scheme}: {violation['id']} at {violation['html']}" for violation in violations]
    if within is None:
        size = page.viewport_size
        page.set_viewport_size({"width": 320, "height": 640})
        if steps.scrolls_sideways(page):
            found.append("scrolls sideways at 320")
        page.set_viewport_size(size)
    found += [f"a control is named {name}" for name in page.evaluate(SHADOWS)]
    return found


class Inspection:
    # What one test has checked, the next need not.
    looks = []

    def __init__(self):
        self.looked_at, self.faults = set(), []

    def look(self, page, name, within=None):
        self.looked_at.add(crawl.kind_of(name))
        found = faults(page, self.looks, within) + page.errors
        self.faults += [f"{name}: {fault}" for fault in found]
        page.errors.clear()

    def everywhere(self, page, seen):
        for path in crawl.everywhere(page, seen):
            self.look(page, path)


@pytest.fixture
def inspection():
    return Inspection()


def test_faint_text_is_found_in_either_scheme_and_a_nameless_button(laptop):
    laptop.set_content("""<main><p>Plain</p><p style="color: #eee">Faint</p><button></button>
        <p id="dim">Dim</p></main>
        <style>@media (prefers-color-scheme: dark) { #dim { background: #111 } }</style>""")
    looks = []

    first, again = "\n".join(faults(laptop, looks)), "\n".join(faults(laptop, looks))

    assert "button-name" in first
    assert "color-contrast at <p style" in first
    assert "color-contrast" not in again
    laptop.evaluate("document.querySelector('[style]').remove()")
    assert 'dark: color-contrast at <p id="dim"' in "\n".join(faults(laptop, []))


def test_the_gms_pages_in_a_fight_and_after_it(server, laptop, inspection):
    gm, seen = steps.sign_in(laptop, server.demo()[0]), set()
    board = gm.url
    inspection.everywhere(gm, seen)

    gm.goto(board)
    dialog = steps.open_dialog(gm, "End")
    dialog.get_by_label("Ghoul").check()
    expect(dialog).to_contain_text("75 each")
    steps.send(gm, "Finish")
    gm.get_by_label("Paste stat lines").fill("3 orcs: AC 6, HD 1; 1 ogre: HD 4+1, D 1-10")
    expect(gm.locator(".forecast .numbers")).to_be_visible(timeout=60_000)
    inspection.look(gm, "a lineup")
    inspection.everywhere(gm, seen)

    assert not inspection.faults, "\n".join(inspection.faults)
    assert {"/c/N/", "/c/N/danger/", "/c/N/items/N/read/", "/c/N/delete/"} <= inspection.looked_at


def test_a_players_pages_and_their_turn(server, laptop, new_phone, inspection):
    gm_link, player_link = server.demo()
    gm, phone = steps.sign_in(laptop, gm_link), steps.sign_in(new_phone(), player_link)
    steps.open_dialog(gm, "Roll saves").get_by_label("Ask the players").check()
    steps.send(gm, "Roll")
    expect(phone.locator("#turn")).to_be_visible()
    expect(phone.locator("#asked")).to_be_visible()

    inspection.everywhere(phone, set())

    assert not inspection.faults, "\n".join(inspection.faults)
    assert {"/c/N/characters/N/", "/c/N/loot/", "/c/N/ledger/"} <= inspection.looked_at


def test_the_adventures_pages_for_the_gm_and_a_phone(server, laptop, new_phone, inspection):
    gm_link, player_link = server.demo("--adventure", "--kit", "fantasy")
    gm, phone = steps.sign_in(laptop, gm_link), steps.sign_in(new_phone(), player_link)
    page, seen = gm.url, set()
    click(gm, "Show players")
    expect(phone.locator("#shown")).to_be_visible()
    inspection.look(phone, "a caster's sheet in the dungeon")
    # Ahead of the meeting, which bars the way home.
    for path in crawl.dialogs(gm, gm.locator("main"), seen):
        inspection.look(gm, path)
    gm.goto(f"{page}?table=2")
    click(gm, "Meet them")
    expect(gm.locator("#meeting")).to_be_visible()
    for query in ("?room=4", "?table=2", "?section=1", "?adventure=1", "?add"):
        gm.goto(page + query)
        inspection.look(gm, query)
        for path in crawl.dialogs(gm, gm.locator("main"), seen):
            inspection.look(gm, path)
    gm.get_by_label("Or paste its text").fill("1. HALL: An ogre sleeps.\n\n2. CELL: A door.")
    click(gm, "Read it")
    click(gm, "Answer now")
    expect(gm.locator("#question")).to_be_visible()
    inspection.look(gm, "the review")
    gm.goto(page + "?add")
    pdf = {"name": "inn.pdf", "mimeType": "application/pdf", "buffer": inn_pdf()}
    gm.locator("#module").set_input_files(pdf)
    for opened in ("#choices", "#cutting", "#as-lines"):
        gm.locator(f"{opened} summary").click()
    inspection.look(gm, "the review of a PDF")

    assert not inspection.faults, "\n".join(inspection.faults)
    assert {"/c/N/rooms/N/split/", "/c/N/sections/N/map/"} <= inspection.looked_at


def test_the_ways_in_and_the_owners_pages(server, laptop, new_phone, inspection):
    gm, phone = laptop, new_phone()
    response = gm.goto(server.set_up_link)
    assert "default-src 'self'" in response.headers["content-security-policy"]
    assert "unsafe" not in response.headers["content-security-policy"]
    inspection.look(gm, "set-up")
    steps.set_up(gm, server)
    inspection.look(gm, "an empty table")
    invitation = steps.invitation(gm)
    steps.make_character(gm, "Mara", hp=5)
    steps.join(new_phone(), invitation, "Ann", "Mara")

    phone.goto(invitation)
    inspection.look(phone, "the invitation")
    click(phone, "I'm back: Ann")
    inspection.look(phone, "waiting")
    for path in ("/signin/", "/nowhere/"):
        phone.goto(server.url + path)
        phone.errors = [line for line in phone.errors if "404" not in line]
        inspection.look(phone, path)
    paste = "/admin/encounters/monster/paste/"
    for path in ("/", "/gms/", "/campaigns/new/", "/campaigns/load/", "/account/password/", paste):
        gm.goto(server.url + path)
        inspection.look(gm, path)
    # The frame around this one is Django's.
    gm.goto(f"{server.url}/admin/encounters/monster/import/")
    inspection.look(gm, "import", within="#content")

    assert not inspection.faults, "\n".join(inspection.faults)
