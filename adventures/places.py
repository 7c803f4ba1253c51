"""An adventure's places: each section, and each run of rooms at which the GM began a new one."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from adventures.models import Adventure, KeyedRoom, RollTable, Section, players_name
from campaigns.history import steps
from rules.errors import Illegal
from rules.exploring import places
from rules.exploring.pace import Chance
from rules.exploring.places import Kind, Start
from web.speed import built_once


class Place(NamedTuple):
    name: str
    kind: Kind
    adventure_id: int
    rooms: list[int]


def _section_name(title: str, adventure: str) -> str:
    return title or adventure


def _in_order(rooms: QuerySet[KeyedRoom]) -> QuerySet[KeyedRoom, Any]:
    return rooms.order_by("section__adventure", "section__position", "position").values_list(
        *("pk", "place", "section", "section__title", "section__kind"),
        *("section__adventure", "section__adventure__title"),
    )


@built_once
def _of_campaign(campaign_id: int) -> QuerySet[KeyedRoom, Any]:
    return _in_order(KeyedRoom.objects.filter(section__adventure__campaign=campaign_id))


def in_campaign(campaign_id: int) -> list[Place]:
    return _places(_of_campaign(campaign_id))


def among(rooms: QuerySet[KeyedRoom]) -> list[Place]:
    """The places of whole sections' rooms, in the order of the key."""
    return _places(_in_order(rooms))


def _places(rows: Iterable[Any]) -> list[Place]:
    found: list[Place] = []
    last_section = None
    for pk, start, section, title, kind, adventure_id, adventure in rows:
        if start:
            found.append(Place(start.name, start.kind, adventure_id, []))
        elif section != last_section:
            name = _section_name(title, adventure)
            found.append(Place(name, places.kind_of(title, kind), adventure_id, []))
        found[-1].rooms.append(pk)
        last_section = section
    return found


def of(room: KeyedRoom) -> Place:
    beside = among(KeyedRoom.objects.filter(section=room.section_id))
    return next(place for place in beside if room.pk in place.rooms)


@built_once
def _last_start(section_id: int, position: int) -> QuerySet[KeyedRoom, Start | None]:
    rooms = KeyedRoom.objects.filter(section=section_id, position__lte=position)
    starts = rooms.filter(place__isnull=False).order_by("-position")
    return starts.values_list("place", flat=True)[:1]


def kind_of(room: KeyedRoom) -> Kind:
    start = next(iter(_last_start(room.section_id, room.position)), None)
    return start.kind if start else room.section.place_kind


def known_as(room: KeyedRoom) -> str:
    return players_name(room.number, room.shown_title, kind_of(room))


@built_once
def _wandering_tables(adventure_id: int) -> QuerySet[RollTable, Any]:
    tables = RollTable.objects.filter(section__adventure=adventure_id, wandering=True)
    return tables.values_list(
        *("pk", "printed_chance", "title", "section__position", "section__title", "section__kind")
    )


def nearest_table(adventure_id: int, position: int, kind: Kind) -> tuple[int | None, Chance | None]:
    """The id and printed chance of the wandering table of that kind nearest to a section."""
    fitting = [
        (abs(at - position), pk, printed)
        for pk, printed, title, at, heading, chosen in _wandering_tables(adventure_id)
        if places.served_by(title, printed, heading, chosen) == kind
    ]
    return min(fitting)[1:] if fitting else (None, None)


@transaction.atomic
def change(room: KeyedRoom, name: str, kind: Kind) -> None:
    """Names the place that the room is in, and says what kind it is."""
    place, adventure = of(room), room.section.adventure
    steps.label(f"Changing {name}")
    if name != place.name:
        _check_name_is_free(adventure, name)
        rename_routes(adventure, place.name, name)
    first = KeyedRoom.objects.filter(pk=place.rooms[0], place__isnull=False)
    if not first.update(place=Start(name, kind)):
        title = room.section.title if name == place.name else name
        Section.objects.filter(pk=room.section_id).update(title=title, kind=kind)


def rename_routes(adventure: Adventure, old: str, new: str) -> None:
    """Journeys' lengths go by their ends' names. An untitled section has its adventure's."""
    old, new = (_section_name(name, adventure.title) for name in (old, new))
    # The way between two adventures is kept by the older.
    for keeper in (adventure, *adventure.campaign.adventures.filter(pk__lt=adventure.pk)):
        routes = places.renamed(keeper.routes, old, new)
        if routes != keeper.routes and (keeper is adventure or not _has_place(keeper, old)):
            keeper.routes = routes
            keeper.save(update_fields=["routes"])


def retitle(adventure: Adventure, title: str) -> None:
    if adventure.sections.filter(title="").exists():
        rename_routes(adventure, adventure.title, title)
    adventure.title = title


def begin(room: KeyedRoom, name: str, kind: Kind) -> None:
    """The new place runs from this room to the next place or section."""
    if of(room).rooms[0] == room.pk:
        raise Illegal("A place begins at this room already. Change that one instead.")
    _check_name_is_free(room.section.adventure, name)
    steps.label(f"Beginning {name}")
    room.place = Start(name, kind)
    room.save(update_fields=["place"])


def join_to_previous(room: KeyedRoom) -> None:
    if not room.place:
        raise Illegal("No place of yours begins at this room.")
    steps.label(f"Joining {room.place.name} to the place before")
    room.place = None
    room.save(update_fields=["place"])


def hand_on(room: KeyedRoom) -> None:
    """A place outlives its first room: the next one begins it."""
    after = room.section.rooms.filter(position__gt=room.position).first() if room.place else None
    if after and not after.place:
        after.place = room.place
        after.save(update_fields=["place"])


def _has_place(adventure: Adventure, name: str) -> bool:
    return any(place.name == name for place in among(adventure.rooms))


def _check_name_is_free(adventure: Adventure, name: str) -> None:
    if _has_place(adventure, name):
        raise Illegal(f"There is a place called {name} already. Give this one another name.")
