"""Changing the key: adding, rewriting, splitting, merging, moving and deleting rooms."""

import re
from collections.abc import Sequence
from functools import cache
from string import ascii_lowercase

from django.db import transaction
from django.db.models import F, Max, Q, QuerySet
from msgspec.structs import replace

from adventures import places
from adventures.editing import corrections, rewriting
from adventures.importing import rows
from adventures.limits import ADVENTURE_ROOMS, ROOM_KEY
from adventures.models import Adventure, Expedition, KeyedRoom, Section, columns_of, room_name
from adventures.room import Contents, Room
from campaigns.history import shelf, steps
from campaigns.models import Campaign
from characters.items import inventory
from encounters.fights import fights
from encounters.models import Encounter
from encounters.prepared import prepared
from rules import limits
from rules.errors import Illegal
from rules.items.treasure import Find
from rules.monsters.stats import Group
from rules.origins import with_new_origin, with_origin
from web.speed import built_once


def next_key(key: str) -> str:
    """13 after 12, and H4 after H3."""
    found = re.fullmatch(r"(.*?)(\d+)[a-z]?", key)
    return f"{found[1]}{int(found[2]) + 1:0{len(found[2])}}"[:ROOM_KEY] if found else ""


def free_key(adventure: Adventure, after: str) -> str:
    """The next key, or if that is taken one that fits between: 4a after 4."""
    keys = adventure.rooms.values_list("key", "also")
    taken = {name.casefold() for key, also in keys for name in (key, *also)}
    stem = re.sub(r"(?<=\d)[a-z]$", "", after)[: ROOM_KEY - 1]
    offered = (next_key(after), *(stem + letter for letter in ascii_lowercase if stem))
    return next((key for key in offered if key and key.casefold() not in taken), "")


@cache
def _next_to(side: str) -> built_once[KeyedRoom]:
    def query(adventure_id: int, section_at: int, room_at: int) -> QuerySet[KeyedRoom]:
        beside = Q(**{"section__position": section_at, f"position__{side}": room_at})
        beyond = Q(**{f"section__position__{side}": section_at})
        rooms = KeyedRoom.objects.filter(beside | beyond, section__adventure=adventure_id)
        rooms = rooms.order_by("section__position", "position")
        return (rooms.reverse() if side == "lt" else rooms)[:1]

    return built_once(query)


def neighbour(room: KeyedRoom, by: int) -> KeyedRoom | None:
    """The room before (-1) or after (1) this one in the key."""
    section, query = room.section, _next_to("lt" if by < 0 else "gt")
    near = next(iter(query(section.adventure_id, section.position, room.position)), None)
    if near and near.section_id == section.pk:
        near.section = section
    return near


@transaction.atomic
def add(section: Section, key: str, title: str, after: KeyedRoom | None = None) -> KeyedRoom:
    adventure = section.adventure
    if adventure.rooms.count() >= ADVENTURE_ROOMS:
        raise Illegal(f"An adventure has at most {ADVENTURE_ROOMS:,} rooms.")
    encounter = rows.new_encounter(adventure.campaign, room_name(key, title), Contents())
    encounter.save()
    position = _make_way(section, after.position + 1) if after else _end_of(section)
    return section.rooms.create(encounter=encounter, position=position, key=key, title=title)


def _end_of(section: Section) -> int:
    last = section.rooms.aggregate(last=Max("position"))["last"]
    return 0 if last is None else int(last) + 1


def _make_way(section: Section, position: int) -> int:
    section.rooms.filter(position__gte=position).update(position=F("position") + 1)
    return position


@transaction.atomic
def store(room: KeyedRoom, value: Room) -> None:
    """Whatever differs in the contents is a correction, and is carried into play."""
    _save_entry(room, value)
    corrections.restate(room, value.contents)


def _save_entry(room: KeyedRoom, value: Room) -> None:
    changed = {name: new for name, new in columns_of(value).items() if new != getattr(room, name)}
    for name, new in changed.items():
        setattr(room, name, new)
    room.save(update_fields=changed)
    if changed.keys() & {"key", "title"}:
        room.encounter.name = str(room)[: limits.NAME]
        room.encounter.save(update_fields=["name"])


def rewrite(room: KeyedRoom, key: str, title: str, text: str, read: rewriting.Read | None) -> None:
    value = replace(rewriting.edited(room.value, title, text, read), key=key)
    # Once it has been named anew it is a room in its own right.
    store(room, value if (key, title) == (room.key, room.title) else replace(value, seam=None))


def answer(room: KeyedRoom, doubt_id: str, key: str) -> None:
    store(room, rewriting.answered(room.value, doubt_id, key))


def correct_treasure(room: KeyedRoom, typed: Sequence[Find]) -> None:
    contents = room.contents
    hoard = tuple(map(with_origin, corrections.retyped(contents.treasure, typed)))
    corrections.restate(room, replace(contents, treasure=hoard))


def correct_monsters(encounter: Encounter, groups: Sequence[Group], **_: object) -> None:
    """Answers `prepared.room_corrected`. Those who have only come there are not its stock."""
    room, guests = encounter.room, prepared.visitors(encounter)
    own = {group.origin for group in encounter.stocked_groups}
    from_elsewhere = {group.origin for group in guests if group.origin}
    stock, staying = [], []
    for group in groups:
        if group.origin in own:
            own.remove(group.origin)
            stock.append(group)
        elif group.left_by_fight or group in guests or group.origin in from_elsewhere:
            staying.append(group)
        else:
            stock.append(with_new_origin(group))
    if tuple(staying) != guests:
        present = [group for group in encounter.monsters if group not in guests]
        prepared.set_monsters(encounter, [*present, *staying], encounter.stocked_groups)
    corrections.restate(room, replace(room.contents, monsters=tuple(stock)))
    before = {group.origin: group for group in guests}
    for guest in staying:
        if guest.origin and guest not in guests:
            corrections.restate_at_home(room, before[guest.origin], guest)


@transaction.atomic
def split(room: KeyedRoom, rest: str, key: str, title: str, read: rewriting.Read) -> KeyedRoom:
    """`rest` is the end of the room's text. What was read from it moves, as play has left it."""
    first, second = rewriting.split(rewriting.placed(room.value, read), rest, key, title)
    going = {group.origin for group in second.contents.monsters}
    going |= {find.origin for find in second.contents.treasure}
    present, hoard = room.encounter.monsters, room.encounter.treasure
    new = add(room.section, key, title, after=room)
    for part, value, moved in ((room, first, False), (new, second, True)):
        _save_entry(part, value)
        here = [group for group in present if (group.origin in going) == moved]
        prepared.set_monsters(part.encounter, here, value.contents.monsters)
        prepared.set_treasure(part.encounter, [f for f in hoard if (f.origin in going) == moved])
    return new


@transaction.atomic
def merge_into_previous(room: KeyedRoom) -> KeyedRoom:
    first = neighbour(room, -1)
    if first is None:
        raise Illegal("No room comes before this one.")
    value, kept, other = rewriting.merged(first.value, room.value), first.encounter, room.encounter
    _save_entry(first, value)
    first.take_note_of(room)
    if room.visited and not first.visited:
        first.visited, first.number, first.shown_title = True, room.number, room.shown_title
        first.save(update_fields=["visited", "number", "shown_title"])
    prepared.set_monsters(kept, kept.monsters + other.monsters, value.contents.monsters)
    hoard = rewriting.in_order(room.seam, kept.treasure + other.treasure, lambda f: f.origin)
    prepared.set_treasure(kept, hoard)
    if left := prepared.left_in(other):
        inventory.put(left, prepared.floor_of(kept))
    Expedition.objects.filter(room=room).update(room=first)
    Expedition.objects.filter(came_from=room).update(came_from=first)
    delete(room)
    return first


@transaction.atomic
def shift(room: KeyedRoom, by: int) -> None:
    """One place up (-1) or down (1), which at the end of a section is into the next."""
    other = neighbour(room, by)
    if other is None:
        raise Illegal(f"It is the {'first' if by < 0 else 'last'} room already.")
    if other.section_id == room.section_id:
        room.position, other.position = other.position, room.position
        room.place, other.place = other.place, room.place
        KeyedRoom.objects.bulk_update([room, other], ["position", "place"])
    else:
        move(room, other.section, first=by > 0)


@transaction.atomic
def move(room: KeyedRoom, section: Section, *, first: bool = False) -> None:
    places.hand_on(room)
    room.position = _make_way(section, 0) if first else _end_of(section)
    room.section, room.pin, room.place = section, None, None
    room.save()


def _check_no_fight(campaign: Campaign, *encounter_ids: int) -> None:
    fight = fights.running(campaign)
    if fight and fight.encounter_id in encounter_ids:
        raise Illegal("The party is fighting there. End the fight first.")


def delete(room: KeyedRoom) -> None:
    """What the party left there goes to the pile."""
    _check_no_fight(room.section.adventure.campaign, room.encounter_id)
    prepared.take_up_pile(room.encounter)
    places.hand_on(room)
    room.encounter.delete()


@transaction.atomic
def delete_adventure(adventure: Adventure) -> None:
    own = Encounter.objects.filter(room__section__adventure=adventure)
    _check_no_fight(adventure.campaign, *own.values_list("pk", flat=True))
    for encounter in own.exclude(floor=None):
        prepared.take_up_pile(encounter)
    campaign = adventure.campaign
    steps.label(f"Deleting {adventure}")
    Adventure.hide(campaign.adventures.filter(pk=adventure.pk), shelf.of_this_step())
    campaign.has_adventure = campaign.adventures.exists()
    campaign.save(update_fields=["has_adventure"])
