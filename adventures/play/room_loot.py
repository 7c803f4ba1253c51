"""The loot that the party leaves in the room where it is, and picks up again."""

from collections.abc import Callable

from django.db import transaction

from adventures import lookups
from adventures.models import KeyedRoom
from adventures.play import whereabouts
from campaigns.history import steps
from campaigns.models import Campaign
from characters.items.inventory import Place
from encounters.prepared import prepared
from rules.errors import Illegal


def under_the_party(campaign: Campaign, **_: object) -> Callable[[], Place] | None:
    """Answers `loot.floor_wanted`."""
    here = whereabouts.of(campaign).here
    if here is None:
        return None
    return lambda: prepared.floor_of(lookups.room_in(campaign, here).encounter)


@transaction.atomic
def pick_up(room: KeyedRoom) -> None:
    campaign = room.section.adventure.campaign
    if whereabouts.of(campaign).here != room.pk:
        raise Illegal("The party is not in that room. Enter it first.")
    steps.label("Picking it up")
    if not prepared.take_up_pile(room.encounter):
        raise Illegal("Nothing was left here.")
