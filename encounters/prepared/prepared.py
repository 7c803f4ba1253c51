"""Encounters made ready before the game."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Max, QuerySet
from msgspec.structs import replace

from campaigns.models import Campaign
from campaigns.undoing import Watch
from characters.items import inventory, loot
from characters.items.treasure import Treasure
from characters.items.values import LeftItem, Thing
from encounters.models import Encounter
from readers.modules import read_treasure
from rules import dice, limits
from rules.errors import Illegal
from rules.fight.joining import number_appearing
from rules.items.treasure import Find
from rules.monsters.stats import Group, fighting

TREASURES = 200


def create(campaign: Campaign, name: str, groups: Sequence[Group], notes: str = "") -> Encounter:
    last = campaign.encounters.aggregate(last=Max("position"))["last"] or 0
    return campaign.encounters.create(
        name=name[: limits.NAME],
        notes=notes,
        monsters=tuple(groups),
        position=last + 1,
    )


def unsaved(
    campaign: Campaign, name: str, groups: Sequence[Group], finds: Sequence[Find] = ()
) -> Encounter:
    """A room's encounter. It costs no query, so that a whole module's can be made at once."""
    return Encounter(
        campaign=campaign,
        name=name[: limits.NAME],
        listed=False,
        monsters=tuple(groups),
        treasure=tuple(map(Treasure.of_find, finds[:TREASURES])),
    )


def listed(campaign: Campaign) -> QuerySet[Encounter]:
    return campaign.encounters.filter(listed=True)


def watch(*ids: int) -> Watch:
    """All that play changes in these encounters, for undo."""
    columns = ("monsters", "stocked", "played", "treasure", "treasure_dropped", "left_behind")
    return Watch(Encounter.objects.filter(pk__in=ids), columns)


def rewrite(encounter: Encounter, name: str, groups: Sequence[Group], notes: str) -> None:
    encounter.name, encounter.notes = name, notes
    encounter.monsters = tuple(groups)
    encounter.save()


def keep_pasted_room(encounter: Encounter, paste: str) -> None:
    """Whatever a paste has besides stat lines: its description, and the treasure in that."""
    rest = paste = paste.strip()
    if paste in encounter.notes:
        return
    for group in encounter.monsters:
        rest = rest.replace(group.monster.source, "")
    finds = read_treasure(paste)
    if encounter.listed and (finds or len(rest.split()) > 3):
        encounter.notes = f"{encounter.notes}\n\n{paste}".strip()
        if len(encounter.notes) > limits.NOTES:
            raise Illegal(f"Notes hold {limits.NOTES:,} characters. Paste one room at a time.")
        encounter.save(update_fields=["notes"])
    if finds:
        set_finds(encounter, [*encounter.finds, *finds])


@transaction.atomic
def duplicate(encounter: Encounter) -> Encounter:
    twin = create(encounter.campaign, f"{encounter} (copy)", encounter.monsters, encounter.notes)
    set_treasure(twin, [replace(treasure, found=False) for treasure in encounter.hoard])
    return twin


@transaction.atomic
def shift(encounter: Encounter, by: int) -> None:
    if not encounter.listed:
        raise Illegal("That is a room's. Move the room in its adventure.")
    order = list(listed(encounter.campaign).only("position", "campaign_id"))
    at = order.index(encounter)
    order.insert(max(0, at + by), order.pop(at))
    for position, placed in enumerate(order):
        placed.position = position
    Encounter.objects.bulk_update(order, ["position"])


def set_treasure(encounter: Encounter, things: Sequence[Thing]) -> None:
    """Entries of its `hoard` that are passed back stay found, if they were."""
    if len(things) > TREASURES:
        raise Illegal(f"An encounter holds at most {TREASURES} kinds of treasure.")
    for thing in things:
        inventory.check_amount(thing)
    hoard = [thing if isinstance(thing, Treasure) else Treasure.of_thing(thing) for thing in things]
    hoard = [treasure for treasure in hoard if treasure.count]
    encounter.treasure = tuple(hoard)
    encounter.treasure_dropped = bool(hoard) and all(treasure.found for treasure in hoard)
    encounter.save(update_fields=["treasure", "treasure_dropped"])


def set_finds(encounter: Encounter, finds: Sequence[Find]) -> None:
    """What was there before stays as it was, found or not."""
    before, hoard = encounter.hoard, []
    for find in finds:
        same = next((treasure for treasure in before if treasure.find == find), None)
        if same:
            before.remove(same)
        hoard.append(same or Treasure.of_find(find))
    set_treasure(encounter, hoard)


@transaction.atomic
def drop_treasure(encounter: Encounter) -> str:
    """Move what is not yet found to the pile."""
    if encounter.treasure_dropped:
        raise Illegal("This encounter's treasure has been dropped already.")
    unfound, roller = encounter.unfound, dice.fair()
    carriers = _carriers(encounter, roller) if any(treasure.each for treasure in unfound) else 1
    things = [treasure.rolled(encounter.campaign, roller, carriers) for treasure in unfound]
    set_treasure(encounter, [replace(treasure, found=True) for treasure in encounter.hoard])
    if things and not any(thing.count for thing in things):
        return "The dice say that there is nothing."
    return loot.find(encounter.campaign, things)


def _carriers(encounter: Encounter, roller: dice.Roller) -> int:
    """As many as were met, which only a fight knows once a number was rolled."""
    first = encounter.campaign.fights.filter(encounter=encounter).last()
    if first:
        return len(first.state().side("monsters"))
    foes = [group for group in fighting(encounter.stocked_groups) if not group.ally]
    return sum(number_appearing(group, roller) for group in foes) or 1


def leave(encounter: Encounter, groups: Sequence[Group]) -> None:
    """Say who is there now. Marking it unplayed brings back those who were at first."""
    if encounter.stocked is None:
        encounter.stocked = encounter.monsters
    encounter.monsters = tuple(groups)
    encounter.save(update_fields=["monsters", "stocked"])


def add(encounter: Encounter, groups: Sequence[Group]) -> None:
    """They come here in play, beside whoever is here already."""
    leave(encounter, [*encounter.monsters, *groups])


def set_played(encounter: Encounter, played: bool) -> None:
    """Treasure that was found stays found: the party has it."""
    encounter.played = played
    if not played and encounter.stocked is not None:
        encounter.monsters, encounter.stocked = encounter.stocked, None
    encounter.save(update_fields=["played", "monsters", "stocked"])


@transaction.atomic
def leave_pile(encounter: Encounter) -> int:
    """The party goes, and the pile stays here. Returns how many items that is."""
    pile = inventory.pile(encounter.campaign).items()
    left = [LeftItem.of(item) for item in pile]
    if left:
        pile.delete()
        encounter.left_behind += tuple(left)
        encounter.save(update_fields=["left_behind"])
    return len(left)


@transaction.atomic
def take_up_pile(encounter: Encounter) -> int:
    """The party is back, and what it left here is the pile again."""
    left = encounter.left_behind
    for left_item in left:
        inventory.put(left_item.item(), inventory.pile(encounter.campaign))
    if left:
        encounter.left_behind = ()
        encounter.save(update_fields=["left_behind"])
    return len(left)
