"""Loading a character or an item for this seat to change."""

from typing import Protocol

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404

from campaigns.models import Membership
from characters.models import Character, Item
from web.speed import built_once


@built_once
def _characters(campaign_id: int, character_id: int) -> QuerySet[Character]:
    return Character.objects.filter(campaign=campaign_id, pk=character_id)


def any_character(seat: Membership, character_id: int) -> Character:
    for character in _characters(seat.campaign_id, character_id):
        character.campaign = seat.campaign
        return character
    raise Http404


class Played(Protocol):
    @property
    def player_id(self) -> int | None: ...


def runs(seat: Membership, character: Played) -> bool:
    return seat.is_gm or character.player_id == seat.pk


def check_runs(seat: Membership, character: Played) -> None:
    if not runs(seat, character):
        raise PermissionDenied(f"{character} is not yours to play. Ask the GM.")


def own_character(seat: Membership, character_id: int) -> Character:
    character = any_character(seat, character_id)
    check_runs(seat, character)
    return character


@built_once
def _at_hand(campaign_id: int, item_id: int) -> QuerySet[Item]:
    items = Item.objects.filter(campaign=campaign_id, pk=item_id, floor=None)
    return items.select_related("character", "wearer")


def any_item(seat: Membership, item_id: int) -> Item:
    """What lies in a room is out of reach until it is picked up."""
    item = next(iter(_at_hand(seat.campaign_id, item_id)), None)
    if item is None:
        raise Http404("That is no longer there.")
    item.campaign = seat.campaign
    if item.owner:
        item.owner.campaign = seat.campaign
    return item


def reachable_item(seat: Membership, item_id: int) -> Item:
    """In one's own pack, the pile or the stash."""
    item = any_item(seat, item_id)
    if item.owner and not runs(seat, item.owner):
        raise PermissionDenied(f"{item.owner} has that. Ask them to hand it over.")
    return item


def own_item(seat: Membership, item_id: int) -> Item:
    item = reachable_item(seat, item_id)
    if not item.owner and not seat.is_gm:
        raise PermissionDenied("That belongs to the party. Take it first.")
    return item


def carried_item(seat: Membership, item_id: int) -> tuple[Item, Character]:
    item = own_item(seat, item_id)
    if item.owner is None:
        raise Http404("Nobody is carrying that. Take it first.")
    return item, item.owner


def may_type_dice(seat: Membership) -> bool:
    return seat.is_gm or seat.campaign.typed_dice
