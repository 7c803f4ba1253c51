import asyncio

from rules import limits
from searchers.server import request_bodies


def deliver(size, *messages):
    """Returns the body that reached the app, if any did, and the status sent in its place."""
    pending, bodies, sent = list(messages), [], []

    async def app(scope, receive, send):
        parts = [await receive()]
        while parts[-1]["more_body"]:
            parts.append(await receive())
        bodies.append(b"".join(part["body"] for part in parts))

    async def receive():
        return pending.pop(0) if pending else await asyncio.Future()

    async def send(message):
        sent.append(message.get("status"))

    scope = {"type": "http", "headers": [(b"content-length", str(size).encode())]}
    asyncio.run(request_bodies.received_first(app)(scope, receive, send))
    return bodies, sent[:1]


def part(body):
    return {"type": "http.request", "body": body, "more_body": True}


def test_an_upload_too_large_for_memory_arrives_whole():
    half = bytes(range(256)) * 2000

    assert deliver(2 * len(half), part(half), part(half)) == ([half + half], [])


def test_half_a_form_never_reaches_django():
    assert deliver(5, part(b"hp=1"), {"type": "http.disconnect"}) == ([], [400])


def test_a_stalled_upload_is_given_up(monkeypatch):
    monkeypatch.setattr(limits, "STALL_SECONDS", 0)

    assert deliver(5, part(b"hp=1")) == ([], [408])
