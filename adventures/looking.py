"""What the Adventure page is open at, which need not be where the party is."""

from typing import Any, NamedTuple

from django.http import Http404, QueryDict

from adventures import lookups, occupants, panels, prose, rooms
from adventures.models import Adventure, KeyedRoom, RollTable, Section
from adventures.whereabouts import Whereabouts
from campaigns.models import Membership
from characters.panels import pile_size


class Looking(NamedTuple):
    adventure: Adventure
    section: Section | None = None
    room: KeyedRoom | None = None
    table: RollTable | None = None


def at(seat: Membership, query: QueryDict, where: Whereabouts) -> Looking | None:
    """What is asked for, if it is still there; else the party's room, or the newest adventure."""
    for kind in ("room", "table", "section", "adventure"):
        pk = query.get(kind, "")
        if pk.isascii() and pk.isdigit() and len(pk) < 18:
            try:
                return _found(seat, kind, int(pk))
            except Http404:
                break
    if where.room_id:
        return _found(seat, "room", where.room_id)
    newest = seat.campaign.adventures.last()
    return Looking(newest) if newest else None


def _found(seat: Membership, kind: str, pk: int) -> Looking:
    if kind == "room":
        room = lookups.room(seat, pk)
        return Looking(room.section.adventure, room.section, room)
    if kind == "table":
        table = lookups.table(seat, pk)
        return Looking(table.section.adventure, table.section, table=table)
    if kind == "section":
        section = lookups.section(seat, pk)
        return Looking(section.adventure, section)
    return Looking(lookups.adventure(seat, pk))


def centre(looking: Looking, where: Whereabouts) -> dict[str, Any]:
    """What the middle of the page needs."""
    adventure, section, room, table = looking
    if room:
        return _room(room, where)
    if table:
        return {"rows": [(row, prose.html(row.text, table.section)) for row in table.rows]}
    if section:
        return _section(section, where)
    first = adventure.sections.all()[0]
    return {
        "text": prose.html(adventure.notes, first),
        "first_room": adventure.rooms.first(),
        "first_section": first,
        "pictures": adventure.pictures.defer("data"),
        "others": adventure.campaign.adventures.exclude(pk=adventure.pk).only("title", "campaign"),
    }


def _room(room: KeyedRoom, where: Whereabouts) -> dict[str, Any]:
    campaign, encounter, here = (
        room.section.adventure.campaign,
        room.encounter,
        where.here == room.pk,
    )
    context = {"here": here, "before": rooms.neighbour(room, -1), "after": rooms.neighbour(room, 1)}
    if where.alone and not room.visited:
        return context | {"veiled": True}
    words, unfound = campaign.words, encounter.unfound
    worth = sum(one.worth for one in unfound if not (one.dice or one.each))
    return context | {
        "text": prose.html(room.text, room.section),
        "bands": panels.bands(campaign, encounter.groups),
        "fought": occupants.is_fought_in(campaign, room),
        "treasure": [panels.treasure_line(one, words) for one in unfound],
        "worth": words.money(worth) if worth else "",
        "left": [one.thing.worded(words) for one in encounter.left_items],
        "in_pile": pile_size(campaign.pk) if here else 0,
    }


def _section(section: Section, where: Whereabouts) -> dict[str, Any]:
    keyed = list(section.rooms.only("key", "title", "pin", "section"))
    last_pinned = max((at for at, room in enumerate(keyed) if room.pin), default=-1)
    onwards = keyed[last_pinned + 1 :] + keyed
    return {
        "text": prose.html(section.notes, section),
        "map": panels.chart(section, where),
        "to_pin": keyed,
        "next_to_pin": next((room for room in onwards if not room.pin), None),
    }
