"""An iPhone's engine, as far as Debian's WebKitGTK shares it."""

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

from tests.searchers.storage.outside import value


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
