"""Long work waits for short requests, and for nothing else."""

from tests.server import Server

_LIFESPAN = """
import asyncio
from searchers.server import asgi
from web import pacing

messages = iter([{"type": "lifespan.startup"}, {"type": "lifespan.shutdown"}])

async def receive():
    return next(messages)

async def send(message):
    print(message["type"], "awaited:", len(pacing._hurried))

asyncio.run(asgi.site({"type": "lifespan"}, receive, send))
"""


def test_the_servers_own_lifespan_is_not_a_request_to_wait_for(tmp_path):
    server = Server(tmp_path / "data")
    server.skip_migrating()
    server.skip_collecting()

    assert "startup.complete awaited: 0" in server.command("shell", "-c", _LIFESPAN).stdout
