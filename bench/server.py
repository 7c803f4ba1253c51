"""The real `play`, on loopback and a temporary data folder."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import json

from bench.table import Plan, Table

HOST = "127.0.0.1"
MANAGE = [sys.executable, str(Path(__file__).parent.parent / "manage.py")]


@dataclass(frozen=True)
class Server:
    pid: int
    port: int
    env: dict[str, str]

    def seed(self, *plans: Plan) -> list[Table]:
        command = [*MANAGE, "seed", json.encode(plans).decode()]
        return json.decode(subprocess.check_output(command, env=self.env), type=list[Table])


@contextmanager
def serving() -> Iterator[Server]:
    # A host's own settings, its database above all, must not reach the benchmark.
    env = {
        name: value
        for name, value in os.environ.items()
        if name != "DATABASE_URL" and not name.startswith("SEARCHERS_")
    }
    with TemporaryDirectory(prefix="searchers-bench-") as folder:
        env |= {"SEARCHERS_DATA": folder, "DJANGO_SETTINGS_MODULE": "bench.site.settings"}
        command = [*MANAGE, "play", "--port", "0"]
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as play:
            try:
                address = play.stdout and re.search(r":(\d+)/", play.stdout.readline())
                if not address:
                    raise SystemExit("The server did not start.")
                yield Server(play.pid, int(address[1]), env)
            finally:
                play.terminate()
                play.communicate()
