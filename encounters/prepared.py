"""Encounters made ready before the game."""

from collections.abc import Sequence

import msgspec
from django.db import transaction
from django.db.models import Max

from campaigns.models import Campaign
from characters import inventory, loot
from characters.things import Thing
from encounters.models import Encounter
from rules import limits
from rules.errors import Illegal
from rules.monsters import Group


def create(campaign: Campaign, name: str, groups: Sequence[Group], notes: str = "") -> Encounter:
    last = campaign.encounters.aggregate(last=Max("position"))["last"] or 0
    return campaign.encounters.create(
        name=name[: limits.NAME],
        notes=notes,
        monsters=msgspec.to_builtins(groups),
        position=last + 1,
    )


def rewrite(encounter: Encounter, name: str, groups: Sequence[Group], notes: str) -> None:
    encounter.name, encounter.notes = name, notes
    encounter.monsters = msgspec.to_builtins(groups)
    encounter.save()


@transaction.atomic
def duplicate(encounter: Encounter) -> Encounter:
    twin = create(encounter.campaign, f"{encounter} (copy)", encounter.groups, encounter.notes)
    set_treasure(twin, encounter.things)
    return twin


@transaction.atomic
def shift(encounter: Encounter, by: int) -> None:
    listed = list(encounter.campaign.encounters.only("position", "campaign_id"))
    at = listed.index(encounter)
    listed.insert(max(0, at + by), listed.pop(at))
    for position, one in enumerate(listed):
        one.position = position
    Encounter.objects.bulk_update(listed, ["position"])


def set_treasure(encounter: Encounter, things: Sequence[Thing]) -> None:
    if len(things) > limits.LINEUP_ROWS:
        raise Illegal(f"An encounter holds at most {limits.LINEUP_ROWS} kinds of treasure.")
    for thing in things:
        inventory.check_amount(thing)
    encounter.treasure = msgspec.to_builtins([thing for thing in things if thing.count])
    encounter.save(update_fields=["treasure"])


@transaction.atomic
def drop_treasure(encounter: Encounter) -> str:
    if encounter.treasure_dropped:
        raise Illegal("This encounter's treasure has been dropped already.")
    encounter.treasure_dropped = True
    encounter.save(update_fields=["treasure_dropped"])
    return loot.find(encounter.campaign, encounter.things)


def set_played(encounter: Encounter, played: bool) -> None:
    """Marking it unplayed also restocks its treasure."""
    encounter.played = played
    encounter.treasure_dropped &= played
    encounter.save(update_fields=["played", "treasure_dropped"])
