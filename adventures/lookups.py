"""An adventure's parts, found from the viewer's seat."""

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from adventures.models import Adventure, KeyedRoom, Picture, RollTable, Section
from campaigns.models import Campaign, Membership
from web.speed import built_once


def adventure(seat: Membership, adventure_id: int) -> Adventure:
    return get_object_or_404(seat.campaign.adventures, pk=adventure_id)


def section(seat: Membership, section_id: int) -> Section:
    sections = Section.objects.filter(adventure__campaign=seat.campaign)
    found = get_object_or_404(sections.select_related("adventure"), pk=section_id)
    found.adventure.campaign = seat.campaign
    return found


def room(seat: Membership, room_id: int) -> KeyedRoom:
    return room_in(seat.campaign, room_id)


@built_once
def _rooms(campaign_id: int, room_id: int) -> QuerySet[KeyedRoom]:
    rooms = KeyedRoom.objects.filter(section__adventure__campaign=campaign_id, pk=room_id)
    rooms = rooms.select_related("encounter", "section__adventure")
    return rooms.defer("section__notes", "section__adventure__notes")


def room_in(campaign: Campaign, room_id: int) -> KeyedRoom:
    found = next(iter(_rooms(campaign.pk, room_id)), None)
    if found is None:
        raise Http404
    found.encounter.campaign = found.section.adventure.campaign = campaign
    return found


def table(seat: Membership, table_id: int) -> RollTable:
    tables = RollTable.objects.filter(section__adventure__campaign=seat.campaign)
    found = get_object_or_404(tables.select_related("section__adventure"), pk=table_id)
    found.section.adventure.campaign = seat.campaign
    return found


def picture(seat: Membership, picture_id: int) -> Picture:
    pictures = Picture.objects.filter(adventure__campaign=seat.campaign)
    return get_object_or_404(pictures.defer("data"), pk=picture_id)


@built_once
def _own_pictures(campaign_id: int, picture_id: int) -> QuerySet[Picture, int]:
    own = Picture.objects.filter(adventure__campaign=campaign_id, pk=picture_id)
    return own.values_list("pk", flat=True)


def picture_id(seat: Membership, asked: int) -> int:
    if not _own_pictures(seat.campaign_id, asked):
        raise Http404
    return asked
