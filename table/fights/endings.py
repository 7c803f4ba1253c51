"""A fight's end and its reopening, which reach both the fight and the adventure around it."""

from django.db import transaction

from adventures.play import survivors
from encounters.fights import endings
from encounters.models import Fight
from rules.errors import Illegal


@transaction.atomic
def finish(fight: Fight, ending: endings.Ending) -> str:
    """Returns the URL of the adventure to go back to, if the party is in one."""
    endings.finish(fight, ending)
    back = survivors.place(fight, ending)
    fight.save(update_fields=["ending"])
    # Last, since time may have passed in the adventure.
    endings.remember_sheets(fight)
    return back


@transaction.atomic
def reopen(fight: Fight) -> None:
    if reason := endings.why_closed(fight):
        raise Illegal(f"The fight cannot be reopened. {reason}")
    survivors.take_back(fight)
    endings.reopen(fight)
