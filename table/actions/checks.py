"""Listening, searching, forcing a door, and whatever else the party tries while exploring."""

from collections.abc import Sequence
from typing import NamedTuple

from campaigns.history import steps
from campaigns.models import Campaign
from rules import clock
from table.actions import rest, rolls
from table.actions.targets import Target


class Task(NamedTuple):
    """Each is a save."""

    label: str
    purpose: str
    secret: bool
    takes_a_turn: bool = False


TASKS = {
    "listen": Task("Listen", "to listen", secret=True),
    "search": Task("Search, for a turn", "to search", secret=True, takes_a_turn=True),
    "force": Task("Force a door", "to force a door", secret=False),
}


def make(
    campaign: Campaign, who: Sequence[Target], kind: str, typed: str, modifier: int, how: str
) -> str:
    """`kind` is one of the tasks, or a kind of roll. Returns what the GM is told."""
    task = TASKS.get(kind)
    roll = "save" if task else kind
    purpose = " ".join(filter(None, (task and task.purpose, typed and f"({typed})")))
    steps.label(f"The check {purpose}".strip())
    if how == "ask":
        if task and task.secret:
            # What the GM typed beside it may be the very thing that is to be found.
            rolls.ask(campaign, who, roll, modifier, task.purpose, secret=True)
        else:
            rolls.ask(campaign, who, roll, modifier, purpose)
        told = ""
    else:
        secret = how == "secret" or (how == "usual" and (task is None or task.secret))
        tried = rolls.roll_for(campaign, who, roll, modifier, secret=secret, purpose=purpose)
        made = [attempt.name for attempt in tried if attempt.attempt.passed]
        told = f"Success: {', '.join(made)}." if made else "Nobody succeeds."
    if task and task.takes_a_turn:
        told += f" {rest.pass_time(campaign, clock.SPANS['turn'])}"
    return told.strip()
