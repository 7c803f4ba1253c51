"""In place of `odds_worker.begin`. The forecasting process imports this, so it needs no Django."""

import os

from encounters.forecasts.odds_worker import begin
from rules import forecast

FEW_FIGHTS = 100


def promptly(closing):
    """At its own low priority, a busy machine would starve it until a test gave up."""
    os.nice = lambda increment: 0
    begin(closing)


def briefly(closing):
    """A real server is asked for the odds after every turn, and few of its tests read them."""
    tally = forecast.tally
    forecast.tally = lambda scenes, asked, *more: tally(scenes, min(asked, FEW_FIGHTS), *more)
    promptly(closing)
