"""What the Adventure page is open at, which need not be where the party is."""

from typing import Any, NamedTuple

from django.http import Http404, QueryDict

from adventures import doubts, lookups, places, prose
from adventures.editing import rooms
from adventures.models import Adventure, KeyedRoom, RollTable, Section, players_name
from adventures.play import occupants, panels, playing_alone, rolled_row
from adventures.play.whereabouts import Whereabouts
from campaigns.models import Membership
from characters.items import inventory
from characters.sheets import party
from encounters.prepared import prepared


class OpenAt(NamedTuple):
    adventure: Adventure
    section: Section | None = None
    room: KeyedRoom | None = None
    table: RollTable | None = None
    # Which part of a long text, from 1.
    part: int = 1
    # Whether the viewer has asked for what may give the adventure away.
    spoilers: bool = False


def at(seat: Membership, query: QueryDict, where: Whereabouts) -> OpenAt | None:
    """What is asked for, if it is still there; else the party's room, or the newest adventure."""
    for kind in ("room", "table", "section", "adventure"):
        if pk := _number(query, kind):
            try:
                found = _found(seat, kind, pk)
            except Http404:
                break
            return found._replace(part=_number(query, "part"), spoilers="spoilers" in query)
    if where.room_id:
        return _found(seat, "room", where.room_id)
    newest = seat.campaign.adventures.last()
    return OpenAt(newest) if newest else None


def _number(query: QueryDict, name: str) -> int:
    typed = query.get(name, "")
    return int(typed) if typed.isascii() and typed.isdigit() and len(typed) < 18 else 0


def _found(seat: Membership, kind: str, pk: int) -> OpenAt:
    if kind == "room":
        room = lookups.room(seat, pk)
        return OpenAt(room.section.adventure, room.section, room)
    if kind == "table":
        table = lookups.table(seat, pk)
        return OpenAt(table.section.adventure, table.section, table=table)
    if kind == "section":
        section = lookups.section(seat, pk)
        return OpenAt(section.adventure, section)
    return OpenAt(lookups.adventure(seat, pk))


def centre(open_at: OpenAt, where: Whereabouts) -> dict[str, Any]:
    """What the middle of the page needs."""
    adventure, section, room, table, part, spoilers = open_at
    if room:
        return _room(room, where, part)
    veiled = where.alone and not spoilers
    if table:
        rows = () if veiled else table.rows
        drawn = prose.each(rows, table.section)
        listed = list(zip(rows, drawn, strict=True))
        return {"veiled": veiled, "rows": listed, "rolled": rolled_row.of(table)}
    if section:
        return _section(section, part, veiled=veiled)
    veiled = veiled or (not spoilers and playing_alone.may_yet(adventure))
    return _overview(adventure, where, part, veiled=veiled)


def map_of(open_at: OpenAt, where: Whereabouts) -> panels.OpenMap | None:
    if not (open_at.section and open_at.section.map_id):
        return None
    veiled = where.alone and not open_at.spoilers
    return panels.OpenMap(open_at.adventure.campaign_id, open_at.section.map_id, veiled)


def _overview(
    adventure: Adventure, where: Whereabouts, part: int, *, veiled: bool
) -> dict[str, Any]:
    first = adventure.sections.all()[0]
    return {
        "veiled": veiled,
        "text": prose.opening(adventure.notes)
        if veiled
        else prose.part(adventure.notes, first, part),
        "at": f"?adventure={adventure.pk}&spoilers=1",
        "first_room": adventure.rooms.first(),
        "first_section": first,
        "pictures": () if veiled and where.alone else adventure.pictures.defer("data"),
        "others": adventure.campaign.adventures.exclude(pk=adventure.pk).only("title", "campaign"),
    }


def _room(room: KeyedRoom, where: Whereabouts, part: int) -> dict[str, Any]:
    campaign, encounter, here = (
        room.section.adventure.campaign,
        room.encounter,
        where.here == room.pk,
    )
    context: dict[str, Any] = {"here": here}
    for side, by in (("before", -1), ("after", 1)):
        if near := rooms.neighbour(room, by):
            context |= {
                side: near,
                f"key_{side}": near.key if near.visited or not where.alone else "?",
            }
    if where.alone and not room.visited:
        return context | {"veiled": True}
    words, unfound, kind = campaign.words, encounter.unfound, places.kind_of(room)
    worth = sum(find.worth for find in unfound if not find.each)
    pile = inventory.stacks(inventory.pile(campaign).items()) if here else []
    return context | {
        "text": prose.part(room.text, room.section, part, room),
        "doubts": [doubts.asked(doubt, room.title, room.text) for doubt in room.doubts],
        "at": f"?room={room.pk}",
        "kind": kind,
        "known_as": players_name(room.number, room.shown_title, kind),
        "bands": panels.bands(campaign, encounter.monsters),
        "fought": occupants.is_fought_in(campaign, room),
        "treasure": [
            (key, panels.treasure_line(find.rest, words))
            for key, find in prepared.caches(encounter).items()
            if not find.found
        ],
        "worth": words.money(worth) if worth else "",
        "left": inventory.stacks(prepared.left_in(encounter)),
        "pile": pile,
        "coins": any(stack.first.tiny for stack in pile),
        "takers": party.active(campaign) if pile and not campaign.fighting else [],
    }


def _section(section: Section, part: int, *, veiled: bool) -> dict[str, Any]:
    keyed = list(section.rooms.only("key", "title", "pin", "section"))
    last_pinned = max((at for at, room in enumerate(keyed) if room.pin), default=-1)
    onwards = keyed[last_pinned + 1 :] + keyed
    return {
        "veiled": veiled,
        "heading": next(
            shown
            for shown in playing_alone.sections(section.adventure, alone=veiled)
            if shown == section
        ),
        "text": None if veiled else prose.part(section.notes, section, part),
        "at": f"?section={section.pk}&spoilers=1",
        "to_pin": keyed,
        "next_to_pin": next((room for room in onwards if not room.pin), None),
    }
