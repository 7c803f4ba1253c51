"""Encounters made ready before the game."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Max, QuerySet
from django.dispatch import Signal
from msgspec.structs import replace

from campaigns.models import Campaign
from characters.items import inventory, loot, treasure
from characters.items.inventory import Place
from characters.models import Floor, Item
from encounters.models import Encounter
from readers.modules import read_treasure
from rules import dice, limits
from rules.errors import Illegal
from rules.fight import aftermath
from rules.fight.joining import number_appearing
from rules.items.treasure import Find
from rules.kits import Words
from rules.monsters.stats import Group, fighting, standing_by
from rules.origins import with_origin
from web import speed

TREASURES = 200
# Sent with a room's `encounter` and the `groups` that the GM has made of its `editable` ones.
room_corrected = Signal()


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
        treasure=tuple(finds[:TREASURES]),
    )


def listed(campaign: Campaign) -> QuerySet[Encounter]:
    return campaign.encounters.filter(listed=True)


def editable(encounter: Encounter) -> tuple[Group, ...]:
    """A room's are those that it is stocked with, dead or alive, and any who have come there."""
    if encounter.listed:
        return encounter.monsters
    return encounter.stocked_groups + visitors(encounter)


def visitors(encounter: Encounter) -> tuple[Group, ...]:
    if encounter.stocked is None:
        return ()
    own = {group.origin for group in encounter.stocked}
    return tuple(group for group in encounter.monsters if group.origin not in own)


def rewrite(encounter: Encounter, name: str, groups: Sequence[Group], notes: str) -> None:
    if not encounter.listed:
        room_corrected.send(Encounter, encounter=encounter, groups=groups)
        return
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
        speed.save(encounter, "notes")
    if finds:
        set_treasure(encounter, [*encounter.treasure, *finds])


@transaction.atomic
def duplicate(encounter: Encounter) -> Encounter:
    groups = [replace(group, origin="") for group in encounter.monsters]
    twin = create(encounter.campaign, f"{encounter} (copy)", groups, encounter.notes)
    set_treasure(twin, [replace(find.as_stocked, origin="") for find in encounter.treasure])
    return twin


@transaction.atomic
def shift(encounter: Encounter, by: int) -> None:
    if not encounter.listed:
        raise Illegal("That encounter belongs to a room. Move the room in its adventure.")
    order = list(listed(encounter.campaign).only("position", "campaign_id"))
    at = order.index(encounter)
    order.insert(max(0, at + by), order.pop(at))
    for position, placed in enumerate(order):
        placed.position = position
    Encounter.objects.bulk_update(order, ["position"])


def set_treasure(encounter: Encounter, finds: Sequence[Find]) -> None:
    if len(finds) > TREASURES:
        raise Illegal(f"An encounter holds at most {TREASURES} kinds of treasure.")
    for find in finds:
        inventory.check_amount(find)
    kept = (find for find in finds if find.count)
    encounter.treasure = tuple(kept if encounter.listed else map(with_origin, kept))
    speed.save(encounter, "treasure")


def caches(encounter: Encounter) -> dict[str, Find]:
    """Its treasure, each by a key that stops matching if the list changes under a page."""
    return {f"{at} {find.worded(Words())}": find for at, find in enumerate(encounter.treasure)}


@transaction.atomic
def drop_treasure(encounter: Encounter, cache: str = "") -> str:
    """Moves what is not yet found to the pile: one of its `caches`, or else all."""
    every, roller = caches(encounter), dice.fair()
    due = {key: find for key, find in every.items() if cache in ("", key) and not find.found}
    if cache and not due:
        raise Illegal("That has been found or changed since. Look again.")
    if every and not due:
        raise Illegal("This encounter's treasure has been found already. See the Loot page.")
    carriers = _carriers(encounter, roller) if any(find.each for find in due.values()) else 1
    rolled = [
        treasure.rolled(find.rest, encounter.campaign, roller, carriers) for find in due.values()
    ]
    set_treasure(
        encounter,
        [replace(find, found=True, taken=0) if key in due else find for key, find in every.items()],
    )
    if rolled and not any(find.count for find in rolled):
        return "The dice say that there is nothing." if carriers else "Its carriers got away."
    return loot.find(encounter.campaign, rolled)


def _carriers(encounter: Encounter, roller: dice.Roller) -> int:
    """As many as were met, which only a fight knows once a number was rolled, less the fled."""
    fought = list(encounter.campaign.fights.filter(encounter=encounter).order_by("pk"))
    if not fought:
        foes = [group for group in fighting(encounter.stocked_groups) if not group.ally]
        return sum(number_appearing(group, roller) for group in foes) or 1
    # Those who came from other rooms carry their own rooms' treasure.
    own = {"", *(group.origin for group in encounter.stocked_groups)}
    met = here = 0
    for fight in fought:
        now = fight.state()
        monsters = now.side("monsters")
        ours = {m.name for m in monsters if m.origin in own} or {m.name for m in monsters}
        beaten = [monster.name for monster in aftermath.defeated(now, fight.outcome)]
        left = aftermath.survivors(now, fight.outcome, beaten)
        # Those who stayed are counted in the next fight, or with the survivors that were kept.
        gone = left.routed + (left.staying if fight.kept_id or fight != fought[-1] else [])
        met, here = max(met, len(ours)), here + len(ours - {monster.name for monster in gone})
    return min(met, here)


def carried(encounter: Encounter | None) -> tuple[Find, ...]:
    """What each of its monsters has, and takes along if it gets away."""
    return tuple(find.as_stocked for find in encounter.treasure if find.each) if encounter else ()


def leave(encounter: Encounter, groups: Sequence[Group]) -> None:
    """Say who is there now. Marking it unplayed brings back those who were at first."""
    if encounter.stocked is None:
        encounter.stocked = encounter.monsters
    encounter.monsters = _as_printed(groups, encounter.stocked)
    speed.save(encounter, "monsters", "stocked")


def set_monsters(encounter: Encounter, present: Sequence[Group], stock: Sequence[Group]) -> None:
    encounter.monsters = _as_printed(present, stock)
    encounter.stocked = None if encounter.monsters == tuple(stock) else tuple(stock)
    speed.save(encounter, "monsters", "stocked")


def _as_printed(present: Sequence[Group], stock: Sequence[Group]) -> tuple[Group, ...]:
    """In the order of the stock, whenever each came back, and then those from elsewhere."""
    places = {group.origin: at for at, group in enumerate(stock)}
    return tuple(sorted(present, key=lambda group: places.get(group.origin, len(stock))))


def send_to_fight(encounter: Encounter) -> None:
    """A room's monsters leave it for the fight, so whoever is in it afterwards was not fought."""
    encounter.played = True
    speed.save(encounter, "played")
    if not encounter.listed:
        leave(encounter, standing_by(encounter.monsters))


def add(encounter: Encounter, groups: Sequence[Group]) -> None:
    """They come here in play, beside whoever is here already."""
    leave(encounter, [*encounter.monsters, *groups])


def set_played(encounter: Encounter, played: bool) -> None:
    """Treasure that was found stays found: the party has it."""
    encounter.played = played
    if not played and encounter.stocked is not None:
        encounter.monsters, encounter.stocked = encounter.stocked, None
    speed.save(encounter, "played", "monsters", "stocked")


def floor_of(encounter: Encounter) -> Place:
    """The first call makes it."""
    if encounter.floor is None:
        encounter.floor = Floor.objects.create(campaign=encounter.campaign)
        speed.save(encounter, "floor")
    return inventory.on(encounter.floor, encounter.campaign)


def left_in(encounter: Encounter) -> list[Item]:
    if encounter.floor_id is None:
        return []
    return list(encounter.campaign.items.filter(floor_id=encounter.floor_id))


@transaction.atomic
def leave_pile(encounter: Encounter) -> None:
    """The party goes, and the pile stays here."""
    if pile := inventory.pile(encounter.campaign).items():
        inventory.put(pile, floor_of(encounter))


@transaction.atomic
def take_up_pile(encounter: Encounter) -> int:
    """What lies here is the pile again. Returns how many items that is."""
    left = left_in(encounter)
    inventory.put(left, inventory.pile(encounter.campaign))
    return len(left)
