"""Real pages, in the system's Chromium."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

from bench.client import SESSION_COOKIE
from bench.server import HOST
from bench.table import Seat

LAPTOP = ViewportSize(width=1366, height=768)
PHONE = ViewportSize(width=390, height=844)


def executable() -> str | None:
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def launched(*flags: str) -> Iterator[Browser]:
    path = executable()
    if path is None:
        raise SystemExit("This needs Chromium: put it on PATH, or set CHROMIUM.")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=path, args=flags) as browser,
    ):
        yield browser


def device(browser: Browser, port: int, seat: Seat, screen: ViewportSize) -> Page:
    """Signed in, with an empty cache and nothing opened yet."""
    origin = f"http://{HOST}:{port}"
    context = browser.new_context(base_url=origin, viewport=screen, is_mobile=screen == PHONE)
    context.add_cookies([{"name": SESSION_COOKIE, "value": seat.session, "url": origin}])
    return context.new_page()


def visit(page: Page, path: str) -> None:
    """Until the page is listening to its stream."""
    with page.expect_response("**/stream/*"):
        page.goto(path)
