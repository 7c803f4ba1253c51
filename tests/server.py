import atexit
import hashlib
import os
import re
import signal
import socket
import subprocess
import sys
import time
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psycopg

MANAGE = Path(__file__).parent.parent / "manage.py"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def run_sql(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(statement)


@cache
def database_for(folder):
    """When the suite runs on PostgreSQL, each data folder gets a new database beside its own."""
    suite = os.environ.get("DATABASE_URL")
    if not suite:
        return ""
    name = "test_server_" + hashlib.sha256(f"{os.getpid()} {folder}".encode()).hexdigest()[:16]
    run_sql(suite, f"CREATE DATABASE {name}")
    atexit.register(run_sql, suite, f"DROP DATABASE {name} WITH (FORCE)")
    return urlsplit(suite)._replace(path=f"/{name}").geturl()


class Server:
    """The real `play`, in a process of its own, on its own data folder.

    It uses the suite's kind of database. `DATABASE_URL=""` asks for SQLite.
    """

    def __init__(self, folder, **env):
        self.folder = Path(folder)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.folder.with_suffix(".log")
        self.process = None
        inherited = {
            name: value
            for name, value in os.environ.items()
            if name not in ("DJANGO_SETTINGS_MODULE", "DATABASE_URL")
        }
        self.env = inherited | {"SEARCHERS_DATA": str(self.folder)} | env
        if "DATABASE_URL" not in env:
            self.env["DATABASE_URL"] = database_for(self.folder)

    def command(self, *arguments, check=True):
        done = subprocess.run(
            [sys.executable, MANAGE, *map(str, arguments)],
            env=self.env,
            capture_output=True,
            text=True,
        )
        assert not (check and done.returncode), done.stderr
        return done

    def start(self, *flags, command=("play", "--port")):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, MANAGE, *command, str(self.port), *flags],
                env=self.env,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + 90
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                httpx.get(f"{self.url}/healthz", trust_env=False).raise_for_status()
            except httpx.TransportError:
                time.sleep(0.1)
            else:
                return self
        self.process.kill()
        raise AssertionError(f"The server did not start:\n{self.output}")

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.stop()

    def stop(self, how=signal.SIGINT):
        if self.process and self.process.poll() is None:
            self.process.send_signal(how)
            self.process.wait(30)

    @property
    def output(self):
        return self.log.read_text()

    @property
    def set_up_link(self):
        return re.findall(r"http://\S+/link/\S+", self.output)[-1]

    def demo(self, *flags):
        """Adds a demo campaign, and returns the sign-in links of its GM and its player."""
        gm, player = re.findall(r": (/\S+)", self.command("demo", *flags).stdout)
        return self.url + gm, self.url + player
