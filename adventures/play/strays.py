"""A room's monsters wherever play has taken them: to other rooms, at large, or into a fight."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence

from django.db.models import Q
from msgspec.structs import replace

from adventures.models import KeyedRoom, Section
from encounters.fights import fights
from encounters.models import Encounter
from encounters.prepared import prepared
from rules.fight.joining import name_for_one
from rules.fight.state import Combatant
from rules.monsters.stats import Group


def _naming(column: str, origins: Collection[str]) -> Q:
    """So that the other rooms are not decoded."""
    return Q(*(Q(**{f"{column}__icontains": f'"{o}"'}) for o in origins), _connector=Q.OR)


def homes(room: KeyedRoom, origins: Collection[str]) -> list[KeyedRoom]:
    """The rooms of its adventure that some of these origins have left."""
    if not origins:
        return []
    rooms = room.section.adventure.rooms.filter(_naming("encounter__stocked", origins))
    return list(rooms.select_related("encounter", "section"))


def change(
    room: KeyedRoom, origins: Collection[str], to: Callable[[Group], Group | None]
) -> list[Group]:
    """Replaces or removes those of these origins outside the room. Returns them as they were."""
    found: list[Group] = []

    def changed(groups: Sequence[Group]) -> tuple[Group, ...]:
        found.extend(group for group in groups if group.origin in origins)
        return tuple(filter(None, (to(g) if g.origin in origins else g for g in groups)))

    if not origins:
        return found
    played = Q(room__section__adventure=room.section.adventure_id, stocked__isnull=False)
    others = Encounter.objects.filter(played, _naming("monsters", origins))
    for encounter in others.exclude(pk=room.encounter_id):
        prepared.set_monsters(encounter, changed(encounter.monsters), encounter.stocked_groups)
    for section in Section.objects.filter(
        _naming("at_large", origins), adventure=room.section.adventure_id
    ):
        section.at_large = changed(section.at_large)
        section.save(update_fields=["at_large"])
    return found


def are_fighting(room: KeyedRoom) -> bool:
    """Whether any of those that it is stocked with are in the running fight."""
    fighting = in_the_fight(room)
    return any(fighting[group.origin] for group in room.encounter.stocked_groups)


def in_the_fight(room: KeyedRoom) -> Counter[str]:
    """How many of each origin the running fight has, dead or alive."""
    fight = fights.running(room.section.adventure.campaign)
    return _by_origin(fight.state().combatants if fight else ())


def drop_from_fight(room: KeyedRoom, origins: Collection[str]) -> None:
    """They fight on, but none of them is left when the fight ends."""
    fight = fights.running(room.section.adventure.campaign) if origins else None
    if fight and (going := _by_origin(fight.state().combatants).keys() & origins):
        fight.ending.deleted = sorted({*(fight.ending.deleted or ()), *going})
        fight.save(update_fields=["ending"])


def _by_origin(combatants: Sequence[Combatant]) -> Counter[str]:
    return Counter(combatant.origin for combatant in combatants if combatant.origin)


def stock_of(room: KeyedRoom, combatants: Sequence[Combatant]) -> dict[str, Group]:
    """By origin, what the rooms that they came from are stocked with."""
    origins = _by_origin(combatants)
    return {g.origin: g for home in homes(room, origins) for g in home.encounter.stocked_groups}


def too_many(combatants: Sequence[Combatant], known: Mapping[str, Group]) -> list[str]:
    """The names of the living whom a count that was lowered during their fight leaves over."""
    fought, spare = _by_origin(combatants), list[str]()
    for origin, stock in known.items():
        over = 0 if stock.count.count else fought[origin] - stock.count.high
        living = [c.name for c in reversed(combatants) if c.origin == origin and c.hp]
        spare += living[: max(0, over)]
    return spare


def as_stocked_now(
    room: KeyedRoom, survivors: Sequence[Group], known: Mapping[str, Group]
) -> list[Group]:
    """Survivors of a fight in the room, with any correction that was made while it ran."""
    # A fight that an older release began knows no origins.
    own = {(name_for_one(g), g.monster.source): g for g in room.encounter.stocked_groups}
    corrected = []
    for group in survivors:
        monster = group.monster
        if (
            stock := known.get(group.origin)
            if group.origin
            else own.get((monster.name, monster.source))
        ):
            monster = replace(stock.monster, name=name_for_one(stock), hp=monster.hp)
        corrected.append(replace(group, monster=monster, origin=(stock or group).origin))
    return corrected
