"""The keys by which an item or a price says what it is in the kit, whatever either is renamed.

They are "armour:KEY", "shield", "weapon:KEY" and "light:torch", "light:lantern" or "light:oil".
"""

import re
from functools import lru_cache

from rules.exploring import lights
from rules.items import naming
from rules.items.gear import Armour, split_bonus
from rules.kits.values import Kit, Ware, WeaponKind

SHIELD = "shield"
# What follows these says where it is from or what it is for: a sword of the shield maiden.
_AFTERTHOUGHT = re.compile(r" (?:of|with|for|in|from) .*|[,(].*")
_ARMOUR_WORD = re.compile(r"(?: ?(?:mail|armou?r))+$")
_SUIT = re.compile(r"^(?:an? )?(?:suit|set) of ")
# A bowl is no bow and an elbow neither, but a longbow is.
# Arms that a player wrote in, which are neither worn nor sold until the GM says what they are.
WRITTEN_IN = "written-in"
_PREFIXES = "(?:long|short|broad|great|battle|war|hand|quarter|cross|bastard|pole)?"


def of_armour(armour: Armour) -> str:
    return f"armour:{armour.key}"


def of_weapon(kind: WeaponKind) -> str:
    return f"weapon:{kind.key}"


def labels(kit: Kit) -> dict[str, str]:
    """Every key that the kit has, with its words."""
    return {
        **{of_weapon(kind): f"{kind.name} weapon, {kind.damage}" for kind in kit.weapon_kinds},
        **{of_armour(armour): armour.name for armour in kit.armours},
        SHIELD: kit.shield.name,
        **{f"light:{light}": light for light in (*lights.BURNS, "oil")},
    }


@lru_cache(maxsize=2048)
def named(kit: Kit, name: str) -> str:
    """The key that a name suggests, or "" for plain gear and treasure."""
    whole = split_bonus(name)[0].casefold()
    head = _AFTERTHOUGHT.sub("", _SUIT.sub("", whole)).strip()

    def is_a(word: str) -> bool:
        pattern = rf"\b{_PREFIXES}{re.escape(word.casefold())}$"
        return whole == word.casefold() or bool(re.search(pattern, head))

    if is_a(kit.shield.name):
        return SHIELD
    for armour in sorted(kit.armours[1:], key=lambda armour: -len(armour.name)):
        stem = _ARMOUR_WORD.sub("", armour.name.casefold())
        spelt_out = _ARMOUR_WORD.search(head) and _ARMOUR_WORD.sub("", head).endswith(stem)
        # A silver plate is treasure, so a one-word name takes no adjective.
        plainly = split_bonus(name)[1] or " " in armour.name or " " not in head
        if (is_a(armour.name) and plainly) or (stem and spelt_out):
            return of_armour(armour)
    examples = [(word, kind) for kind in kit.weapon_kinds for word in kind.examples or (kind.name,)]
    for word, kind in sorted(examples, key=lambda pair: -len(pair[0])):
        if is_a(word):
            large = [kind for kind in kit.weapon_kinds if kind.two_handed and "two-handed" in head]
            return of_weapon(large[0] if large else kind)
    light = lights.gear_kind(name)
    return light and f"light:{light}"


def after_renaming(kit: Kit, key: str, old_name: str, new_name: str) -> str:
    """A sword renamed Grimfang is still a sword, and one renamed bow is a bow."""
    suggested = named(kit, new_name)
    return suggested if suggested not in ("", named(kit, old_name)) else key


def of_ware(kit: Kit, ware: Ware) -> str:
    return ware.kit_key or named(kit, ware.name)


@lru_cache(maxsize=2048)
def ware_named(kit: Kit, name: str, *, potion: bool) -> Ware | None:
    """The cheapest line of the price list that it could be. `potion` is for a plain one."""

    def fits(ware: Ware) -> bool:
        # Someone's "rope" is the list's "Rope, 50′".
        names = map(naming.likeness, (ware.name, ware.name.partition(",")[0]))
        return (potion and ware.potion) or naming.likeness(name) in names

    return min(filter(fits, kit.prices), key=lambda ware: ware.price, default=None)
