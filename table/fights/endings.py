"""A fight's end and its reopening, which reach both the fight and the adventure around it."""

from django.db import transaction

from adventures.play import survivors
from campaigns.history import steps
from campaigns.models import HistoryStep
from encounters.fights import endings
from encounters.models import Fight
from rules.errors import Illegal
from web import speed


@transaction.atomic
def finish(fight: Fight, ending: endings.Ending) -> str:
    """Returns the URL of the adventure to go back to, if the party is in one."""
    steps.label(f"Ending the fight: {fight.title}")
    endings.finish(fight, ending)
    back = survivors.place(fight, ending)
    speed.save(fight, "ending")
    # Last, since time may have passed in the adventure.
    endings.remember_sheets(fight)
    return back


def step_of_end(fight: Fight) -> HistoryStep | None:
    """None after an upgrade or a load, which bring no history."""
    if reason := endings.why_closed(fight):
        raise Illegal(f"The fight cannot be reopened. {reason}")
    return fight.campaign.history.filter(fighting=True, undone=0, move=0).first()


@transaction.atomic
def reopen_from_notes(fight: Fight) -> None:
    """By what the fight itself has kept of its end."""
    steps.label(f"Reopening the fight: {fight.title}")
    survivors.take_back(fight)
    endings.reopen(fight)
