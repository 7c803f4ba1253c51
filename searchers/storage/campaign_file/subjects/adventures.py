"""Adventures with their pictures, sections, tables and rooms, and where the party is."""

from collections import defaultdict
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta

from adventures import models
from adventures.importing.validation import check_origins
from adventures.maps import floors, pictures
from adventures.models import OnShow
from adventures.room import Contents, Entry, Text
from campaigns import staging
from campaigns.models import Campaign
from encounters.models import Encounter
from rules import limits
from rules.dice import Dice
from rules.events.expedition import Token
from rules.exploring import validation
from rules.exploring.lights import Light
from rules.exploring.meetings import Meeting
from rules.exploring.pace import Chance, Pace
from rules.exploring.places import Journey, Kind, Route
from rules.exploring.tables import TableRow
from rules.fight.validation import require
from rules.maps import plans
from rules.monsters.stats import Group, Name
from searchers.storage.campaign_file.records import (
    Clock,
    Ids,
    M,
    Position,
    Positions,
    Record,
    check_distinct,
    check_points_into,
    columns,
    record,
    within,
)
from web.pacing import give_way

if TYPE_CHECKING:
    from searchers.storage.campaign_file.format import CampaignFile


Count = Annotated[int, Meta(ge=0, le=limits.CLOCK_TURNS)]


class Adventure(Record):
    title: Name
    notes: Text = ""
    numbers: Pace = Pace()
    routes: tuple[Route, ...] = ()


class Picture(Record):
    adventure: Position
    name: Name
    width: Count
    height: Count
    data: bytes
    token: Token = ""


class FloorPlan(Record):
    picture: Position
    plan: plans.Plan = plans.Plan()


class PlayersMap(Record):
    picture: Position
    on: bool = False
    seen: tuple[plans.Id, ...] = ()


class Section(Record):
    adventure: Position
    position: Count
    title: Name = ""
    notes: Text = ""
    map: Position | None = None
    wandering: Position | None = None
    at_large: tuple[Group, ...] = ()
    kind: Kind | None = None


class Table(Record):
    section: Position
    title: Name
    dice: Dice
    wandering: bool = False
    printed_chance: Chance | None = None
    doubts: tuple[str, ...] = ()
    entries: tuple[TableRow, ...] = ()
    heard: tuple[int, ...] = ()


class Room(Entry, kw_only=True):
    section: Position
    encounter: Position
    position: Count
    visited: bool = False
    number: Count = 0
    shown_title: Name = ""
    note: Text = ""


class Expedition(Record):
    room: Position | None = None
    came_from: Position | None = None
    began: Clock | None = None
    lights: tuple[Light, ...] = ()
    meeting: Meeting | None = None
    shown: OnShow | None = None
    alone: bool = False
    journey: Journey | None = None


def write(file: "CampaignFile", campaign: Campaign, positions: Positions) -> None:
    def rows(model: type[M], path: str) -> list[M]:
        found = model._default_manager.filter(**{path: campaign}).order_by("pk")
        return list(positions.number(found))

    # All are numbered first, since sections and tables point at each other.
    adventures = rows(models.Adventure, "campaign")
    drawn = rows(models.Picture, "adventure__campaign")
    sections = rows(models.Section, "adventure__campaign")
    tables = rows(models.RollTable, "section__adventure__campaign")
    rooms = rows(models.KeyedRoom, "section__adventure__campaign")
    more = file.more
    more.adventures = [record(Adventure, adventure) for adventure in adventures]
    more.pictures = [
        record(Picture, picture, adventure=positions.of(models.Adventure, picture.adventure_id))
        for picture in drawn
    ]
    more.floor_plans = [
        record(FloorPlan, floor, picture=positions.of(models.Picture, floor.picture_id))
        for floor in rows(models.FloorPlan, "picture__adventure__campaign")
    ]
    more.players_maps = [
        record(PlayersMap, known, picture=positions.of(models.Picture, known.picture_id))
        for known in rows(models.PlayersMap, "picture__adventure__campaign")
    ]
    more.sections = [
        record(
            Section,
            section,
            adventure=positions.of(models.Adventure, section.adventure_id),
            map=positions.of(models.Picture, section.map_id),
            wandering=positions.of(models.RollTable, section.wandering_id),
        )
        for section in sections
    ]
    more.tables = [
        record(Table, table, section=positions.of(models.Section, table.section_id))
        for table in tables
    ]
    more.rooms = [
        record(
            Room,
            room,
            section=positions.of(models.Section, room.section_id),
            encounter=positions.of(Encounter, room.encounter_id),
        )
        for room in rooms
    ]
    more.expeditions = [
        record(
            Expedition,
            expedition,
            room=positions.of(models.KeyedRoom, expedition.room_id),
            came_from=positions.of(models.KeyedRoom, expedition.came_from_id),
        )
        for expedition in rows(models.Expedition, "campaign")
    ]


@within("The adventures")
def check(file: "CampaignFile") -> None:
    more = file.more
    for picture in more.pictures:
        check_points_into(more.adventures, picture.adventure, "an adventure")
        pictures.size_of(picture.data)
    for floor in more.floor_plans:
        check_points_into(more.pictures, floor.picture, "a picture")
        plans.check(floor.plan)
    for known in more.players_maps:
        check_points_into(more.pictures, known.picture, "a picture")
    check_distinct([floor.picture for floor in more.floor_plans], "floor plans")
    check_distinct([known.picture for known in more.players_maps], "players' maps")
    for section in more.sections:
        check_points_into(more.adventures, section.adventure, "an adventure")
        check_points_into(more.pictures, section.map, "a picture")
        check_points_into(more.tables, section.wandering, "a table")
    sectioned = {section.adventure for section in more.sections}
    require(len(sectioned) == len(more.adventures), "An adventure has no section.")
    for table in more.tables:
        check_points_into(more.sections, table.section, "a section")
    for room in more.rooms:
        check_points_into(more.sections, room.section, "a section")
        check_points_into(file.encounters, room.encounter, "an encounter")
    check_distinct([room.encounter for room in more.rooms], "rooms")
    stocks: dict[int, list[Contents]] = defaultdict(list)
    for room in more.rooms:
        own = file.encounters[room.encounter]
        stock = Contents(own.groups if own.stocked is None else own.stocked, own.treasure)
        stocks[more.sections[room.section].adventure].append(stock)
    for in_adventure in stocks.values():
        check_origins(in_adventure)
    for expedition in more.expeditions:
        check_points_into(more.rooms, expedition.room, "a room")
        check_points_into(more.rooms, expedition.came_from, "a room")
        validation.check(expedition.meeting)
    for holder in (*more.adventures, *more.sections, *more.tables, *more.rooms):
        validation.check(holder)
        give_way()


def load(file: "CampaignFile", campaign: Campaign, ids: Ids) -> None:
    more = file.more
    ids.insert(
        models.Adventure(campaign=campaign, **columns(adventure)) for adventure in more.adventures
    )
    ids.insert(
        models.Picture(
            adventure_id=ids.at(models.Adventure, picture.adventure),
            **columns(picture, "adventure"),
        )
        for picture in more.pictures
    )
    staging.insert(
        models.FloorPlan(
            picture_id=ids.at(models.Picture, floor.picture),
            plan=floor.plan,
            digest=floors.digest(floor.plan),
        )
        for floor in more.floor_plans
    )
    staging.insert(
        models.PlayersMap(
            picture_id=ids.at(models.Picture, known.picture), **columns(known, "picture")
        )
        for known in more.players_maps
    )
    sections = ids.insert(
        models.Section(
            adventure_id=ids.at(models.Adventure, section.adventure),
            map_id=ids.at(models.Picture, section.map),
            **columns(section, "adventure", "map", "wandering"),
        )
        for section in more.sections
    )
    ids.insert(
        models.RollTable(
            section_id=ids.at(models.Section, table.section), **columns(table, "section")
        )
        for table in more.tables
    )
    for row, section in zip(sections, more.sections, strict=True):
        if section.wandering is not None:
            row.wandering_id = ids.at(models.RollTable, section.wandering)
            row.save(update_fields=["wandering"])
    ids.insert(
        models.KeyedRoom(
            section_id=ids.at(models.Section, room.section),
            encounter_id=ids.at(Encounter, room.encounter),
            **columns(room, "section", "encounter"),
        )
        for room in more.rooms
    )
    staging.insert(
        models.Expedition(
            campaign=campaign,
            room_id=ids.at(models.KeyedRoom, expedition.room),
            came_from_id=ids.at(models.KeyedRoom, expedition.came_from),
            **columns(expedition, "room", "came_from"),
        )
        for expedition in more.expeditions
    )
