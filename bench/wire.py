"""A relay in front of the server that counts what crosses it, whatever a browser admits to."""

import re
import select
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread

from bench.server import HOST

REQUEST_LINE = re.compile(rb"^[A-Z]+ (\S+) HTTP/1.1\r$", re.MULTILINE)
CHUNK_BYTES = 65536


class Wire(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, server_port: int) -> None:
        super().__init__((HOST, 0), Relay)
        self.server_port, self.port = server_port, self.server_address[1]
        self.paths: list[str] = []
        self.sizes: list[int] = []

    def take(self) -> tuple[list[str], int]:
        """The paths asked for since the last call, and the bytes sent back with their headers."""
        paths, sizes, self.paths, self.sizes = self.paths, self.sizes, [], []
        return paths, sum(sizes)


class Relay(BaseRequestHandler):
    server: Wire

    def handle(self) -> None:
        wire, browser = self.server, self.request
        with socket.create_connection((HOST, wire.server_port)) as site, suppress(ConnectionError):
            while True:
                source = select.select([browser, site], [], [])[0][0]
                data = source.recv(CHUNK_BYTES)
                if not data:
                    return
                if source is browser:
                    wire.paths += [path.decode() for path in REQUEST_LINE.findall(data)]
                    site.sendall(data)
                else:
                    wire.sizes.append(len(data))
                    browser.sendall(data)


@contextmanager
def tapped(server_port: int) -> Iterator[Wire]:
    with Wire(server_port) as wire:
        Thread(target=wire.serve_forever).start()
        try:
            yield wire
        finally:
            wire.shutdown()
