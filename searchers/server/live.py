"""Holds server-sent streams after Django is done, so that none keeps a thread or a connection.

A stream carries the campaign's revision, and the page answers with one ordinary request.
A sheet's stream may first bring news, which saves it that request.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, MutableMapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from multiprocessing import parent_process
from typing import Any

from django.db import DatabaseError, InterfaceError, close_old_connections
from django.db.models import F
from django.db.models.lookups import In

from campaigns.models import Campaign
from table.screens import news
from web.speed import built_once

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

# How soon a write by another process is noticed. One by this process wakes the poller at once.
# Among several workers that is every other write, and with one it is only a command's.
POLL_SECONDS = 0.02 if parent_process() else 0.1
# Repeating the revision lets a phone tell a quiet table from a dead connection.
HEARTBEAT_SECONDS = 10
HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]

logger = logging.getLogger(__name__)


@dataclass(eq=False)
class Stream:
    campaign_id: int
    revision: int
    access_revision: int
    ended: bool = False
    stirred: asyncio.Event = field(default_factory=asyncio.Event)
    wants_news: bool = False
    # To be sent ahead of the revision.
    news: bytes = b""
    # The `Set-Cookie` headers of the view that granted it, which may have renewed the sign-in.
    cookies: list[tuple[bytes, bytes]] = field(default_factory=list)

    def end(self) -> None:
        self.ended = True
        self.stirred.set()


@lru_cache(maxsize=4)
def _revisions_of(count: int) -> built_once[tuple[int, int, int]]:
    rows = Campaign.objects.values_list("pk", "revision", "access_revision")
    return built_once(lambda *ids: rows.filter(In(F("pk"), ids)), count)


def revisions(campaign_ids: set[int]) -> dict[int, tuple[int, int]]:
    rows = _revisions_of(len(campaign_ids))(*campaign_ids)
    return {pk: (revision, access) for pk, revision, access in rows}


def _look(streams: list[Stream]) -> tuple[dict[int, tuple[int, int]], dict[int, bytes]]:
    """The revisions, and the news for campaigns whose sheets are one step behind."""
    next_ones = {
        (stream.campaign_id, stream.revision + 1) for stream in streams if stream.wants_news
    }
    try:
        found = revisions({stream.campaign_id for stream in streams})
        reached = {(pk, revision) for pk, (revision, _) in found.items()}
        return found, {pk: _news(pk, revision) for pk, revision in reached & next_ones}
    finally:
        close_old_connections()


def _news(campaign_id: int, revision: int) -> bytes:
    try:
        return news.event(campaign_id, revision)
    except Exception:
        # The poller must live, and the sheets can do without.
        logger.exception("The news could not be drawn.")
        return b""


class Hub:
    """One for each process, with one poller for all of its streams."""

    def __init__(self) -> None:
        self.streams: set[Stream] = set()
        self.closing = False
        self.written = asyncio.Event()
        self.poller: asyncio.Task[None] | None = None
        self.loop: asyncio.AbstractEventLoop | None = None
        self.thread = ThreadPoolExecutor(1, "poller")

    def wake(self, **signal: Any) -> None:
        """Safe from any thread."""
        if self.loop and self.streams and not self.loop.is_closed():
            self.loop.call_soon_threadsafe(self.written.set)

    def close(self) -> None:
        self.closing = True
        for stream in self.streams:
            stream.end()

    async def poll(self) -> None:
        while self.streams:
            self.written.clear()
            asked = list(self.streams)
            try:
                loop = asyncio.get_running_loop()
                found, events = await loop.run_in_executor(self.thread, _look, asked)
            except (DatabaseError, InterfaceError) as error:
                logger.warning("Live updates are waiting for the database: %s", error)
                await asyncio.sleep(1)
                continue
            for stream in asked:
                revision, access = found.get(stream.campaign_id, (0, -1))
                if access != stream.access_revision:
                    stream.end()
                elif revision != stream.revision:
                    stream.revision = revision
                    stream.news = events.get(stream.campaign_id, b"") if stream.wants_news else b""
                    stream.stirred.set()
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    await self.written.wait()

    async def hold(self, stream: Stream, receive: Receive, send: Send) -> None:
        self.loop = asyncio.get_running_loop()
        self.streams.add(stream)
        if self.poller is None or self.poller.done():
            self.poller = asyncio.create_task(self.poll())
        hang_up = asyncio.create_task(end_on_disconnect(stream, receive))
        try:
            headers = HEADERS + stream.cookies
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            while not stream.ended and not self.closing:
                stream.stirred.clear()
                event, stream.news = stream.news + b"data: %d\n\n" % stream.revision, b""
                await send({"type": "http.response.body", "body": event, "more_body": True})
                with suppress(TimeoutError):
                    async with asyncio.timeout(HEARTBEAT_SECONDS):
                        await stream.stirred.wait()
            farewell = b"" if self.closing else b"event: recheck\ndata: access\n\n"
            await send({"type": "http.response.body", "body": farewell})
        finally:
            self.streams.discard(stream)
            hang_up.cancel()


async def end_on_disconnect(stream: Stream, receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    stream.end()
