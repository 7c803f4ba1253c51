"""A browser without a screen, for a real server."""

import re
import ssl
from contextlib import contextmanager

import httpx


class Remote(httpx.Client):
    def __init__(self, url, **options):
        # Trusts nobody, and so loads no certificates, which cost more than most tests.
        options.setdefault("verify", ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT))
        super().__init__(base_url=url, trust_env=False, timeout=20, **options)

    def submit(self, path, **data):
        if "searchers_csrf" not in self.cookies:
            self.get("/signin/")
        headers = {
            "X-CSRFToken": self.cookies["searchers_csrf"],
            "Origin": self.headers.get("Origin", str(self.base_url).rstrip("/")),
        }
        response = self.post(path, data=data, headers=headers)
        assert response.status_code == 302, response.text
        return response.headers["Location"]

    def enter(self, link):
        """Follows a demo's sign-in link, and remembers its campaign's path."""
        self.table = re.match(r"/c/\d+/", self.submit(httpx.URL(link).path))[0]
        return self

    @contextmanager
    def listen(self, path=None):
        """An open stream, its first revision read. `heard` gives the lines that are news."""
        with self.stream("GET", path or f"{self.table}stream/") as response:
            assert response.status_code == 200
            lines = filter(None, response.iter_lines())
            response.first = next(lines)
            response.heard = news(lines, response.first)
            yield response


def news(lines, last):
    for beats, line in enumerate(lines):
        assert beats < 10, "Only heartbeats came."
        if line != last:
            yield (last := line)
