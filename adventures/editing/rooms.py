"""Changing the key: adding, rewriting, splitting, merging, moving and deleting rooms."""

import re

from django.db import transaction
from django.db.models import F, Max, Q

from adventures.editing.corrections import keep_corrections
from adventures.editing.rereading import Reader
from adventures.importing import readings, rows
from adventures.limits import ADVENTURE_ROOMS, ROOM_KEY
from adventures.models import Adventure, Contents, Expedition, KeyedRoom, Section, room_name
from campaigns.history import shelf, steps
from campaigns.models import Campaign
from characters.items import inventory
from encounters.fights import fights
from encounters.models import Encounter
from encounters.prepared import prepared
from readers import modules
from rules import limits
from rules.errors import Illegal


def next_key(key: str) -> str:
    """13 after 12, and H4 after H3."""
    found = re.fullmatch(r"(.*?)(\d+)[a-z]?", key)
    return f"{found[1]}{int(found[2]) + 1:0{len(found[2])}}"[:ROOM_KEY] if found else ""


def neighbour(room: KeyedRoom, by: int) -> KeyedRoom | None:
    """The room before (-1) or after (1) this one in the key."""
    side, order = ("lt", "-position") if by < 0 else ("gt", "position")
    section = room.section
    near = section.rooms.filter(**{f"position__{side}": room.position}).order_by(order).first()
    if near:
        return near
    beyond = section.adventure.rooms.filter(Q(**{f"section__position__{side}": section.position}))
    return (beyond.reverse() if by < 0 else beyond).first()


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
def rewrite(room: KeyedRoom, key: str, title: str, text: str) -> None:
    room.key, room.title, room.text = key, title, text
    room.save()
    room.encounter.name = str(room)[: limits.NAME]
    room.encounter.save(update_fields=["name"])


@transaction.atomic
def read_again(room: KeyedRoom, read: modules.KeyedRoom) -> None:
    new = readings.contents_of(read)
    merged = keep_corrections(room.read_as, room.contents, new)
    _stock(room, merged, new)
    room.doubts = readings.doubts_of(read)
    room.save()


def _stock(room: KeyedRoom, contents: Contents, read_as: Contents) -> None:
    """Survivors are left as they are: the dead stay dead until the room is restocked."""
    room.read_as = read_as
    column = "monsters" if room.encounter.stocked is None else "stocked"
    setattr(room.encounter, column, contents.monsters)
    room.encounter.save(update_fields=[column])
    if contents.treasure != room.encounter.finds:
        prepared.set_finds(room.encounter, contents.treasure)


@transaction.atomic
def split(room: KeyedRoom, rest: str, key: str, title: str, reader: Reader) -> KeyedRoom:
    """`rest` is the end of the room's text. What is read from it moves with it, as corrected."""
    kept = room.text.rstrip().removesuffix(rest).rstrip()
    if not kept or kept == room.text.rstrip():
        raise Illegal("The room's text has changed. Pick where to split it again.")
    first, second = reader.room(kept), reader.room(rest)
    staying, moving = readings.contents_of(first), readings.contents_of(second)
    monsters = {monster.monster.name for monster in moving.monsters}
    monsters -= {monster.monster.name for monster in staying.monsters}
    finds = {treasure.name for treasure in moving.treasure} - {
        treasure.name for treasure in staying.treasure
    }

    def share(contents: Contents, *, moved: bool) -> Contents:
        return Contents(
            tuple(
                monster
                for monster in contents.monsters
                if (monster.monster.name in monsters) == moved
            ),
            tuple(treasure for treasure in contents.treasure if (treasure.name in finds) == moved),
        )

    last, now, encounter = room.read_as, room.contents, room.encounter
    standing, played, hoard = encounter.monsters, encounter.stocked is not None, encounter.treasure
    new = add(room.section, key, title, after=room)
    for part, text, read, moved in ((room, kept, first, False), (new, rest, second, True)):
        prepared.set_treasure(part.encounter, hoard)
        _stock(part, share(now, moved=moved), share(last, moved=moved))
        if played:
            prepared.leave(part.encounter, () if moved else standing)
        part.text = text
        read_again(part, read)
    return new


@transaction.atomic
def merge_into_previous(room: KeyedRoom) -> KeyedRoom:
    first = neighbour(room, -1)
    if first is None:
        raise Illegal("No room comes before this one.")
    _check_no_fight(first.section.adventure.campaign, first.encounter_id)
    # Its key and title were words of the module too.
    heading = f"{room.key}. {room.title}".strip(". ")
    first.text = "\n\n".join(filter(None, (first.text, heading and f"**{heading}**", room.text)))
    first.doubts += room.doubts
    if not first.visited:
        first.visited, first.number, first.shown_title = room.visited, room.number, room.shown_title
    kept, other = first.encounter, room.encounter
    standing, hoard = kept.monsters + other.monsters, kept.treasure + other.treasure
    played = kept.stocked is not None or other.stocked is not None
    _stock(
        first,
        _together(first.contents, room.contents),
        _together(first.read_as, room.read_as),
    )
    if played:
        prepared.leave(kept, standing)
    prepared.set_treasure(kept, hoard)
    if left := prepared.left_in(other):
        inventory.put(left, prepared.floor_of(kept))
    first.save()
    Expedition.objects.filter(room=room).update(room=first)
    Expedition.objects.filter(came_from=room).update(came_from=first)
    delete(room)
    return first


def _together(kept: Contents, other: Contents) -> Contents:
    return Contents(kept.monsters + other.monsters, kept.treasure + other.treasure)


@transaction.atomic
def shift(room: KeyedRoom, by: int) -> None:
    """One place up (-1) or down (1), which at the end of a section is into the next."""
    other = neighbour(room, by)
    if other is None:
        raise Illegal(f"It is the {'first' if by < 0 else 'last'} room already.")
    if other.section_id == room.section_id:
        room.position, other.position = other.position, room.position
        KeyedRoom.objects.bulk_update([room, other], ["position"])
    else:
        move(room, other.section, first=by > 0)


@transaction.atomic
def move(room: KeyedRoom, section: Section, *, first: bool = False) -> None:
    room.position = _make_way(section, 0) if first else _end_of(section)
    room.section, room.pin = section, None
    room.save()


def _check_no_fight(campaign: Campaign, *encounter_ids: int) -> None:
    fight = fights.running(campaign)
    if fight and fight.encounter_id in encounter_ids:
        raise Illegal("The party is fighting there. End the fight first.")


def delete(room: KeyedRoom) -> None:
    """What the party left there goes to the pile."""
    _check_no_fight(room.section.adventure.campaign, room.encounter_id)
    prepared.take_up_pile(room.encounter)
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
