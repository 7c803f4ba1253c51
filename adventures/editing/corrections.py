"""Reading a room again without losing what the GM has corrected.

There are three versions: the last reading, what the room holds now, and the new reading. Whatever
the GM changed stays; the rest follows the new reading.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from adventures.models import Contents
from rules.monsters.stats import Monster

S = TypeVar("S", bound=Struct)


def keep_corrections(last: Contents, now: Contents, new: Contents) -> Contents:
    return Contents(
        _merged(last.monsters, now.monsters, new.monsters, lambda group: group.monster.name),
        _merged(last.treasure, now.treasure, new.treasure, lambda find: find.name),
    )


def _merged(
    last: Sequence[S], now: Sequence[S], new: Sequence[S], name: Callable[[S], str]
) -> tuple[S, ...]:
    was, present, read = (_by_name(some, name) for some in (last, now, new))
    merged = []
    for key, entry in present.items():
        if key in was and key in read:
            merged.append(_fields_merged(was[key], entry, read[key]))
        elif entry != was.get(key):
            merged.append(entry)
    merged += [entry for key, entry in read.items() if key not in was and key not in present]
    return tuple(merged)


def _by_name(some: Sequence[S], name: Callable[[S], str]) -> dict[tuple[str, int], S]:
    """Two heaps of gold in one room are told apart by their order."""
    seen: Counter[str] = Counter()
    found = {}
    for combatant in some:
        folded = name(combatant).casefold()
        seen[folded] += 1
        found[folded, seen[folded]] = combatant
    return found


def _fields_merged(last: S, now: S, new: S) -> S:
    changes = {}
    for field, value in asdict(now).items():
        was, read = getattr(last, field), getattr(new, field)
        if isinstance(value, Monster):
            changes[field] = _fields_merged(was, value, read)
        elif value == was:
            changes[field] = read
    return replace(now, **changes)
