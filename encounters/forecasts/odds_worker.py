"""What the forecasting process runs. It imports no Django, and so stays small."""

import atexit
import os
import signal
import sys
import threading
from concurrent.futures import CancelledError
from ctypes import c_bool
from functools import partial
from multiprocessing import parent_process

from rules import forecast
from rules.fight.commands import Join
from rules.fight.state import Side
from rules.kits import Kit
from rules.rulesets import Switches, ruleset_for

Rules = tuple[str, Switches, Kit]
# Give or take a tenth, which is enough to tell an easy room from a deadly one.
_ROUGH_FIGHTS = 100


def begin(closing: c_bool | None = None) -> None:
    """The server sets `closing` when it stops, and waits for no forecast after that."""
    # Ctrl-C reaches the whole process group, and is the server's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Where processors are few, attacks go first.
    if sys.platform != "win32":
        os.nice(19)
    # It keeps nothing, and at this priority even the interpreter's tidying up can take seconds.
    atexit.register(os._exit, 0)
    threading.Thread(target=follow_parent, daemon=True).start()
    if closing is not None:
        forecast.checkpoints.append(partial(_give_up_if, closing))


def _give_up_if(closing: c_bool) -> None:
    if closing.value:
        raise CancelledError


def follow_parent() -> None:
    """A server that is killed cannot stop its worker, so the worker watches."""
    if parent := parent_process():
        parent.join()
        os._exit(0)


def of_lineup(
    rules: Rules, joiners: Join, surprised: tuple[Side, ...], seed: int
) -> forecast.Forecast:
    return forecast.of_encounter(ruleset_for(*rules), joiners, seed, surprised=surprised)


def roughly(rules: Rules, joiners: Join, seed: int) -> forecast.Forecast:
    return forecast.of_encounter(ruleset_for(*rules), joiners, seed, _ROUGH_FIGHTS)
