import os
import signal
import socket
import sys
from argparse import ArgumentParser
from contextlib import suppress
from functools import partial
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connections
from uvicorn.server import HANDLED_SIGNALS
from uvicorn.supervisors import Multiprocess

from campaigns.accounts import accounts, links
from campaigns.models import SignInLink
from rules import limits
from searchers.management.base import DatabaseCommand
from searchers.storage import data_folder, housekeeping
from searchers.storage.backups import archive
from web import lan


class Command(DatabaseCommand):
    help = "Serve Searchers. While there is no owner, print a one-time set-up link."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--lan", action="store_true", help="let phones on this network in")
        parser.add_argument("--workers", type=int, default=1, help="processes to serve with")
        # The settings look for --lan spelled out.
        parser.allow_abbrev = False

    def handle(self, *args: Any, port: int, workers: int, **options: Any) -> None:
        if not 1 <= workers <= limits.WORKERS:
            raise CommandError(f"--workers takes a number from 1 to {limits.WORKERS}.")
        host = "0.0.0.0" if options["lan"] else "127.0.0.1"
        listener = listen(host, port)
        port = listener.getsockname()[1]
        with data_folder.locked(settings.DATA):
            call_command("collectstatic", verbosity=0, interactive=False)
        archive.clear_scratch(settings.DATA)

        local = f"http://127.0.0.1:{port}"
        origin = settings.PUBLIC_URL or local
        self.stdout.write(f"Searchers is at {origin}/")
        if settings.PUBLIC_URL:
            self.stdout.write(f"Its proxy can reach it at {local}/")
        elif options["lan"]:
            for address in lan.addresses():
                self.stdout.write(f"Phones can reach it at http://{address}:{port}/")
        store = "PostgreSQL and " if settings.DATABASE_URL else ""
        self.stdout.write(f"Its data is in {store}{settings.DATA}. Ctrl-C stops it.")
        if not accounts.has_owner():
            path = links.issue(SignInLink.Purpose.SET_UP)
            self.stdout.write(f"\nMake your account at this one-time link:\n  {origin}{path}")
        self.stdout.flush()
        connections.close_all()
        housekeeping.start()
        serve(listener, workers)
        self.say("Stopping.")
        if backup := housekeeping.back_up():
            self.say(f"Backed up in {backup.parent}.")
        self.say("Stopped. Everything is saved.")

    def say(self, line: str) -> None:
        """Prints a line at once, unless the terminal has been closed."""
        with suppress(OSError):
            self.stdout.write(line)
            self.stdout.flush()


def serve(listener: socket.socket, workers: int) -> None:
    """Until Ctrl-C, SIGTERM or the closing of its terminal."""
    config = uvicorn.Config(
        "searchers.server.asgi:application",
        workers=workers,
        # Not Windows' Proactor loop, which stops listening if a phone drops while it connects.
        loop="asyncio:SelectorEventLoop",
        log_level="warning",
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=3,
        # A worker that misses this is killed, and a busy one is better than a new one.
        timeout_worker_healthcheck=30,
    )
    # `nohup` asks for it to be ignored. Look before `Multiprocess` takes it, to restart workers.
    hangs_up = sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN
    if workers > 1:
        run = Multiprocess(config, [listener]).run
    else:
        server = uvicorn.Server(config)
        run = partial(server.run, [listener])
        # uvicorn raises the signal again once it has stopped, making a clean stop a failure.
        for number in HANDLED_SIGNALS:
            signal.signal(number, server.handle_exit)
    if hangs_up:
        signal.signal(signal.SIGHUP, lambda number, frame: signal.raise_signal(signal.SIGTERM))
    run()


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
