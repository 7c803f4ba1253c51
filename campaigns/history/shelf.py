"""What is large or has history is hidden rather than deleted, until its step is dropped.

It is moved to the step's shelf: a draft campaign, which no lookup reaches and which is swept once
no step holds it. A model with a `hide(rows, shelf)` goes there when its making is undone.
"""

from collections.abc import Sequence

from django.db.models import Model
from django.utils import timezone

from campaigns.history import recorder
from campaigns.history.recorder import Row
from campaigns.models import Campaign


def of_this_step() -> int:
    """The shelf's id."""
    now = recorder.current()
    if now and now.shelf:
        return now.shelf
    with recorder.paused():
        shelf = Campaign.objects.create(invitation=None, display=None, draft_since=timezone.now())
    if now:
        now.shelf = shelf.pk
    return shelf.pk


def hides(model: type[Model], ids: Sequence[int]) -> bool:
    if hide := getattr(model, "hide", None):
        hide(model._default_manager.filter(pk__in=ids), of_this_step())
    return bool(hide)


def homed(campaign: Campaign, row: Row) -> Row:
    """A row that came from a draft, which has been swept since, goes back to the shelf instead."""
    if row.get("campaign_id") in (None, campaign.pk):
        return row
    return row | {"campaign_id": of_this_step()}
