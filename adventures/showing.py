"""Putting a passage or a picture on the players' screens."""

from django.db import transaction

from adventures import whereabouts
from adventures.models import OnShow, Picture
from campaigns import log
from campaigns.models import Campaign, new_token
from rules.events.expedition import Shown


def passage(campaign: Campaign, text: str) -> None:
    _show(campaign, OnShow(text))


@transaction.atomic
def picture(campaign: Campaign, shown: Picture) -> None:
    if not shown.token:
        shown.token = new_token()
        shown.save(update_fields=["token"])
    _show(campaign, OnShow(picture=shown.token))


def _show(campaign: Campaign, what: OnShow) -> None:
    if whereabouts.of(campaign).shown != what:
        whereabouts.change(campaign, shown=what)
        log.write(campaign, "", [Shown(what.text, what.picture)])


def take_down(campaign: Campaign) -> None:
    """It stays in the journal."""
    whereabouts.change(campaign, shown=None)
