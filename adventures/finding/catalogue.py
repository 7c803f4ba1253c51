"""What a seat may find, apart from the log and the roster. It is read once for each revision."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import QuerySet

from adventures.finding import words
from adventures.models import Adventure, KeyedRoom, RollTable, Section, page_url, room_name
from adventures.play import playing_alone
from campaigns.models import Evening, Membership, Notebook
from campaigns.notes.views import readable
from characters import lookups
from characters.models import Character, Item
from encounters.models import Encounter
from rules.exploring import meetings
from web import speed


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


@speed.built_once
def _adventures(campaign_id: int) -> QuerySet[Adventure]:
    return Adventure.objects.filter(campaign=campaign_id)


@speed.built_once
def _encounters(campaign_id: int) -> QuerySet[Encounter, Any]:
    return Encounter.objects.filter(campaign=campaign_id, room=None).values_list("pk", "name")


@speed.built_once
def _sections(adventure_id: int) -> QuerySet[Section, Any]:
    return Section.objects.filter(adventure=adventure_id).values_list("pk", "title", "notes")


@speed.built_once
def _rooms(adventure_id: int) -> QuerySet[KeyedRoom, Any]:
    return KeyedRoom.of(adventure_id).values_list(
        *("pk", "section_id", "key", "also", "visited", "encounter__floor"),
        *("encounter__monsters", "encounter__treasure", "title", "text", "note"),
    )


@speed.built_once
def _tables(adventure_id: int) -> QuerySet[RollTable]:
    return RollTable.of(adventure_id)


@speed.built_once
def _characters(campaign_id: int) -> QuerySet[Character]:
    return Character.objects.filter(campaign=campaign_id).only("name", "notes", "status", "player")


@speed.built_once
def _items(campaign_id: int) -> QuerySet[Item]:
    columns = "name", "kind", "value", "truth", "holder", "character", "wearer", "floor"
    return Item.objects.filter(campaign=campaign_id).only(*columns)


@speed.built_once
def _notebooks(campaign_id: int) -> QuerySet[Notebook]:
    return Notebook.objects.filter(campaign=campaign_id).order_by("kind")


@speed.built_once
def _evenings(campaign_id: int) -> QuerySet[Evening, Any]:
    return Evening.objects.filter(campaign=campaign_id).values_list("number", "title", "recap")


@lru_cache(maxsize=32)
def entries(viewer: Viewer) -> tuple[Entry, ...]:
    seat, found = viewer.seat, list[Entry]()
    items = [item for item in _items(seat.campaign_id) if not item.coin]
    if seat.is_gm:
        alone = playing_alone.plays_alone(seat.campaign)
        for adventure in _adventures(seat.campaign_id):
            found += _of_adventure(adventure, items, alone=alone)
        for pk, name in _encounters(seat.campaign_id):
            url = speed.url("encounter", seat.campaign_id, pk)
            found.append(_entry(Hit("Encounters", name, url)))
    return (*found, *_of_party(seat, items), *_written(seat))


def _of_adventure(adventure: Adventure, items: list[Item], *, alone: bool) -> Iterator[Entry]:
    """Playing alone, the notes are closed, and a room not yet entered has only its key."""
    page = page_url(adventure.campaign_id)
    titles = {part.pk: str(part) for part in playing_alone.sections(adventure, alone=alone)}
    sections, floors = _sections(adventure.pk), {}
    marks = {pk: words.mark_of(title) for pk, title, _ in sections}
    for row in _rooms(adventure.pk):
        pk, section_id, key, also, visited, floor, monsters, hoard, title, *texts = row
        if floor:
            floors[floor] = pk, section_id, key, title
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
    yield from _lying_in(adventure, floors, items)
    tables = _tables(adventure.pk)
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
    for pk, _, notes in sections:
        hit = Hit("Notes", titles[pk], f"{page}?section={pk}", adventure.title)
        yield _entry(hit, notes, section_id=pk, adventure_id=adventure.pk)


def _title(item: Item, *, for_gm: bool) -> str:
    return f"{item.title} ({item.truth.name})" if item.truth and for_gm else item.title


def _lying_in(adventure: Adventure, floors: dict[Any, Any], items: list[Item]) -> Iterator[Entry]:
    lying = (item for item in items if item.floor_id in floors)
    things = ((_title(item, for_gm=True), item.floor_id) for item in lying)
    for name, floor in dict.fromkeys(things):
        pk, section_id, key, title = floors[floor]
        hit = Hit("Items", name, page_url(adventure.campaign_id, room=pk), room_name(key, title))
        yield _entry(hit, section_id=section_id, adventure_id=adventure.pk)


def _of_party(seat: Membership, items: list[Item]) -> Iterator[Entry]:
    campaign = seat.campaign
    theirs = {}
    for character in _characters(campaign.pk):
        if lookups.runs(seat, character):
            theirs[character.pk] = character.name
            url = speed.url("sheet", campaign.pk, character.pk)
            yield _entry(Hit("Characters", character.name, url), character.notes)
        elif character.active:
            yield _entry(Hit("Characters", character.name, speed.url("party", campaign.pk)))
    listed = set()
    for item in items:
        owner = item.character_id or item.wearer_id
        if item.floor_id or (owner and owner not in theirs):
            continue
        title = _title(item, for_gm=seat.is_gm)
        where = theirs[owner] if owner else f"the {item.holder}"
        if (title, where) not in listed:
            listed.add((title, where))
            url = speed.url("item", campaign.pk, item.pk)
            yield _entry(Hit("Items", title, url, where, dialog=True))


def _written(seat: Membership) -> Iterator[Entry]:
    campaign = seat.campaign
    for book in _notebooks(campaign.pk):
        if book.kind in readable(seat):
            yield _entry(Hit("Notes", str(book), speed.url("notes", campaign.pk)), book.text)
    yield from _of_journal(speed.url("journal", campaign.pk), tuple(_evenings(campaign.pk)))


@lru_cache(maxsize=16)
def _of_journal(url: str, evenings: tuple[tuple[int, str, str], ...]) -> tuple[Entry, ...]:
    titled = ((Evening(number=number, title=title), recap) for number, title, recap in evenings)
    return tuple(
        _entry(Hit("Journal", str(evening), f"{url}?evening={evening.number}"), recap)
        for evening, recap in titled
    )
