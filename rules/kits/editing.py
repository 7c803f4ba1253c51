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
    for one in getattr(kit, listing):
        if one.name == name:
            return one
    raise Illegal(f"The kit has no “{name}” any more.")


def put(kit: Kit, listing: Listing, new: Any, instead_of: str = "") -> Kit:
    entries = [new if one.name == instead_of else one for one in getattr(kit, listing)]
    if not instead_of:
        if len(entries) >= _MOST[listing]:
            raise Illegal(f"A kit has at most {_MOST[listing]} {listing.replace('_', ' ')}.")
        entries.append(new)
    if listing == "armours":
        # The first is what someone stripped is left in, so it keeps its place.
        entries[1:] = sorted(entries[1:], key=lambda one: one.ac_ascending)
    changed = replace(kit, **{listing: tuple(entries)})
    return _followed(changed, listing, {instead_of: new.name})


def remove(kit: Kit, listing: Listing, name: str) -> Kit:
    gone = entry(kit, listing, name)
    entries = tuple(one for one in getattr(kit, listing) if one is not gone)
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

    def mended(one: CharacterClass) -> CharacterClass:
        for field in fields:
            before = getattr(one, field)
            names = (name if name in known else renamed.get(name) for name in before)
            after = tuple(dict.fromkeys(name for name in names if name))
            # An empty list would mean any at all.
            if before and not after:
                raise Illegal(
                    f"The class {one.name} names only {', '.join(before)}. Change the class first."
                )
            one = replace(one, **{field: after})
        return one

    return replace(kit, classes=tuple(map(mended, kit.classes)))
