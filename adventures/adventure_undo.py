"""Whatever is done on the Adventure page can be undone there, the latest first."""

from contextlib import AbstractContextManager

from django.db import transaction

from adventures.models import Adventure, Expedition, KeyedRoom, RollTable
from campaigns import undoing
from campaigns.models import Campaign, Undo
from campaigns.undoing import Held, Watch
from characters.xp import ledger
from encounters.models import Encounter
from encounters.prepared import prepared
from rules.errors import Illegal

KIND = "adventure"
# The dialogs for dangers, spells and conditions record theirs as slips.
_UNDONE_HERE = (KIND, "slip")


def recording(
    campaign: Campaign, label: str, *watches: Watch | Held
) -> AbstractContextManager[Undo]:
    return undoing.recording(campaign, KIND, label, *watches)


def editing(adventure: Adventure, label: str) -> AbstractContextManager[Undo]:
    """For a change to the key, which may add, renumber and delete rooms and tables."""
    return recording(
        adventure.campaign,
        label,
        Watch(Encounter.objects.filter(room__section__adventure=adventure)),
        Watch(adventure.sections.all()),
        Watch(KeyedRoom.objects.filter(section__adventure=adventure)),
        Watch(RollTable.objects.filter(section__adventure=adventure)),
        expedition(adventure.campaign, "room_id", "came_from_id"),
    )


def editing_room(room: KeyedRoom) -> AbstractContextManager[Undo]:
    return recording(
        room.section.adventure.campaign,
        f"Editing {room}",
        Watch(Encounter.objects.filter(pk=room.encounter_id)),
        Watch(KeyedRoom.objects.filter(pk=room.pk)),
    )


def forget(campaign: Campaign) -> None:
    undoing.forget(campaign, *_UNDONE_HERE)


def expedition(campaign: Campaign, *columns: str) -> Watch:
    return Watch(Expedition.objects.filter(campaign=campaign), columns)


def encounters(*rooms: KeyedRoom | None) -> Watch:
    return prepared.watch(*(room.encounter_id for room in rooms if room))


def pile(campaign: Campaign) -> Watch:
    return Watch(campaign.items.filter(holder__in=("pile", "floor")))


def latest(campaign: Campaign) -> Undo | None:
    return campaign.undos.filter(kind__in=_UNDONE_HERE).only("label", "campaign").first()


@transaction.atomic
def undo(campaign: Campaign, undo_id: int) -> str:
    last = undoing.latest(campaign, *_UNDONE_HERE)
    if last and last.pk != undo_id:
        raise Illegal(f"Something has happened since, so nothing was undone: {last.label}.")
    undoing.take_back(campaign, last)
    assert last
    for award in campaign.awards.filter(pk=last.details.get("award", 0)):
        if not ledger.is_reversed(award):
            ledger.reverse(award)
    return f"Undone: {last.label}."
