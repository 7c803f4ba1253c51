"""Putting a passage, a picture or a room's title on the players' screens."""

from django.db import transaction

from adventures import places
from adventures.models import KeyedRoom, OnShow, Picture
from adventures.play import whereabouts
from campaigns import log
from campaigns.history import steps
from campaigns.models import Campaign, new_token
from rules.errors import Illegal
from rules.events.expedition import Shown, TitleShown


def passage(campaign: Campaign, text: str) -> None:
    _show(campaign, OnShow(text))


@transaction.atomic
def picture(campaign: Campaign, shown: Picture) -> None:
    if not shown.token:
        shown.token = new_token()
        shown.save(update_fields=["token"])
    _show(campaign, OnShow(picture=shown.token))


@transaction.atomic
def title(room: KeyedRoom) -> str:
    """Tells the players what one room is called. Its key stays with the GM."""
    if not room.visited:
        raise Illegal("The party has not been there. Enter it first.")
    if not room.title:
        raise Illegal("It has no title. Give it one under Edit.")
    if room.shown_title == room.title:
        raise Illegal("The players know its title already.")
    campaign, shown = room.section.adventure.campaign, TitleShown(places.known_as(room), room.title)
    steps.label(f"Showing the title of {room}")
    room.shown_title = room.title
    room.save(update_fields=["shown_title"])
    return log.tell(campaign, shown)


def _show(campaign: Campaign, what: OnShow) -> None:
    if whereabouts.of(campaign).shown != what:
        steps.label(
            "Showing the players a picture" if what.picture else "Showing the players a passage"
        )
        whereabouts.change(campaign, shown=what)
        log.write(campaign, "", [Shown(what.text, what.picture)])


def on_show(campaign: Campaign, **_: object) -> OnShow | None:
    """Answers `pages.shown_wanted`."""
    return whereabouts.of(campaign).shown


def take_down(campaign: Campaign) -> None:
    """It stays in the journal."""
    steps.label("Taking down what was shown")
    whereabouts.change(campaign, shown=None)
