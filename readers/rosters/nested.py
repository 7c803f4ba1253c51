"""JSON whose numbers lie in objects of their own, as Foundry's do, spelled out as table cells."""

import re
from html import unescape
from typing import Any

from readers.rosters import columns
from readers.statlines.labels import CORE, Field

_TAG = re.compile(r"<[a-zA-Z/!][^<>]*>")
_Object = dict[str, Any]


def is_actor(item: _Object) -> bool:
    return "hp" in _own(item)


def flattened(item: _Object) -> tuple[_Object, str]:
    """With the problem, if a number that matters is in a shape that is not known."""
    flat = _actor(item) if is_actor(item) else dict(item)
    keys = list(flat)
    for column, index in columns.match(keys).items():
        key, value = keys[index], flat[keys[index]]
        if column in CORE and _is_nested(value):
            flat[key] = _spelled(column, value)
            if flat[key] is None:
                return flat, f"Its “{key}” is nested in a way that cannot be read. Make it text."
    return flat, ""


def _inside(value: Any) -> _Object:
    return value if isinstance(value, dict) else {}


def _is_nested(value: Any) -> bool:
    return any(isinstance(item, dict) for item in (value if isinstance(value, list) else [value]))


def _first(item: _Object, *keys: str) -> Any:
    return next((item[key] for key in keys if item.get(key) not in (None, "", [])), None)


def _spelled(column: object, value: Any) -> Any:
    if column is Field.ATTACKS:
        return _routines(value if isinstance(value, list) else [value])
    if column is Field.HD and (dice := _hit_dice(_inside(value))):
        return dice
    plain = _first(_inside(value), "value", "text", "max", "average", "descending", "ascending")
    return None if _is_nested(plain) else plain


def _hit_dice(dice: _Object) -> str:
    count, sides = _first(dice, "count", "number", "dice"), _first(dice, "die", "sides") or 8
    bonus = _first(dice, "modifier", "bonus", "mod")
    plus = f"{bonus:+}" if isinstance(bonus, int) and bonus else ""
    if fixed := _first(dice, "fixed_hp"):
        return f"{count}{plus} (hp {fixed})" if count else f"{fixed} hp"
    if count is None:
        return ""
    if isinstance(count, int | float) and count < 1:
        return "1/2"
    return f"{count}{plus}" if sides in (8, "d8") else f"{count}d{str(sides).lstrip('d')}{plus}"


def _routines(listed: list[Any]) -> str | None:
    """A list of blows is one routine; a list of lists of them is a choice."""
    grouped = [_first(_inside(item), "attacks", "blows") for item in listed]
    routines = grouped if all(isinstance(group, list) for group in grouped) else [listed]
    blows = [[_blow(_inside(attack)) for attack in routine] for routine in routines]
    return " or ".join(map(", ".join, blows)) if all(map(all, blows)) else None


def _blow(blow: _Object) -> str:
    damage = _first(blow, "damage", "dice", "dmg", "fixed_damage")
    effects = _first(blow, "effects", "effect") or []
    effects = effects if isinstance(effects, list) else [effects]
    if damage is None and blow.get("by_weapon"):
        damage = "by weapon"
    if not (damage or effects or blow.get("name")) or _is_nested([damage, *effects]):
        return ""
    hurt = " + ".join(str(part).replace("_", " ") for part in (damage, *effects) if part)
    name = str(blow.get("name") or "attack").replace("(", "").replace(")", "")
    return f"{_first(blow, 'count', 'number') or 1} × {name} ({hurt or 'special'})"


def _actor(actor: _Object) -> _Object:
    data, listed = _own(actor), actor.get("items")
    items = [_inside(item) for item in listed] if isinstance(listed, list) else []
    abilities = [item for item in items if item.get("type") == "ability"]
    spells = [str(item.get("name")) for item in items if item.get("type") == "spell"]
    notes = [
        f"{ability.get('name')}: {_prose(_own(ability).get('description'))}"
        for ability in abilities
    ]
    notes += [f"Spells: {', '.join(spells)}"] * bool(spells)
    return {
        "name": actor.get("name"),
        "ac descending": _inside(data.get("ac")).get("value"),
        "ac ascending": _inside(data.get("aac")).get("value"),
        "hd": _inside(data.get("hp")).get("hd"),
        "attacks": _weapons([item for item in items if item.get("type") == "weapon"]),
        "morale": _inside(data.get("details")).get("morale"),
        "movement": _inside(data.get("movement")).get("base"),
        "notes": "\n".join(notes),
    }


def _own(item: _Object) -> _Object:
    return _inside(item.get("system") or item.get("data"))


def _prose(html: Any) -> str:
    return " ".join(unescape(_TAG.sub("", str(html or "").replace("><", "> <"))).split())


def _weapons(weapons: list[_Object]) -> str:
    """Those of one colour are one routine. One with none is a choice by itself."""
    routines: dict[object, list[str]] = {}
    for at, weapon in enumerate(weapons):
        own = _own(weapon)
        colour = str(own.get("pattern") or "transparent")
        count = _inside(own.get("counter")).get("max")
        blow = _blow({"name": weapon.get("name"), "damage": own.get("damage"), "count": count})
        routines.setdefault(at if colour == "transparent" else colour, []).append(blow)
    return " or ".join(" and ".join(blows) for blows in routines.values())
