"""The real `play`, on loopback and a temporary data folder."""

import os
import re
import socket
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import json

from bench.table import Plan, Table

HOST = "127.0.0.1"
DATABASE = "searchers.sqlite3"
ROOT = Path(__file__).parent.parent
MANAGE = [sys.executable, str(ROOT / "manage.py")]


@dataclass(frozen=True)
class Server:
    pid: int
    port: int
    env: dict[str, str]
    manage: list[str]

    def seed(self, *plans: Plan) -> list[Table]:
        command = [*self.manage, "seed", json.encode(plans).decode()]
        return json.decode(subprocess.check_output(command, env=self.env), type=list[Table])

    def bytes_in_use(self) -> int:
        """Of its SQLite database, without the pages that are free for the next write."""
        with closing(sqlite3.connect(Path(self.env["SEARCHERS_DATA"], DATABASE))) as database:
            pages, free, size = (
                database.execute(f"PRAGMA {name}").fetchone()[0]
                for name in ("page_count", "freelist_count", "page_size")
            )
        return int((pages - free) * size)


def _free_port() -> int:
    with socket.create_server((HOST, 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def postgresql() -> Iterator[str]:
    """The URL of a throwaway cluster."""
    script = ROOT / ".ci" / "with-postgres"
    command = [str(script), "sh", "-c", 'echo "$DATABASE_URL"; read -r done']
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as cluster:
        try:
            url = next((line for line in cluster.stdout or () if "://" in line), "")
            if not url:
                raise SystemExit("This row needs Debian's postgresql package.")
            yield url.strip()
        finally:
            cluster.communicate("\n")


@contextmanager
def checkout(commit: str) -> Iterator[Path]:
    """An earlier version's files, to be run with the libraries of this one."""
    with TemporaryDirectory(prefix="searchers-release-") as folder:
        files = subprocess.check_output(["git", "-C", ROOT, "archive", commit])
        subprocess.run(["tar", "-x", "-C", folder], input=files, check=True)
        subprocess.run([sys.executable, "-m", "compileall", "-q", folder], check=True)
        yield Path(folder)


@contextmanager
def serving(database: str = "", workers: int = 1, root: Path = ROOT) -> Iterator[Server]:
    manage = [sys.executable, str(root / "manage.py")]
    # A host's own settings, its database above all, must not reach the benchmark.
    env = {
        name: value
        for name, value in os.environ.items()
        if name != "DATABASE_URL" and not name.startswith("SEARCHERS_")
    }
    with TemporaryDirectory(prefix="searchers-bench-") as folder:
        env |= {"SEARCHERS_DATA": folder, "DJANGO_SETTINGS_MODULE": "bench.site.settings"}
        env["DATABASE_URL"] = database
        command = [*manage, "play", "--port", str(_free_port()), "--workers", str(workers)]
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as play:
            try:
                address = play.stdout and re.search(r":(\d+)/", play.stdout.readline())
                if not address:
                    raise SystemExit("The server did not start.")
                yield Server(play.pid, int(address[1]), env, manage)
            finally:
                play.terminate()
                play.communicate()
