"""Between an adventure's rows and its record."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from adventures.importing.records import (
    AdventureRecord,
    PictureRecord,
    SectionRecord,
    TableRecord,
)
from adventures.maps import floors, pictures
from adventures.models import Adventure, KeyedRoom, RollTable, Section, columns_of, room_name
from adventures.room import Contents
from campaigns import staging
from campaigns.models import Campaign
from encounters.models import Encounter
from encounters.prepared import prepared


def write(adventure: Adventure) -> AdventureRecord:
    """As it was stocked, with nothing that the party has done."""
    drawn = list(adventure.pictures.all())
    positions = {picture.pk: at for at, picture in enumerate(drawn)}
    tables = list(adventure.tables)
    listed = {table.pk: at for at, table in enumerate(tables)}
    sections = {
        section.pk: SectionRecord(
            section.title,
            section.notes,
            positions.get(section.map_id or 0),
            listed.get(section.wandering_id or 0),
            kind=section.kind,
        )
        for section in adventure.sections.all()
    }
    for room in adventure.rooms.select_related("encounter"):
        sections[room.section_id].rooms.append(room.value)
    for table in tables:
        sections[table.section_id].tables.append(
            TableRecord(
                table.title,
                table.die,
                table.rows,
                table.wandering,
                table.chance,
                table.doubts,
            )
        )
    return AdventureRecord(
        adventure.title,
        list(sections.values()),
        adventure.notes,
        adventure.pace,
        [PictureRecord(picture.name, bytes(picture.data), floors.of(picture)) for picture in drawn],
        adventure.routes,
    )


def store(campaign: Campaign, record: AdventureRecord) -> Adventure:
    with drafted(record) as adventure, transaction.atomic():
        return hand_over(adventure, campaign)


@contextmanager
def drafted(record: AdventureRecord) -> Iterator[Adventure]:
    """Written in short pieces where nobody sees it, and swept unless it is handed over."""
    with staging.draft(name=record.title) as hidden:
        yield _insert(hidden, record)


def hand_over(adventure: Adventure, campaign: Campaign) -> Adventure:
    pictures.check_room(campaign.pk, pictures.bytes_in(adventure.campaign_id))
    staging.hand_over(adventure.campaign, campaign, Adventure, Encounter)
    adventure.campaign, campaign.has_adventure = campaign, True
    campaign.save(update_fields=["has_adventure"])
    return adventure


def _insert(campaign: Campaign, record: AdventureRecord) -> Adventure:
    adventure = campaign.adventures.create(
        title=record.title,
        notes=record.notes,
        numbers=record.pace,
        routes=record.routes,
    )
    drawn = [pictures.add(adventure, picture.name, picture.webp) for picture in record.pictures]
    for row, picture in zip(drawn, record.pictures, strict=True):
        if picture.plan.shapes:
            floors.store(row, picture.plan)
    sections = staging.insert(
        Section(
            adventure=adventure,
            position=at,
            title=section.title,
            notes=section.notes,
            kind=section.kind,
            map=None if section.map is None else drawn[section.map],
        )
        for at, section in enumerate(record.sections)
    )
    own = staging.insert(
        new_encounter(campaign, room_name(room.key, room.title), room.contents)
        for room in record.rooms
    )
    stocked = iter(own)
    pairs = list(zip(sections, record.sections, strict=True))
    staging.insert(
        KeyedRoom(
            section=section,
            encounter=next(stocked),
            position=at,
            **columns_of(room),
        )
        for section, saved in pairs
        for at, room in enumerate(saved.rooms)
    )
    tables = staging.insert(
        RollTable(
            section=section,
            title=table.title,
            dice=table.die,
            wandering=table.wandering,
            printed_chance=table.chance,
            doubts=table.doubts,
            entries=table.rows,
        )
        for section, saved in pairs
        for table in saved.tables
    )
    for section, saved in pairs:
        section.wandering = None if saved.wandering is None else tables[saved.wandering]
    Section.objects.bulk_update(sections, ["wandering"])
    return adventure


def new_encounter(campaign: Campaign, name: str, contents: Contents) -> Encounter:
    return prepared.unsaved(campaign, name, contents.monsters, contents.treasure)
