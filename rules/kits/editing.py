"""Changing one entry of a kit's lists, and the classes' references to it."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec.structs import replace

from rules.errors import Illegal
from rules.kits import values
from rules.kits.values import CharacterClass, Kit

Listing = Literal["armours", "weapon_kinds", "classes", "prices"]
_MOST = {
    "armours": values.MOST_ARMOURS,
    "weapon_kinds": values.MOST_KINDS,
    "classes": values.MOST_CLASSES,
    "prices": values.MOST_PRICES,
}


def entry(kit: Kit, listing: Listing, name: str) -> Any:
    for entry in getattr(kit, listing):
        if entry.name == name:
            return entry
    raise Illegal(f"The kit has no “{name}” any more.")


def put(kit: Kit, listing: Listing, new: Any, instead_of: str = "") -> Kit:
    entries = [new if entry.name == instead_of else entry for entry in getattr(kit, listing)]
    if not instead_of:
        if len(entries) >= _MOST[listing]:
            raise Illegal(f"A kit has at most {_MOST[listing]} {listing.replace('_', ' ')}.")
        entries.append(new)
    if listing == "armours":
        # The first is what someone stripped is left in, so it keeps its place.
        entries[1:] = sorted(entries[1:], key=lambda armour: armour.ac_ascending)
    changed = replace(kit, **{listing: tuple(entries)})
    return _followed(changed, listing, {instead_of: new.name})


def remove(kit: Kit, listing: Listing, name: str) -> Kit:
    gone = entry(kit, listing, name)
    entries = tuple(entry for entry in getattr(kit, listing) if entry is not gone)
    if not entries and listing != "prices":
        raise Illegal(f"A kit keeps at least one of its {listing.replace('_', ' ')}.")
    return _followed(replace(kit, **{listing: entries}), listing, {})


def _followed(kit: Kit, listing: Listing, renamed: Mapping[str, str]) -> Kit:
    if listing == "armours":
        fields, known = ["armours"], [armour.name for armour in kit.armours]
    elif listing == "weapon_kinds":
        fields, known = ["weapons", "to_hit_with"], kit.weapon_words
    else:
        return kit

    def mended(character_class: CharacterClass) -> CharacterClass:
        for field in fields:
            before = getattr(character_class, field)
            names = (name if name in known else renamed.get(name) for name in before)
            after = tuple(dict.fromkeys(name for name in names if name))
            # An empty list would mean any at all.
            if before and not after:
                raise Illegal(
                    f"The class {character_class.name} names only {', '.join(before)}. "
                    "Change the class first."
                )
            character_class = replace(character_class, **{field: after})
        return character_class

    return replace(kit, classes=tuple(map(mended, kit.classes)))
