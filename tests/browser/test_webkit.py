"""An iPhone's engine, as far as Debian's WebKitGTK shares it."""

import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service

from tests.searchers.storage.outside import value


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


# Selenium's WebKitGTK driver calls a part of Selenium that is deprecated.
@pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")
def test_a_phones_turn(server, webkit):
    wait = WebDriverWait(webkit, 30)
    webkit.get(server.demo()[1])
    before = value(server, "SELECT head FROM encounters_fight")
    webkit.find_element(By.CSS_SELECTOR, "button.primary").click()
    attack = wait.until(lambda page: page.find_element(By.CSS_SELECTOR, "#turn .primary"))
    wait.until(lambda page: page.execute_script("return typeof lane === 'object'"))
    webkit.execute_script("window.neverReloaded = true")

    attack.click()

    wait.until(lambda page: page.find_element(By.ID, "waiting"))
    assert value(server, "SELECT head FROM encounters_fight") == before + 1
    assert webkit.execute_script("return window.neverReloaded")
