"""Carrying a correction into play: the dead stay dead, the hurt hurt, and what was found found."""

from collections.abc import Sequence

from msgspec.structs import replace

from adventures.editing.rewriting import with_changes
from adventures.models import KeyedRoom
from adventures.play import strays
from adventures.room import Contents
from encounters.prepared import prepared
from rules.dice import Dice
from rules.fight.joining import name_for_one
from rules.items.treasure import Find
from rules.monsters.stats import Group


def restate(room: KeyedRoom, contents: Contents) -> None:
    """Stocks the room with those, and changes each by its origin wherever play has taken it."""
    encounter = room.encounter
    if contents.monsters != encounter.stocked_groups:
        _restate_monsters(room, contents.monsters)
    if contents.treasure != room.contents.treasure:
        old = {find.origin: find for find in encounter.treasure}
        hoard = [_as_far_as_found(find, old.get(find.origin)) for find in contents.treasure]
        prepared.set_treasure(encounter, hoard)


def restate_at_home(room: KeyedRoom, was: Group, now: Group) -> None:
    """Statistics that were corrected in a room that they had come to are their own room's too."""
    statistics = replace(now.monster, hp=was.monster.hp)
    for home in strays.homes(room, {now.origin}):
        stock = [
            replace(group, monster=with_changes(group.monster, was.monster, statistics))
            if group.origin == now.origin
            else group
            for group in home.contents.monsters
        ]
        restate(home, replace(home.contents, monsters=tuple(stock)))


def _as_far_as_found(find: Find, old: Find | None) -> Find:
    if old is None or not (old.found or old.taken):
        return find
    taken = max(old.taken, old.number if old.found else 0)
    if not (taken and find.number) or taken == find.number:
        return replace(find, found=True)
    return replace(find, found=taken > find.number, taken=taken)


def _restate_monsters(room: KeyedRoom, stock: tuple[Group, ...]) -> None:
    encounter = room.encounter
    old = {group.origin: group for group in encounter.stocked_groups}
    new = {group.origin: group for group in stock}
    strays.drop_from_fight(room, old.keys() - new.keys())
    if encounter.stocked is None:
        prepared.set_monsters(encounter, stock, stock)
        return
    changed = {origin for origin in old if old[origin] != new.get(origin)}
    # How many fewer there are of each than there were, until that many have been taken away.
    fighting = strays.in_the_fight(room)
    fewer = {o: _fewer(old[o], new[o], fighting[o]) for o in changed & new.keys()}
    more = [_last(new[origin], -number) for origin, number in fewer.items() if number < 0]
    more += [group for group in stock if group.origin not in old]

    def corrected(group: Group) -> Group | None:
        origin = group.origin
        if origin not in changed:
            return group
        if origin not in new:
            return None
        if group == old[origin]:
            fewer[origin] = 0
            more[:] = [extra for extra in more if extra.origin != origin]
            return new[origin]
        group = _following(group, old[origin], new[origin])
        lost = min(max(0, fewer[origin]), group.count.high)
        fewer[origin] -= lost
        return _first(group, group.count.high - lost) if lost else group

    here = [now for group in encounter.monsters if (now := corrected(group))]
    strays.change(room, changed, corrected)
    prepared.set_monsters(encounter, [*here, *more], stock)


def _fewer(old: Group, new: Group, fighting: int) -> int:
    """A fight keeps its own until it ends, though their count was lowered since it began."""
    if old.count.count or new.count.count:
        return 0
    was, now = old.count.high, new.count.high
    return max(was, fighting) - max(now, fighting)


def _first(group: Group, number: int) -> Group | None:
    monster = replace(group.monster, hp=group.monster.hp[:number])
    some = replace(group, monster=monster, count=Dice.fixed(number), hp_left=group.hp_left[:number])
    return some if number else None


def _last(group: Group, number: int) -> Group:
    hp = group.monster.hp
    hp = hp if len(hp) == 1 else hp[group.count.high - number :]
    return replace(group, monster=replace(group.monster, hp=hp), count=Dice.fixed(number))


def _following(group: Group, old: Group, new: Group) -> Group:
    """Some of a kind that have met the party. They keep their number and their wounds."""
    now = with_changes(group, old, new)
    printed = dict(zip(old.monster.hp, new.monster.hp, strict=False))
    printed |= {hp: hp for hp in old.monster.hp if hp in new.monster.hp}
    full = tuple(printed.get(hp, hp) for hp in group.monster.hp)
    wounds = zip(group.hp_left, group.monster.hp, full, strict=False)
    left = tuple(max(1, hp + most - was) for hp, was, most in wounds)
    # A fight has put its survivors' name in the singular.
    name = name_for_one(new) if group.monster.name == name_for_one(old) else now.monster.name
    monster = replace(now.monster, name=name, hp=full)
    return replace(now, monster=monster, count=group.count, hp_left=left or group.hp_left)


def retyped(before: Sequence[Find], typed: Sequence[Find]) -> tuple[Find, ...]:
    """A list of treasure as typed again. A changed line is the one of its name, or in its place."""
    unchanged = {find.origin for find in typed}
    spare = {at: find for at, find in enumerate(before) if find.origin not in unchanged}
    hoard, names = [], {find.name for find in typed if not find.origin}
    for line, find in enumerate(typed):
        same = [at for at, old in spare.items() if old.name == find.name]
        if line in spare and spare[line].name not in names and spare[line].count == find.count:
            same.append(line)
        if same and not find.origin:
            find = replace(find, origin=spare.pop(same[0]).origin)
        hoard.append(find)
    return tuple(hoard)
