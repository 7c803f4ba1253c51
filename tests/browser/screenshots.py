"""Renews the manual's pictures from the demo campaign: `make screenshots`."""

import tempfile
from pathlib import Path

from playwright.sync_api import expect

from bench.chromium import launched
from tests.browser import steps
from tests.browser.conftest import LAPTOP, PHONE
from tests.server import ColdServer

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"
# Chromium maps it to the server, so the invitation shows nobody's real address.
HOST = "laptop.local:8000"
ADDRESS = f"http://{HOST}"
ROOM = """12. KENNEL. Three wolves (AC 7, HD 2+2, hp 12, 10, 9, #AT 1, D 1-6) are kept by
an ogre (AC 5, HD 4+1, hp 19, #AT 1, D 1-10)."""


def photograph(page, name, **options):
    steps.settle(page)
    page.mouse.move(0, 0)
    page.screenshot(path=PICTURES / f"{name}.png", animations="disabled", **options)


def main():
    with (
        tempfile.TemporaryDirectory() as scratch,
        ColdServer(Path(scratch) / "data", SEARCHERS_URL=ADDRESS).start() as server,
        launched(
            "--no-proxy-server", f"--host-resolver-rules=MAP {HOST} 127.0.0.1:{server.port}"
        ) as browser,
    ):
        gm_link, player_link = (link.replace(server.url, ADDRESS) for link in server.demo())
        gm = steps.sign_in_by_hand(browser.new_page(**LAPTOP), gm_link)
        expect(gm.locator("#fight-odds")).to_contain_text("to win")
        photograph(gm, "board")
        phone = browser.new_page(**PHONE, device_scale_factor=2)
        photograph(steps.sign_in_by_hand(phone, player_link), "sheet")

        # With the GM's own dice, so that the party is sure to win.
        while gm.locator("#attack").count():
            ours = "Ghoul" not in steps.headline(gm).partition(" attacks ")[0]
            steps.press(gm, "d", *("20" if ours else "1"), "Enter")
        steps.press(gm, "e")
        expect(gm.get_by_role("dialog")).to_be_visible()
        steps.press(gm, "Enter")
        expect(gm.get_by_role("dialog")).to_be_hidden()
        steps.go(gm, "Table")
        gm.get_by_label("Paste stat lines").fill(ROOM)
        expect(gm.get_by_text("to win")).to_be_visible()
        photograph(gm, "table", full_page=True)

        gm_link = server.demo("--adventure")[0].replace(server.url, ADDRESS)
        gm = steps.sign_in_by_hand(browser.new_page(**LAPTOP), gm_link)
        steps.press(gm, "g", "4", "Enter", "e")
        steps.settle(gm)
        if gm.locator("#meeting").count():
            steps.press(gm, "p")
        expect(gm.locator("#key [data-pending]")).to_have_count(0)
        expect(gm.get_by_text("to win").first).to_be_visible()
        photograph(gm, "adventure")
