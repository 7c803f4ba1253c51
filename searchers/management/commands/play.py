import os
import socket
from argparse import ArgumentParser
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connections

from campaigns import lan, links
from campaigns.models import SignInLink
from searchers.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Serve Searchers. While there is no owner, print a one-time set-up link."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--lan", action="store_true", help="let phones on this network in")

    def handle(self, *args: Any, port: int, **options: Any) -> None:
        host = "0.0.0.0" if options["lan"] else "127.0.0.1"
        listener = listen(host, port)
        port = listener.getsockname()[1]
        call_command("collectstatic", verbosity=0, interactive=False)

        self.stdout.write(f"Searchers is at http://127.0.0.1:{port}/")
        if options["lan"]:
            for address in lan.addresses():
                self.stdout.write(f"Phones can reach it at http://{address}:{port}/")
        self.stdout.write(f"Its data is in {settings.DATA}. Ctrl-C stops it.")
        if not links.has_owner():
            path = links.issue(SignInLink.Purpose.SET_UP)
            self.stdout.write(
                f"\nMake your account at this one-time link:\n  http://127.0.0.1:{port}{path}"
            )
        self.stdout.flush()
        connections.close_all()

        config = uvicorn.Config(
            "searchers.asgi:application",
            log_level="warning",
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=3,
        )
        try:
            uvicorn.Server(config).run([listener])
        except KeyboardInterrupt:
            self.stdout.write("Stopped. Everything is saved.")


def listen(host: str, port: int) -> socket.socket:
    """Before anything is printed, so that the address shown is one that answers."""
    try:
        listener = socket.create_server((host, port), backlog=2048)
    except (OSError, OverflowError) as error:
        cause = os.strerror(error.errno) if isinstance(error, OSError) and error.errno else error
        raise CommandError(f"Cannot serve on port {port}: {cause}. Try another --port.") from error
    # Connections inherit this. Without it each small write can wait 40 ms for the last one's ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
