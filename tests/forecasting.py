"""In place of `odds_worker.begin`. The forecasting process imports this, so it needs no Django."""

from concurrent.futures import ThreadPoolExecutor

from encounters.forecasts import odds_worker
from rules import forecast

FEW_FIGHTS = 20


def promptly(closing):
    """At its own low priority, a busy machine would starve it until a test gave up."""
    odds_worker._go_last = lambda: None
    odds_worker.begin(closing)


def play_few():
    """A real server is asked for the odds after every turn, and few of its tests read them."""
    tally = forecast.tally
    forecast.tally = lambda scenes, asked, *more: tally(scenes, min(asked, FEW_FIGHTS), *more)


def briefly(closing):
    play_few()
    promptly(closing)


def in_a_thread(workers, *process):
    """In place of the pool, whose process takes longer to start than a few fights do to play."""
    play_few()
    return ThreadPoolExecutor(workers)
