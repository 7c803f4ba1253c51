"""The loot that the party leaves in the room where it is, and picks up again."""

from django.db import transaction

from adventures import adventure_undo, lookups
from adventures.models import KeyedRoom
from adventures.play import whereabouts
from campaigns.models import Campaign
from characters.items.loot import Floor
from encounters.prepared import prepared
from rules.errors import Illegal


def under_the_party(campaign: Campaign) -> Floor | None:
    here = whereabouts.of(campaign).here
    if here is None:
        return None
    room = lookups.room_in(campaign, here)
    return Floor(adventure_undo.encounters(room), lambda: prepared.leave_pile(room.encounter))


@transaction.atomic
def pick_up(room: KeyedRoom) -> None:
    campaign = room.section.adventure.campaign
    if whereabouts.of(campaign).here != room.pk:
        raise Illegal("The party is not in that room. Enter it first.")
    with adventure_undo.recording(
        campaign, "Picking it up", adventure_undo.encounters(room), adventure_undo.pile(campaign)
    ):
        if not prepared.take_up_pile(room.encounter):
            raise Illegal("Nothing was left here.")
