"""What a seat may find, apart from the log and the roster. It is read once for each revision."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from django.urls import reverse

from adventures.finding import words
from adventures.models import Adventure, page_url, room_name
from adventures.play import playing_alone
from campaigns.models import Membership
from campaigns.notes.views import readable
from characters import lookups
from characters.models import Item
from rules.exploring import meetings


class Hit(NamedTuple):
    kind: str
    title: str
    url: str
    where: str = ""
    key: str = ""
    dialog: bool = False


class Entry(NamedTuple):
    hit: Hit
    name: str
    text: str
    keys: frozenset[words.Key]
    section_id: int
    adventure_id: int


@dataclass(frozen=True)
class Viewer:
    """Equal for requests that may be given the same answer."""

    stamp: tuple[object, ...]
    seat: Membership = field(compare=False)

    @classmethod
    def at(cls, seat: Membership) -> "Viewer":
        campaign = seat.campaign
        return cls((campaign.pk, campaign.created, campaign.revision, seat.is_gm, seat.pk), seat)


# Every action raises the revision, and few change any text.
_searchable = lru_cache(maxsize=4096)(words.searchable)


def _entry(
    hit: Hit,
    *texts: str,
    keys: frozenset[words.Key] = frozenset(),
    section_id: int = 0,
    adventure_id: int = 0,
) -> Entry:
    name = _searchable(hit.title)
    return Entry(hit, name, name + _searchable(*texts), keys, section_id, adventure_id)


@lru_cache(maxsize=32)
def entries(viewer: Viewer) -> tuple[Entry, ...]:
    seat, found = viewer.seat, list[Entry]()
    if seat.is_gm:
        alone = playing_alone.plays_alone(seat.campaign)
        for adventure in seat.campaign.adventures.all():
            found += _of_adventure(adventure, alone=alone)
        for pk, name in seat.campaign.encounters.filter(room=None).values_list("pk", "name"):
            url = reverse("encounter", args=[seat.campaign_id, pk])
            found.append(_entry(Hit("Encounters", name, url)))
    return (*found, *_of_party(seat), *_written(seat))


def _of_adventure(adventure: Adventure, *, alone: bool) -> Iterator[Entry]:
    """Playing alone, the notes are closed, and a room not yet entered has only its key."""
    page = page_url(adventure.campaign_id)
    titles = {part.pk: str(part) for part in playing_alone.sections(adventure, alone=alone)}
    marks = {
        pk: words.mark_of(title) for pk, title in adventure.sections.values_list("pk", "title")
    }
    rooms = adventure.rooms.values_list(
        *("pk", "section_id", "key", "also", "visited"),
        *("encounter__monsters", "encounter__treasure", "title", "text", "note"),
    )
    for pk, section_id, key, also, visited, monsters, hoard, title, *texts in rooms:
        texts += meetings.roll_call(monsters), *(find.name for find in hoard)
        if alone and not visited:
            title, texts = "", []
        own = [words.key_of(name) for name in (key, *also) if name]
        yield _entry(
            Hit("Rooms", title, f"{page}?room={pk}", titles[section_id], key),
            *texts,
            keys=frozenset([*own, *(marks[section_id] + name for name in own)]),
            section_id=section_id,
            adventure_id=adventure.pk,
        )
    yield from _lying_in(adventure)
    tables = list(adventure.tables)
    for table in playing_alone.tables(adventure, tables) if alone else tables:
        yield _entry(
            Hit("Tables", table.title, f"{page}?table={table.pk}", titles[table.section_id]),
            *(row.text for row in table.rows if not alone),
            section_id=table.section_id,
            adventure_id=adventure.pk,
        )
    if alone:
        return
    hit = Hit("Notes", adventure.title, f"{page}?adventure={adventure.pk}")
    yield _entry(hit, adventure.notes, adventure_id=adventure.pk)
    for pk, notes in adventure.sections.values_list("pk", "notes"):
        hit = Hit("Notes", titles[pk], f"{page}?section={pk}", adventure.title)
        yield _entry(hit, notes, section_id=pk, adventure_id=adventure.pk)


def _title(item: Item, *, for_gm: bool) -> str:
    return f"{item.title} ({item.truth.name})" if item.truth and for_gm else item.title


def _lying_in(adventure: Adventure) -> Iterator[Entry]:
    rooms = adventure.rooms.filter(encounter__floor__isnull=False)
    columns = "encounter__floor", "pk", "section_id", "key", "title"
    floors = {floor: room for floor, *room in rooms.values_list(*columns)}
    lying = adventure.campaign.items.filter(floor__in=floors)
    things = ((_title(item, for_gm=True), item.floor_id) for item in lying if not item.coin)
    for name, floor in dict.fromkeys(things):
        pk, section_id, key, title = floors[floor]
        hit = Hit("Items", name, page_url(adventure.campaign_id, room=pk), room_name(key, title))
        yield _entry(hit, section_id=section_id, adventure_id=adventure.pk)


def _of_party(seat: Membership) -> Iterator[Entry]:
    campaign = seat.campaign
    theirs = {}
    for character in campaign.characters.all():
        if lookups.runs(seat, character):
            theirs[character.pk] = character.name
            url = reverse("sheet", args=[campaign.pk, character.pk])
            yield _entry(Hit("Characters", character.name, url), character.notes)
        elif character.active:
            yield _entry(Hit("Characters", character.name, reverse("party", args=[campaign.pk])))
    listed = set()
    for item in campaign.items.filter(floor=None):
        owner = item.character_id or item.wearer_id
        if item.coin or (owner and owner not in theirs):
            continue
        title = _title(item, for_gm=seat.is_gm)
        where = theirs[owner] if owner else f"the {item.holder}"
        if (title, where) not in listed:
            listed.add((title, where))
            url = reverse("item", args=[campaign.pk, item.pk])
            yield _entry(Hit("Items", title, url, where, dialog=True))


def _written(seat: Membership) -> Iterator[Entry]:
    campaign = seat.campaign
    for book in campaign.notebooks.filter(kind__in=readable(seat)).order_by("kind"):
        yield _entry(Hit("Notes", str(book), reverse("notes", args=[campaign.pk])), book.text)
    journal = reverse("journal", args=[campaign.pk])
    for evening in campaign.evenings.all():
        hit = Hit("Journal", str(evening), f"{journal}?evening={evening.number}")
        yield _entry(hit, evening.recap)
