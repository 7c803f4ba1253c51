import os
import re
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx

MANAGE = Path(__file__).parent.parent / "manage.py"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    """The real `play`, in a process of its own, on its own data folder."""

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

    def command(self, *arguments, check=True):
        done = subprocess.run(
            [sys.executable, MANAGE, *map(str, arguments)],
            env=self.env,
            capture_output=True,
            text=True,
        )
        assert not (check and done.returncode), done.stderr
        return done

    def start(self, *flags):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, MANAGE, "play", "--port", str(self.port), *flags],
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

    def demo(self):
        """Adds a demo campaign, and returns the sign-in links of its GM and its player."""
        gm, player = re.findall(r": (/\S+)", self.command("demo").stdout)
        return self.url + gm, self.url + player
