"""Every byte that phones and displays are sent as a dungeon is explored, in two engines."""

import json
import re
import socket
import threading
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

from tests import dungeons
from tests.browser import steps
from tests.known_map import pieces
from tests.searchers.storage.outside import value

FLOORS = "#players-map .floor"


@pytest.fixture
def wire(server):
    """A second address for the server, which keeps the answers of each connection."""
    target = urlsplit(server.url)

    class Relay(BaseRequestHandler):
        def handle(self):
            with socket.create_connection((target.hostname, target.port)) as onward:
                threading.Thread(target=self.ask, args=[onward], daemon=True).start()
                relay.answers.append(kept := bytearray())
                with suppress(OSError):
                    while data := onward.recv(65536):
                        kept += data
                        self.request.sendall(data)

        def ask(self, onward):
            with suppress(OSError):
                while data := self.request.recv(65536):
                    # Compressed answers could not be searched.
                    onward.sendall(data.replace(b"Accept-Encoding:", b"X-Was-Encoding:"))
                onward.shutdown(socket.SHUT_RDWR)

    with ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.daemon_threads, relay.answers = True, []
        relay.url = f"http://127.0.0.1:{relay.server_address[1]}"
        threading.Thread(target=relay.serve_forever, args=[0.05], daemon=True).start()
        yield relay
        relay.shutdown()


def taken_from(wire):
    """All that was sent since it was last asked."""
    sent = b"\n".join(wire.answers).decode(errors="replace")
    for kept in wire.answers:
        kept.clear()
    assert not re.search(r"(?i)content-encoding|content-type: image/(?!svg|png)", sent)
    return sent


def pieces_in(sent):
    """The kind of each shape and door, and its size in pixels."""
    found = set()
    for answer in re.finditer(r'\{"keep":', sent):
        for kind, _, _, *moves in pieces(json.JSONDecoder().raw_decode(sent, answer.start())[0]):
            reached = [
                [sum(way[:n]) for n in range(len(way) + 1)] for way in (moves[::2], moves[1::2])
            ]
            found.add((kind, *(max(way) - min(way) for way in reached)))
    return found


def add(gm, name, data, first, *, page_as_map=False):
    gm.goto(re.sub(r"(/c/\d+/).*", r"\1adventure/?add", gm.url))
    gm.set_input_files("#module", {"name": name, "mimeType": "text/plain", "buffer": data})
    if page_as_map:
        gm.locator("#take-map").dispatch_event("click")
        gm.locator("[name=drop_map]").wait_for(state="attached")
    steps.click(gm, "Keep it")
    gm.wait_for_url("**/?adventure=*")
    gm.get_by_role("link", name=first).first.click()
    gm.locator("#map .pin").first.wait_for()
    gm.locator("#map-switch").click()
    steps.send(gm, "Turn it on")


def enter(gm, key):
    gm.get_by_role("link", name=re.compile(f"^{key}")).first.click()
    expect(gm.locator("#centre h1")).to_contain_text(key)
    steps.press(gm, "e")
    expect(gm.locator("#map .pin.here")).to_contain_text(key)


# Selenium's WebKitGTK driver calls a part of Selenium that is deprecated.
@pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")
def test_nothing_unseen_is_sent_to_a_phone_or_the_display(
    server, wire, laptop, device, new_phone, webkit
):
    gm_link, player_link = server.demo("--adventure")
    server.rolls(then=6)
    gm = steps.sign_in(laptop, gm_link)
    add(gm, "cellars.json", dungeons.watabou().replace("3 goblins", "Echoes").encode(), "Q1")
    enter(gm, "Q1")
    token = value(server, "SELECT display FROM campaigns_campaign")
    phone = steps.sign_in_by_hand(new_phone(), player_link.replace(server.url, wire.url))
    display = device()
    display.goto(f"{wire.url}/display/{token}/")
    webkit.get(display.url)
    webkit.switch_to.new_window("window")
    webkit.get(display.url)
    for cookie in phone.context.cookies():
        webkit.add_cookie({"name": cookie["name"], "value": cookie["value"]})
    webkit.get(phone.url)

    def all_show(floors):
        for page in (phone, display):
            expect(page.locator(FLOORS)).to_have_count(floors)
        for window in webkit.window_handles:
            webkit.switch_to.window(window)
            WebDriverWait(webkit, 30, 0.05).until(
                lambda page: len(page.find_elements(By.CSS_SELECTOR, FLOORS)) == floors
            )
        return taken_from(wire)

    sent = all_show(1)
    assert pieces_in(sent) == {("room", 200, 120), ("open", 0, 40), ("door", 0, 40)}
    assert not re.search(r"\bQ[234]\b|kettle|marzipan|quince|brass horn", sent)
    enter(gm, "Q2")
    sent = all_show(3)
    floors = {piece for piece in pieces_in(sent) if piece[0] not in ("open", "door")}
    assert floors - {("room", 200, 120)} == {("corridor", 80, 40), ("room", 282, 282)}
    assert not re.search(r"\bQ[34]\b|marzipan|quince", sent)
    enter(gm, "Q1")
    enter(gm, "Q3")
    sent = all_show(4)
    assert {("secret", 40, 0), ("room", 160, 240)} <= pieces_in(sent)
    assert ("room", 240, 80) not in pieces_in(sent)
    assert not re.search(r"\bQ4\b|quince", sent)

    add(gm, "abbey.pdf", dungeons.printed_module(), "Z1", page_as_map=True)
    enter(gm, "Z1")
    sent = all_show(1)
    assert not re.search(r"(?i)\bZ2\b|refectory", sent)
    enter(gm, "Z2")
    later = all_show(2)
    widths = sorted(width for _, width, _ in pieces_in(later) | pieces_in(sent))
    assert [width for width in widths if width > 40] == pytest.approx([273, 364], abs=18)
    assert not re.search(r"(?i)\bZ3\b|ossuary|skulls", sent + later)
    assert gm.errors + phone.errors + display.errors == []
