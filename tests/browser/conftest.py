import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect
from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service

from bench.chromium import launched
from tests.browser import steps
from tests.server import Server

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
# Nobody looks at these pages, so they are painted coarsely. Their layout is the same.
COARSE = {"device_scale_factor": 0.1}
FLAGS = "--disable-gpu", "--in-process-gpu"
expect.set_options(timeout=30_000)


# Not for the session: Playwright's event loop stops Django's own tests from using the database.
@pytest.fixture(scope="package")
def browser(chromium):
    with launched(*FLAGS) as running:
        yield running


@pytest.fixture
def server(chromium, tmp_path):
    """The real server, with no account yet. Its dice are seeded, or as `server.rolls` says."""
    running = Server(tmp_path / "data", scripted=True).start()
    yield running
    # Before stopping, which may cut off a request that an open page has just made.
    output = running.output
    running.kill()
    assert "Traceback" not in output, output


@pytest.fixture
def device(browser):
    """Opens a page in a browser of its own. `page.errors` collects its console errors."""
    contexts = []

    def open_page(**options):
        contexts.append(browser.new_context(**COARSE | options))
        contexts[-1].add_init_script(steps.SEPARATE_TAPS)
        page = contexts[-1].new_page()
        page.errors = []
        page.on("console", lambda line: line.type == "error" and page.errors.append(line.text))
        page.on("pageerror", lambda error: page.errors.append(str(error)))
        page.on("dialog", lambda question: question.accept())
        return page

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def laptop(device):
    return device(**LAPTOP)


@pytest.fixture
def new_phone(device):
    return lambda: device(**PHONE)


@pytest.fixture
def webkit(monkeypatch):
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    driver = shutil.which("WebKitWebDriver")
    if not (browser and driver and shutil.which("Xvfb")):
        pytest.skip("This needs Debian's webkit2gtk-driver and xvfb.")
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            monkeypatch.setenv("DISPLAY", f":{screen.stdout.readline().strip()}")
            monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(browser)
            options.add_argument("--automation")
            with webdriver.WebKitGTK(options=options, service=Service(driver)) as running:
                yield running
        finally:
            screen.terminate()
