import atexit
import json
import os
import re
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psycopg
from filelock import FileLock

from tests import forks

MANAGE = Path(__file__).parent.parent / "manage.py"
# Windows can ask a process to stop only by Ctrl-Break, which goes to its whole group.
WINDOWS = sys.platform == "win32"
GROUP = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP} if WINDOWS else {}
INTERRUPT = signal.CTRL_BREAK_EVENT if WINDOWS else signal.SIGINT
DATABASE = "searchers.sqlite3"
READ_BY_A_FORK = {
    "SEARCHERS_DATA",
    "SEARCHERS_HOSTS",
    "SEARCHERS_URL",
    "DATABASE_URL",
    "FORWARDED_ALLOW_IPS",
}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def run_sql(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(statement)


_databases = {}


def database_for(folder, template="template1"):
    """When the suite runs on PostgreSQL, each data folder gets a new database beside its own."""
    suite = os.environ["DATABASE_URL"]
    if folder not in _databases:
        name = f"test_server_{os.getpid()}_{len(_databases)}"
        run_sql(suite, f"CREATE DATABASE {name} TEMPLATE {template}")
        atexit.register(run_sql, suite, f"DROP DATABASE {name} WITH (FORCE)")
        _databases[folder] = urlsplit(suite)._replace(path=f"/{name}").geturl()
    return _databases[folder]


@cache
def migrated_postgresql():
    """The name of a database for others to be copied from."""
    scratch = tempfile.mkdtemp(prefix="searchers-tests-")
    atexit.register(shutil.rmtree, scratch, ignore_errors=True)
    folder = Path(scratch, "data")
    Server(folder, DATABASE_URL=database_for(folder)).command("migrate")
    return urlsplit(database_for(folder)).path.removeprefix("/")


@contextmanager
def prepared(*command):
    """A data folder in which this command alone has run. All the workers of a run share it."""
    folder = Path(os.environ["SEARCHERS_TEST_RUN"], command[0])
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            Server(folder, DATABASE_URL="").command(*command)
        yield folder


def copy_migrated(database):
    """Fills an open SQLite database."""
    with prepared("migrate") as folder, closing(sqlite3.connect(folder / DATABASE)) as migrated:
        migrated.backup(database)


class Server:
    """The real `play` and other commands, each in a process of its own, on one data folder.

    It uses the suite's kind of database. `DATABASE_URL=""` asks for SQLite. To save time, its
    processes are forks, and `start` and `demo` begin with a database that is migrated already.
    With `scripted`, its dice are seeded, and `rolls` says what they show.
    """

    def __init__(self, folder, scripted=False, **env):
        self.folder = Path(folder)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.folder.with_suffix(".log")
        self.script = self.folder.with_suffix(".dice") if scripted else None
        self.process = None
        # What a fork has in place of those in `rules.limits`.
        self.limits = {}
        self.inherited = {
            name: value
            for name, value in os.environ.items()
            if name not in ("DJANGO_SETTINGS_MODULE", "DATABASE_URL")
        }
        self.env = self.inherited | {"SEARCHERS_DATA": str(self.folder)} | env
        if "DATABASE_URL" not in env:
            self.env["DATABASE_URL"] = self.new_database() if os.getenv("DATABASE_URL") else ""

    def new_database(self):
        return database_for(self.folder, migrated_postgresql())

    def skip_migrating(self):
        """Gives a folder that has no database a migrated one."""
        if not self.env["DATABASE_URL"] and not (self.folder / DATABASE).exists():
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.folder / DATABASE)) as own:
                copy_migrated(own)

    def skip_collecting(self):
        static = self.folder / "static"
        if self.can_fork() and not static.exists():
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with prepared("collectstatic", "--noinput") as collected:
                static.symlink_to(collected / "static")

    def can_fork(self):
        """A fork is too late for variables that Python or the app may read as they load."""
        changed = {name for name, value in self.env.items() if self.inherited.get(name) != value}
        return forks.AVAILABLE and changed <= READ_BY_A_FORK

    def launch(self, arguments, stdout, stderr):
        arguments = list(map(str, arguments))
        if self.can_fork():
            return forks.Fork(arguments, self.env, stdout, stderr, self.script, self.limits)
        with stdout.open("a") as out, stderr.open("a") as err:
            command = [sys.executable, MANAGE, *arguments]
            return subprocess.Popen(command, env=self.env, stdout=out, stderr=err, **GROUP)

    def rolls(self, *faces, then=None):
        """Scripts the next dice. The rest show `then`, or are seeded."""
        self.script.write_text(json.dumps([faces, then]))

    def command(self, *arguments, check=True):
        with tempfile.TemporaryDirectory() as scratch:
            printed = Path(scratch, "stdout"), Path(scratch, "stderr")
            status = self.launch(arguments, *printed).wait()
            done = subprocess.CompletedProcess(arguments, status, *map(Path.read_text, printed))
        assert not (check and done.returncode), done.stderr
        return done

    def start(self, *flags, command=("play", "--port")):
        self.skip_migrating()
        self.skip_collecting()
        self.log.touch()
        self.process = self.launch([*command, self.port, *flags], self.log, self.log)
        deadline = time.monotonic() + 90
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                # Loading certificates would take longer than the server does to start.
                httpx.get(f"{self.url}/healthz", trust_env=False, verify=False).raise_for_status()
            except httpx.TransportError:
                time.sleep(0.03)
            else:
                return self
        self.process.kill()
        raise AssertionError(f"The server did not start:\n{self.output}")

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.stop()

    def stop(self, how=INTERRUPT):
        if self.process and self.process.poll() is None:
            self.process.send_signal(how)
            self.process.wait(30)

    def kill(self):
        self.process.kill()
        self.process.wait(30)

    @property
    def output(self):
        return self.log.read_text()

    @property
    def set_up_link(self):
        return re.findall(r"http://\S+/link/\S+", self.output)[-1]

    def demo(self, *flags):
        """Adds a demo campaign, and returns the sign-in links of its GM and its player."""
        self.skip_migrating()
        gm, player = re.findall(r": (/\S+)", self.command("demo", *flags).stdout)
        return self.url + gm, self.url + player


class ColdServer(Server):
    """A server with no short cuts, for tests of starting and stopping themselves."""

    def new_database(self):
        return database_for(self.folder)

    def skip_migrating(self):
        pass

    def can_fork(self):
        return False
