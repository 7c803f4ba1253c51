"""Takes in a whole request before Django sees it, so that a slow phone holds no thread.

It also means that Django never acts on a form that was cut off half way.
"""

import asyncio
from collections.abc import Awaitable, Callable
from tempfile import SpooledTemporaryFile
from typing import IO

from django.conf import settings
from django.db import connection
from django.http import parse_cookie

from campaigns.accounts import sessions
from rules import limits
from searchers.server.live import Message, Receive, Send

App = Callable[[Message, Receive, Send], Awaitable[None]]

IN_MEMORY_BYTES = CHUNK_BYTES = 256 * 1024
TOO_LARGE = f"That is too large: the limit is {limits.REQUEST_BYTES // 1_000_000} MB."
FOR_GMS = "Only a GM who is signed in can send that much."


class Unreceived(Exception):
    def __init__(self, status: int, message: str) -> None:
        self.status, self.message = status, message


def received_first(app: App) -> App:
    async def wrapped(scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await app(scope, receive, send)
        with SpooledTemporaryFile(IN_MEMORY_BYTES) as body:
            try:
                size = await take_in(scope, receive, body)
            except Unreceived as problem:
                return await refuse(problem, send)

            async def replay() -> Message:
                chunk = body.read(CHUNK_BYTES)
                return {"type": "http.request", "body": chunk, "more_body": body.tell() < size}

            return await app(scope, replay, send)

    return wrapped


async def take_in(scope: Message, receive: Receive, body: IO[bytes]) -> int:
    # Django reads no further than this header says, and nothing without it.
    size = int(dict(scope["headers"]).get(b"content-length", 0))
    if size > limits.REQUEST_BYTES:
        raise Unreceived(413, TOO_LARGE)
    if size > limits.ANYONES_REQUEST_BYTES and not await asyncio.to_thread(_is_from_gm, scope):
        raise Unreceived(413, FOR_GMS)
    try:
        while body.tell() < size:
            async with asyncio.timeout(limits.STALL_SECONDS):
                message = await receive()
            if message["type"] == "http.disconnect":
                raise Unreceived(400, "The connection was lost.")
            body.write(message["body"])
        body.seek(0)
    except TimeoutError as stall:
        raise Unreceived(408, "The connection stalled. Try again.") from stall
    except OSError as error:
        raise Unreceived(507, f"The server cannot store that: {error.strerror}.") from error
    return size


def _is_from_gm(scope: Message) -> bool:
    """Asked before the body is taken in, so that a stranger cannot fill the disk."""
    cookies = b"; ".join(value for name, value in scope["headers"] if name == b"cookie")
    key = parse_cookie(cookies.decode("latin-1")).get(settings.SESSION_COOKIE_NAME)
    try:
        return sessions.is_gms(key) if key else False
    finally:
        connection.close()


async def refuse(problem: Unreceived, send: Send) -> None:
    headers = [(b"content-type", b"text/plain; charset=utf-8")]
    # Otherwise it stays open: a browser reads no answer until it has sent everything.
    if problem.status == 408:
        headers.append((b"connection", b"close"))
    words = f"{problem.message} Nothing was changed."
    await send({"type": "http.response.start", "status": problem.status, "headers": headers})
    await send({"type": "http.response.body", "body": words.encode()})
