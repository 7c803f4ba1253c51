"""Commands forked from a process that has loaded the app, which saves each a second."""

import multiprocessing
import os
import subprocess

AVAILABLE = "forkserver" in multiprocessing.get_all_start_methods()


def _run(*arguments, **options):
    # Only the fork server may import this, since it sets Django up for itself.
    from tests import warm

    warm.run(*arguments, **options)


class Fork:
    """`manage.py` with these arguments, handled as a `Popen` is. See `warm.run`."""

    def __init__(self, *arguments, **options):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["tests.warm"])
        self._process = context.Process(target=_run, args=arguments, kwargs=options, daemon=True)
        self._process.start()
        self.pid, self.kill = self._process.pid, self._process.kill

    def poll(self):
        return self._process.exitcode

    returncode = property(poll)

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired("manage.py", timeout)
        return self.returncode

    def send_signal(self, how):
        os.kill(self.pid, how)
