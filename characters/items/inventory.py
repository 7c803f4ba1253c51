"""Packs, the party's pile and the stash at home. A move never makes or loses anything."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from msgspec.structs import replace

from campaigns.models import Campaign
from characters.items.values import Thing
from characters.models import Character, Item
from characters.sheets import party
from rules import clock, limits
from rules.errors import Illegal
from rules.items.carrying import Load

Holder = Item.Holder


@dataclass(frozen=True)
class Place:
    campaign: Campaign
    holder: str
    character: Character | None = None

    def items(self) -> QuerySet[Item]:
        if self.character:
            return self.character.items.all()
        return self.campaign.items.filter(holder=self.holder)

    def check_room(self, count: int, *, tiny: bool) -> None:
        if self.character:
            load(self.character, self.items()).check_room(self.character.name, count, tiny=tiny)

    def __str__(self) -> str:
        return self.character.name if self.character else f"the {self.holder}"


def pack(character: Character) -> Place:
    return Place(character.campaign, Holder.PACK, character)


def pile(campaign: Campaign) -> Place:
    return Place(campaign, Holder.PILE)


def stash(campaign: Campaign) -> Place:
    return Place(campaign, Holder.STASH)


def place_of(item: Item) -> Place:
    return Place(item.campaign, item.holder, item.character)


def load(character: Character, items: Iterable[Item]) -> Load:
    items = list(items)
    tiny = sum(item.count for item in items if item.tiny)
    return Load(character.sheet.slots, sum(not item.tiny for item in items), tiny)


class Stack(NamedTuple):
    """Items that are alike, shown as one. A heap is a stack of its own."""

    items: list[Item]

    @property
    def first(self) -> Item:
        return self.items[0]

    @property
    def number(self) -> int:
        return sum(item.count for item in self.items)

    @property
    def worth(self) -> Decimal:
        return self.first.value * self.number

    @property
    def detail(self) -> str:
        detail = self.first.detail
        return (
            f"{detail} each" if detail and len(self.items) > 1 and not self.first.used else detail
        )

    def __str__(self) -> str:
        return self.first.describe(self.number)


def stacks(items: Iterable[Item]) -> list[Stack]:
    alike: dict[object, list[Item]] = {}
    for item in items:
        alike.setdefault(item.pk if item.tiny else item.likeness, []).append(item)
    return [Stack(items) for items in alike.values()]


def stack_of(item: Item) -> Stack:
    """It comes first."""
    if item.tiny:
        return Stack([item])
    others = place_of(item).items().filter(kind=item.kind, value=item.value).exclude(pk=item.pk)
    return Stack([item, *(other for other in others if other.likeness == item.likeness)])


def put(item: Item, place: Place) -> None:
    """Save the item there, whatever the room. Tiny things join a heap of their like."""
    if item.tiny:
        for heap in place.items().filter(kind=item.kind, value=item.value).exclude(pk=item.pk):
            if heap.likeness == item.likeness:
                heap.count += item.count
                heap.save(update_fields=["count"])
                if item.pk:
                    item.delete()
                return
    item.campaign, item.holder, item.character = place.campaign, place.holder, place.character
    item.save()


def check_amount(thing: Thing) -> None:
    most = limits.TINY_COUNT if thing.kind == "tiny" else limits.ITEMS_AT_ONCE
    if thing.count > most:
        raise Illegal(f"Add at most {most:,} of these at a time.")


@transaction.atomic
def add(thing: Thing, place: Place) -> None:
    if not thing.count:
        return
    tiny = thing.kind == "tiny"
    place.check_room(thing.count, tiny=tiny)
    check_amount(thing)
    for _ in range(1 if tiny else thing.count):
        put(thing.item(), place)


@transaction.atomic
def add_all(things: Iterable[Thing], place: Place) -> None:
    """All of them or none."""
    for thing in things:
        add(thing, place)


@transaction.atomic
def change(item: Item, thing: Thing) -> None:
    place = place_of(item)
    if not thing.count:
        item.delete()
        return
    if thing.count > item.count:
        place.check_room(thing.count - item.count, tiny=item.tiny)
        check_amount(replace(thing, count=thing.count - item.count))
    changed = thing.item()
    changed.pk, changed.uid, changed.ready_at = item.pk, item.uid, item.ready_at
    put(changed, place)


def check_count(item: Item, count: int) -> None:
    if not 1 <= count <= item.count:
        raise Illegal(f"There {'is' if item.count == 1 else 'are'} only {item}, not {count:,}.")


def part(item: Item, count: int) -> Item:
    """The item itself, or an unsaved share taken off its heap."""
    check_count(item, count)
    if count == item.count:
        return item
    item.count -= count
    item.save(update_fields=["count"])
    return replace(Thing.of(item), count=count).item()


def parts(item: Item, count: int) -> list[Item]:
    """That many off its heap, or that many like it."""
    if item.tiny or count == 1:
        return [part(item, count)]
    stack = stack_of(item)
    if not 1 <= count <= stack.number:
        raise Illegal(f"There is only {stack}, not {count:,}.")
    return stack.items[:count]


def drop(item: Item, count: int) -> None:
    for gone in parts(item, count):
        if gone.pk:
            gone.delete()


def check_no_fight(campaign: Campaign) -> None:
    if campaign.fighting:
        raise Illegal("Things change hands outside fights.")


def check_free(place: Place) -> None:
    """The retired may still give their things away."""
    if place.character and place.character.status != Character.Status.RETIRED:
        party.check_with_party(place.character)


def check_way(source: Place, to: Place) -> None:
    check_no_fight(to.campaign)
    if not source.character and not to.character:
        raise Illegal("Someone has to carry it: only what is in a pack travels.")
    check_free(source)
    if to.character:
        party.check_with_party(to.character)
    elif source.character and to.holder == Holder.STASH:
        party.check_with_party(source.character)


@transaction.atomic
def move(item: Item, count: int, to: Place, *, earned: bool = False) -> None:
    """`earned` marks what is moved as having given its XP."""
    check_no_fight(to.campaign)
    source = place_of(item)
    if source == to:
        raise Illegal(f"{item} is there already.")
    check_way(source, to)
    if item.tiny:
        check_count(item, count)
        to.check_room(count, tiny=True)
    moving = parts(item, count)
    if not item.tiny:
        to.check_room(count, tiny=False)
    for moved in moving:
        moved.earns_xp &= not earned
        put(moved, to)


def use_up(item: Item) -> None:
    """A book is spent until the next day; a scroll or potion is gone."""
    if item.kind != Item.Kind.BOOK:
        item.delete()
    elif item.used:
        raise Illegal(f"{item} has been read today. It is ready again tomorrow.")
    else:
        item.ready_at = clock.next_day(item.campaign.clock)
        item.save(update_fields=["ready_at"])
