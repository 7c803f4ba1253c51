"""What the forecasting process runs. It imports no Django, and so stays small."""

import atexit
import os
import signal
import sys
import threading
from concurrent.futures import CancelledError
from contextlib import suppress
from ctypes import c_bool
from multiprocessing import parent_process
from types import SimpleNamespace

from rules import forecast
from rules.fight.commands import Join
from rules.fight.state import Fight, Side
from rules.kits import Kit
from rules.rulesets import Switches, ruleset_for

Rules = tuple[str, Switches, Kit]
# Give or take a tenth, which is enough to tell an easy room from a deadly one.
_ROUGH_FIGHTS = 100

_server = SimpleNamespace(closing=c_bool())


def begin(closing: c_bool | None = None) -> None:
    """The server sets `closing` when it stops, and waits for no forecast after that."""
    # Ctrl-C reaches the whole process group, and is the server's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _go_last()
    # It keeps nothing, and at this priority even the interpreter's tidying up can take seconds.
    atexit.register(os._exit, 0)
    threading.Thread(target=follow_parent, daemon=True).start()
    if closing is not None:
        _server.closing = closing


def _go_last() -> None:
    """Where processors are few, attacks go first."""
    if sys.platform != "win32":
        os.nice(19)
    # Only nice, it would still keep a processor until its time slice ended.
    if sys.platform == "linux":
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


def _give_up_if_closing() -> None:
    if _server.closing.value:
        raise CancelledError


def follow_parent() -> None:
    """A server that is killed cannot stop its worker, so the worker watches."""
    if parent := parent_process():
        parent.join()
        os._exit(0)


def of_lineup(
    rules: Rules, joiners: Join, surprised: tuple[Side, ...], seed: int
) -> forecast.Forecast:
    return forecast.of_encounter(
        ruleset_for(*rules), joiners, seed, surprised=surprised, checkpoint=_give_up_if_closing
    )


def roughly(rules: Rules, joiners: Join, seed: int) -> forecast.Forecast:
    return forecast.of_encounter(
        ruleset_for(*rules), joiners, seed, _ROUGH_FIGHTS, checkpoint=_give_up_if_closing
    )


def of_fight(fight: Fight, seed: int, fights: int = forecast.FIGHTS) -> forecast.Forecast:
    return forecast.of_fight(fight, seed, fights, _give_up_if_closing)
