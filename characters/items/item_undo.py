"""Undo for what destroys things or spends money: the latest such act of each holder."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce
from operator import or_

from campaigns import undoing
from campaigns.models import Campaign, Undo
from campaigns.undoing import Held, Watch
from characters.items.inventory import Place
from characters.models import Haul
from characters.xp import ledger
from rules.errors import Illegal

# The kind of undo for the pile and the stash, which only a GM takes from for good.
PARTYS = "loot"
TOWN = "town"


def kind_for(character_id: int | None) -> str:
    return f"pack {character_id}" if character_id else PARTYS


@contextmanager
def undoable(campaign: Campaign, kind: str, label: str, *watches: Watch | Held) -> Iterator[Undo]:
    """The ledger only grows, so awards are noted to be reversed instead of being watched."""
    last = campaign.awards.values_list("number", flat=True).first() or 0
    hauls = Haul.objects.filter(award__campaign=campaign, award__number__gt=last)
    with undoing.recording(campaign, kind, label, *watches, Watch(hauls)) as undo:
        yield undo
        awards = campaign.awards.filter(number__gt=last).values_list("number", flat=True)
        undo.details |= {"clock": campaign.clock, "awards": list(awards)}


@contextmanager
def undoable_at(place: Place, *others: Place) -> Iterator[Undo]:
    """The block sets the label to the words that it logs."""
    kind = kind_for(place.character.pk if place.character else None)
    # One watch for them all, so that an item that goes between them does not count as new.
    items = reduce(or_, (watched.items() for watched in (place, *others)))
    with undoable(place.campaign, kind, "", Watch(items)) as undo:
        yield undo


def offered(campaign: Campaign, kind: str) -> Undo | None:
    """Once time has passed the party is elsewhere, and what it dropped is gone."""
    undo = undoing.latest(campaign, kind)
    return undo if undo and _is_open(campaign, undo) else None


def offered_to_each(campaign: Campaign) -> dict[int, Undo]:
    """What is `offered` for each pack, by its character's id."""
    oldest_first = campaign.undos.filter(kind__startswith="pack ").defer("changes").reverse()
    latest = {int(undo.kind.removeprefix("pack ")): undo for undo in oldest_first}
    return {pk: undo for pk, undo in latest.items() if _is_open(campaign, undo)}


def _is_open(campaign: Campaign, undo: Undo) -> bool:
    return (undo.details["clock"], undo.fighting) == (campaign.clock, campaign.fighting)


def take_back(campaign: Campaign, kind: str, undo_id: str) -> str:
    """`undo_id` is the one that was shown, so that a second tap undoes nothing more."""
    undo = offered(campaign, kind)
    if undo is None or str(undo.pk) != undo_id:
        raise Illegal("That can no longer be undone.")
    undoing.take_back(campaign, undo)
    for award in campaign.awards.filter(number__in=undo.details["awards"]):
        if not ledger.is_reversed(award):
            ledger.reverse(award)
    return f"Undone: {undo.label}"
