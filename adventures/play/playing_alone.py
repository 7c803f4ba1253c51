"""Keeps rooms and sections that the party has not entered from someone who plays alone."""

from typing import Any

from django.db.models import QuerySet

from adventures.models import Adventure, Expedition, KeyedRoom, RollTable, Section, room_name
from adventures.places import Place
from campaigns.models import Campaign
from web.speed import built_once


@built_once
def _alone(campaign_id: int) -> QuerySet[Expedition, bool]:
    return Expedition.objects.filter(campaign=campaign_id).values_list("alone", flat=True)


def plays_alone(campaign: Campaign) -> bool:
    return any(_alone(campaign.pk))


def may_yet(adventure: Adventure) -> bool:
    """Whether the GM may yet choose to play alone: nobody else is seated, and it is not begun."""
    return (
        adventure.campaign.seats.count() == 1 and not adventure.rooms.filter(visited=True).exists()
    )


def name_of(room: KeyedRoom) -> str:
    """What the GM's screen may call a room."""
    veiled = not room.visited and plays_alone(room.section.adventure.campaign)
    return "a room not yet entered" if veiled else str(room)


@built_once
def _sections(adventure_id: int) -> QuerySet[Section]:
    return Section.objects.filter(adventure=adventure_id).defer("notes")


def sections(adventure: Adventure, *, alone: bool) -> list[Section]:
    """The sections for display only, since one not yet entered may be titled by its number."""
    found = _sections(adventure.pk)
    for section in found:
        section.adventure = adventure
    if alone:
        entered = set(adventure.rooms.filter(visited=True).values_list("section_id", flat=True))
        for number, section in enumerate(found, 1):
            if section.pk not in entered:
                section.title = f"Section {number}"
    return found


def entered(places: list[Place]) -> set[int]:
    """The ids of the rooms entered in those places' adventures."""
    adventures = {place.adventure_id for place in places}
    rooms = KeyedRoom.objects.filter(section__adventure__in=adventures, visited=True)
    return set(rooms.values_list("pk", flat=True))


def tables(adventure: Adventure, found: list[RollTable]) -> list[RollTable]:
    """Leaves out the tables named after a room or a section that is not yet entered."""
    unentered = adventure.rooms.filter(visited=False).values_list("title", flat=True)
    unreached = adventure.sections.filter(rooms__isnull=False).exclude(rooms__visited=True)
    titles = {*unentered, *unreached.values_list("title", flat=True)}
    return [table for table in found if table.title not in titles]


@built_once
def _rooms(adventure_id: int) -> QuerySet[KeyedRoom, Any]:
    return KeyedRoom.of(adventure_id).values_list("pk", "key", "title", "visited", "section_id")


def room_choices(
    adventure: Adventure, *, but: int | None = None
) -> list[tuple[str, list[tuple[int, str]]]]:
    """The rooms as a form's choices, grouped by section."""
    alone = plays_alone(adventure.campaign)
    titles = {section.pk: str(section) for section in sections(adventure, alone=alone)}
    groups: dict[str, list[tuple[int, str]]] = {}
    for pk, key, title, visited, section_id in _rooms(adventure.pk):
        if pk != but and (visited or not alone):
            groups.setdefault(titles[section_id], []).append((pk, room_name(key, title)))
    return list(groups.items())
