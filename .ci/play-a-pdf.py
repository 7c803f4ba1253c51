"""Takes a PDF from its upload to a blow in one of its rooms, over HTTP.

Run it with an install's own Python, and give it the GM's sign-in link from `demo --adventure`.
"""

import re
import runpy
import secrets
import sys
from html import unescape
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

ROOMS = [
    "1. Porch. Rain drips through the roof of this old porch.",
    "2. Scullery. 3 pot goblins (AC 6, HD 1, D 1-6) scrub a cauldron.",
    "3. Pantry. Shelves of mouldy bread line the walls.",
]
browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())


def module() -> bytes:
    printing = runpy.run_path(str(Path(__file__).parents[1] / "bench/printing.py"))
    lines = [printing["placed"](54, 700 - 30 * at, room) for at, room in enumerate(ROOMS)]
    return bytes(printing["pdf"]([lines]))


class Page:
    def __init__(self, request: str | Request) -> None:
        with browser.open(request, timeout=120) as answer:
            self.url, self.body = answer.url, answer.read()
        self.html = self.body.decode(errors="replace")

    def find(self, pattern: str) -> str:
        found = re.search(pattern, self.html, re.DOTALL)
        if not found:
            sys.exit(f"{self.url} has nothing like {pattern}")
        return found[found.lastindex or 0]

    def follow(self, pattern: str) -> "Page":
        return Page(urljoin(self.url, unescape(self.find(pattern))))

    def send(self, holding: str, file: bytes = b"", **typed: str) -> "Page":
        """Posts the first form that has those words, with its hidden fields."""
        form = self.find(rf"<form\b(?:(?!</form>).)*?{holding}.*?</form>")
        hidden = dict(re.findall(r'type="hidden" name="(\w+)"[^>]*? value="([^"]*)"', form))
        parts = [(f'"{name}"', unescape(text).encode()) for name, text in (hidden | typed).items()]
        parts += [('"file"; filename="inn.pdf"', file)] if file else []
        edge = secrets.token_hex()
        head = f"--{edge}\r\nContent-Disposition: form-data; name={{}}\r\n\r\n"
        body = b"".join(head.format(name).encode() + value + b"\r\n" for name, value in parts)
        action = re.search(r' action="([^"]*)"', form)
        url = urljoin(self.url, action[1] if action else "")
        headers = {"Content-Type": f"multipart/form-data; boundary={edge}", "Referer": self.url}
        return Page(Request(url, body + f"--{edge}--\r\n".encode(), headers))


page = Page(sys.argv[1]).send("<button")
review = Page(urljoin(page.url, "?add")).send('id="add-module"', module())
review.find(r"\b3 rooms")
if not review.follow(r'<img src="([^"]*page=1)"').body.startswith(b"\xff\xd8"):
    sys.exit("The PDF's page was not drawn.")
kept = review.send('id="review"', title="The Inn")
room = kept.follow(r'<a [^>]*href="([^"]*)"(?:(?!</a>).)*Scullery')
board = room.send('value="fight"', do="fight")
board.find(r"Round 1")
board.find(r"(?i)pot goblin 3")
revision = board.find(r'name="revision" value="\d+"')
if revision in board.send('id="turn"', do="attack").html:
    sys.exit("The attack did not count.")
