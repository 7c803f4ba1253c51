"""The server's app: static files, then Django on a few threads, then the live streams."""

import asyncio
import gc
import multiprocessing
import os
import signal
import sys
import threading
from contextlib import nullcontext
from types import FrameType
from typing import Any

import django
from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.urls import reverse
from servestatic import ServeStatic
from uvicorn.server import HANDLED_SIGNALS

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "searchers.settings")
django.setup()

from campaigns import streams, writes
from encounters.forecasts import odds
from searchers.server.live import Hub, Message, Receive, Send, Stream
from searchers.server.request_bodies import received_first
from web import pacing

# Django's own ASGI handler starts a thread and opens the database for every request.
THREADS = 6
MARKER = streams.MARKER.encode()

with_static: Any = ServeStatic(
    WSGIHandler(),
    root=settings.STATIC_ROOT,
    prefix=settings.STATIC_URL,
    immutable_file_test=r"\.[0-9a-f]{12}\.\w+$",
    allow_all_origins=False,
)
# With no bound on the queue, a thread never waits for a phone to read its answer.
threads: Any = WSGIMiddleware(with_static, workers=THREADS, send_queue_size=0)
# Writes have threads of their own, so that pages still open while writes wait for the database.
_writing_threads: Any = WSGIMiddleware(with_static, workers=THREADS, send_queue_size=0)


async def _by_method(scope: Message, receive: Receive, send: Send) -> None:
    # The lifespan lasts as long as the server, and long work would always wait for it.
    with pacing.serving() if scope["type"] == "http" else nullcontext():
        await (_writing_threads if scope.get("method") == "POST" else threads)(scope, receive, send)


site = received_first(_by_method)
hub = Hub()
writes.committed.connect(hub.wake)

# Otherwise each full collection walks all of Django and the views, and every table waits for it.
reverse("home")
gc.freeze()
# A request lets go of the interpreter at each query, and by default may wait 5 ms to get it back.
sys.setswitchinterval(0.0005)


async def application(scope: Message, receive: Receive, send: Send) -> None:
    if scope["type"] == "lifespan":
        end_streams_on_exit()
        threading.Thread(target=stop_with_parent, daemon=True).start()
    stream = None

    async def send_unless_stream(message: Message) -> None:
        nonlocal stream
        for name, value in message.get("headers", ()):
            if name == MARKER and scope["method"] == "GET":
                campaign_id, revision, access_revision = map(int, value.split())
                wants_news = scope["query_string"] == b"news"
                stream = Stream(campaign_id, revision, access_revision, wants_news=wants_news)
                stream.cookies = [pair for pair in message["headers"] if pair[0] == b"set-cookie"]
        if stream is None:
            await send(message)

    await site(scope, receive, send_unless_stream)
    if stream:
        await hub.hold(stream, receive, send)
    elif scope["type"] == "lifespan":
        # A worker ends by a signal, so nothing else would release the pool's semaphores.
        odds.forecaster.close()


def stop_with_parent() -> None:
    """A worker whose `play` was killed would otherwise keep the port for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        signal.raise_signal(signal.SIGTERM)


def end_streams_on_exit() -> None:
    """The server waits for open responses before it tells the app to stop, so listen in."""
    if threading.current_thread() is not threading.main_thread():
        return
    loop = asyncio.get_running_loop()
    servers = {number: signal.getsignal(number) for number in HANDLED_SIGNALS}

    def stop(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(hub.close)
        if callable(handler := servers[signal.Signals(number)]):
            handler(number, frame)

    for number in servers:
        signal.signal(number, stop)
