"""The places of items, and moves between them. A move never makes or loses anything."""

import copy
import uuid
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.dispatch import Signal
from msgspec.structs import replace

from campaigns.models import Campaign
from characters.models import Character, Floor, Item
from rules import clock
from rules.errors import Illegal
from rules.items.carrying import Load
from rules.items.treasure import Find
from web import speed
from web.speed import built_once

Holder = Item.Holder


@built_once
def _lying(campaign_id: int, holder: str, floor_id: int) -> QuerySet[Item]:
    there = Q(floor=None) | Q(floor=floor_id)
    return Item.objects.filter(there, campaign=campaign_id, holder=holder)


@built_once
def _heaps_lying(campaign_id: int, holder: str, floor_id: int) -> QuerySet[Item]:
    return _lying.query(campaign_id, holder, floor_id).filter(kind=Item.Kind.TINY)


@built_once
def _heaps_packed(character_id: int) -> QuerySet[Item]:
    return Item.objects.filter(character=character_id, kind=Item.Kind.TINY)


@dataclass(frozen=True)
class Place:
    campaign: Campaign
    holder: str
    # Who wears or carries what is there.
    character: Character | None = None
    floor_id: int | None = None

    def items(self) -> list[Item]:
        if owner := self.character:
            return list(owner.gear) if self.holder == "worn" else owner.read_pack()
        return self._own(_lying(self.campaign.pk, self.holder, self.floor_id or 0))

    def heaps(self) -> list[Item]:
        """Its tiny things, read afresh."""
        if self.character:
            return self._own(_heaps_packed(self.character.pk)) if self.holder == "pack" else []
        return self._own(_heaps_lying(self.campaign.pk, self.holder, self.floor_id or 0))

    def _own(self, items: list[Item]) -> list[Item]:
        for item in items:
            item.campaign, item.character = self.campaign, self.character
        return items

    def __str__(self) -> str:
        return self.character.name if self.character else f"the {self.holder}"


def worn(character: Character) -> Place:
    return Place(character.campaign, Holder.WORN, character)


def pack(character: Character) -> Place:
    return Place(character.campaign, Holder.PACK, character)


def pile(campaign: Campaign) -> Place:
    return Place(campaign, Holder.PILE)


def stash(campaign: Campaign) -> Place:
    return Place(campaign, Holder.STASH)


def on(floor: Floor, campaign: Campaign) -> Place:
    return Place(campaign, Holder.FLOOR, floor_id=floor.pk)


def place_of(item: Item) -> Place:
    campaign = item.owner.campaign if item.owner else item.campaign
    return Place(campaign, item.holder, item.owner, item.floor_id)


def belongings(character: Character) -> list[Item]:
    """What they wear, wield and carry."""
    return [*character.gear, *character.carried]


def load(character: Character, items: Iterable[Item]) -> Load:
    items = list(items)
    tiny = sum(item.count for item in items if item.tiny)
    return Load(character.sheet.slots, sum(not item.tiny for item in items), tiny)


class Stack(NamedTuple):
    """Items that are alike, shown as one. A heap, or what is worn, is a stack of its own."""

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
        first = self.first
        each = first.detail and len(self.items) > 1 and not (first.used or first.truth)
        return f"{first.detail} each" if each else first.detail

    @property
    def label(self) -> str:
        """For a list that mixes what is worn with what is packed."""
        if not self.first.wearer_id:
            return str(self)
        return f"{self} ({'wielded' if self.first.kit_key.startswith('weapon') else 'worn'})"

    def __str__(self) -> str:
        return self.first.describe(self.number)


def stacks(items: Iterable[Item]) -> list[Stack]:
    alike: dict[object, list[Item]] = {}
    for item in items:
        alike.setdefault(item.pk if item.tiny or item.wearer_id else item.likeness, []).append(item)
    return [Stack(items) for items in alike.values()]


def stack_of(item: Item) -> Stack:
    """It comes first."""
    if item.tiny or item.wearer_id:
        return Stack([item])
    return Stack([item, *_like(item, place_of(item).items())])


def _like(item: Item, others: Iterable[Item]) -> list[Item]:
    likeness = item.likeness
    near = (other for other in others if other.value == item.value and other.pk != item.pk)
    return [other for other in near if other.likeness == likeness]


def _check_room(place: Place, count: int, *, tiny: bool) -> None:
    """Only a pack has slots."""
    if place.character and place.holder == Holder.PACK and count:
        load(place.character, place.items()).check_room(place.character.name, count, tiny=tiny)


def put(items: Sequence[Item], place: Place, *, overfill: bool = False) -> None:
    """Every item gets to its place through this. Tiny things join a heap of their like.

    With `overfill` a pack takes them whatever its slots, as when an act is undone.
    """
    if not overfill:
        _check_room(place, sum(not item.tiny for item in items), tiny=False)
        _check_room(place, sum(item.count for item in items if item.tiny), tiny=True)
    for position, item in enumerate(items):
        for character in filter(None, (item.owner, place.character)):
            character.forget_items()
        wearing = place.holder == Holder.WORN
        item.campaign, item.holder, item.floor_id = place.campaign, place.holder, place.floor_id
        item.character = None if wearing else place.character
        item.wearer, item.position = (place.character, position) if wearing else (None, 0)
        item.take_keys()
        if heap := _heap_for(item, place):
            heap.count += item.count
            speed.save(heap, "count")
            if item.pk:
                item.delete()
        else:
            speed.store(item)


def _heap_for(item: Item, place: Place) -> Item | None:
    return next(iter(_like(item, place.heaps())), None) if item.tiny else None


def check_amount(find: Find) -> None:
    if find.number > find.most:
        raise Illegal(f"Add at most {find.most:,} of these at a time.")


@transaction.atomic
def add(find: Find, place: Place, ware_key: str = "") -> None:
    """Makes the items of a find whose dice are rolled."""
    tiny = find.kind == "tiny"
    if find.number > find.most:
        # The pack's refusal says what would fit, which is of more use.
        _check_room(place, find.number, tiny=tiny)
        check_amount(find)
    items = [Item.of(find) for _ in range(min(1, find.number) if tiny else find.number)]
    for item in items:
        item.ware_key = ware_key
    put(items, place)


@transaction.atomic
def add_all(finds: Iterable[Find], place: Place) -> None:
    """All of them or none."""
    for find in finds:
        add(find, place)


@transaction.atomic
def change(item: Item, find: Find) -> None:
    place = place_of(item)
    if not find.number:
        item.delete()
        return
    if (more := find.number - item.count) > 0:
        _check_room(place, more, tiny=item.tiny)
        check_amount(replace(find, count=more))
    if find.name != item.name:
        item.ware_key = ""
    item.name, item.count, item.value = find.name, find.number, find.value_of_one
    item.earns_xp, item.kit_key, item.bonus = find.earns_xp, find.kit_key, find.bonus
    if item.wearer:
        item.save()
        item.wearer.forget_items()
    else:
        put([item], place, overfill=True)


def check_count(item: Item, count: int) -> None:
    if not 1 <= count <= item.count:
        raise Illegal(f"There {'is' if item.count == 1 else 'are'} only {item}, not {count:,}.")


def part(item: Item, count: int) -> Item:
    """The item itself, or an unsaved share taken off its heap."""
    check_count(item, count)
    if count == item.count:
        return item
    item.count -= count
    speed.save(item, "count")
    share = copy.copy(item)
    share.pk, share.uid, share.count, share._state.adding = None, uuid.uuid4(), count, True
    return share


def parts(item: Item, count: int) -> list[Item]:
    """That many off its heap, or that many like it."""
    if item.tiny or count == 1:
        return [part(item, count)]
    stack = stack_of(item)
    if not 1 <= count <= stack.number:
        raise Illegal(f"There is only {stack}, not {count:,}.")
    return stack.items[:count]


def destroy(item: Item, count: int) -> None:
    if item.owner:
        item.owner.forget_items()
    for gone in parts(item, count):
        if gone.pk:
            gone.delete()


def check_no_fight(campaign: Campaign) -> None:
    if campaign.fighting:
        raise Illegal("Things change hands outside fights. Wait until this one has ended.")


# Sent with a campaign. An app that knows where the party is answers True if that is out of town.
stash_wanted = Signal()


def reaches_stash(campaign: Campaign) -> bool:
    return not any(far for _, far in stash_wanted.send(None, campaign=campaign))


def check_reach(place: Place) -> None:
    if place.holder == Holder.STASH and not reaches_stash(place.campaign):
        raise Illegal("The stash is at home. Go back to town to reach it.")


def check_free(place: Place) -> None:
    """The retired may still give their things away."""
    check_reach(place)
    if place.character and place.character.status != Character.Status.RETIRED:
        place.character.check_with_party()


def check_way(source: Place, to: Place) -> None:
    check_no_fight(to.campaign)
    if not source.character and not to.character:
        raise Illegal("Someone has to carry it: only what is in a pack travels.")
    check_free(source)
    check_reach(to)
    if to.character:
        to.character.check_with_party()
    elif source.character and to.holder == Holder.STASH:
        source.character.check_with_party()


@transaction.atomic
def move(item: Item, count: int, to: Place, *, earned: bool = False) -> list[Find]:
    """Returns the claims that it had. `earned` marks it as having given its XP."""
    check_no_fight(to.campaign)
    source = place_of(item)
    if source == to:
        raise Illegal(f"{item} is there already.")
    check_way(source, to)
    moving = parts(item, count)
    claims = [moved.claim() for moved in moving]
    for moved in moving:
        moved.earns_xp &= not earned
    put(moving, to)
    return claims


def use_up(item: Item) -> None:
    """A book is spent until the next day; a scroll or potion is gone."""
    if item.kind != Item.Kind.BOOK:
        item.delete()
    elif item.used:
        raise Illegal(f"{item} has been read today. It is ready again tomorrow.")
    else:
        item.ready_at = clock.next_day(item.campaign.clock)
        item.save(update_fields=["ready_at"])
