"""Changing one entry of a kit's lists, and what else in the kit refers to it."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec.structs import replace

from rules.errors import Illegal
from rules.kits import keys, values
from rules.kits.values import CharacterClass, Kit, Ware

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
    if listing != "classes":
        new = _keyed(kit, listing, new, instead_of)
    entries = [new if other.name == instead_of else other for other in getattr(kit, listing)]
    if not instead_of:
        if len(entries) >= _MOST[listing]:
            raise Illegal(f"A kit has at most {_MOST[listing]} {listing.replace('_', ' ')}.")
        entries.append(new)
    if listing == "armours":
        # The first is what someone stripped is left in, so it keeps its place.
        entries[1:] = sorted(entries[1:], key=lambda armour: armour.ac_ascending)
    changed = replace(kit, **{listing: tuple(entries)})
    return with_prices_kept(kit, _followed(changed, listing, {instead_of: new.name}))


def remove(kit: Kit, listing: Listing, name: str) -> Kit:
    gone = entry(kit, listing, name)
    entries = tuple(entry for entry in getattr(kit, listing) if entry is not gone)
    if not entries and listing != "prices":
        raise Illegal(f"A kit keeps at least one of its {listing.replace('_', ' ')}.")
    return with_prices_kept(kit, _followed(replace(kit, **{listing: entries}), listing, {}))


def _keyed(kit: Kit, listing: Listing, new: Any, instead_of: str) -> Any:
    """A changed entry keeps its key, and a new one gets a key that no other has."""
    key = by_name = replace(new, own_key="").key
    if instead_of:
        key = entry(kit, listing, instead_of).key
    else:
        taken, number = {other.key for other in getattr(kit, listing)}, 1
        while key in taken:
            number += 1
            key = f"{by_name} {number}"
    return replace(new, own_key="" if key == by_name else key)


def with_prices_kept(before: Kit, after: Kit) -> Kit:
    """Each price goes on selling what it did, where its name no longer says what that is."""
    sold = {ware.key: keys.of_ware(before, ware) for ware in before.prices if not ware.kit_key}
    names = {ware.key: ware.name for ware in before.prices}
    known = keys.labels(after)

    def kept(ware: Ware) -> Ware:
        key = ware.kit_key or keys.after_renaming(
            after, sold.get(ware.key, ""), names.get(ware.key, ""), ware.name
        )
        needed = key in known and key != keys.named(after, ware.name)
        return replace(ware, kit_key=key if needed else "")

    return replace(after, prices=tuple(map(kept, after.prices)))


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
