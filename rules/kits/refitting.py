"""Moving sheets to another kit: what it lacks, what that becomes, and what then differs."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from rules.characters import classes, experience
from rules.characters.sheets import Sheet
from rules.items.gear import Weapon
from rules.kits import Kit
from rules.rulesets import Ruleset

Part = Literal["class", "armour", "weapon"]
# For a part and its old key, the new key.
Becomes = Mapping[tuple[Part, str], str]


@dataclass(frozen=True)
class Gap:
    """Something in use that the new kit lacks."""

    part: Part
    key: str
    name: str
    users: tuple[str, ...]
    # Keys and their labels, the nearest first.
    choices: tuple[tuple[str, str], ...]


def _in_use(sheet: Sheet) -> list[tuple[Part, str]]:
    kit = sheet.ruleset.kit
    used: list[tuple[Part, str]] = [("class", sheet.character_class.name)]
    used.append(("armour", sheet.worn[0].key))
    used += [
        ("weapon", kit.kind_named(weapon.kind).name)
        for weapon in sheet.weapons
        if weapon != kit.fist
    ]
    return used


def _keys(kit: Kit, part: Part) -> list[str]:
    if part == "armour":
        return [armour.key for armour in kit.armours]
    return [entry.name for entry in (kit.classes if part == "class" else kit.weapon_kinds)]


def gaps(sheets: Iterable[Sheet], old: Ruleset, new: Ruleset, renamed: Becomes) -> list[Gap]:
    users: dict[tuple[Part, str], dict[str, None]] = {}
    for sheet in sheets:
        for part, key in _in_use(sheet):
            unseen = part == "class" and not (old.kit.has_classes or new.kit.has_classes)
            if not unseen and key not in _keys(new.kit, part) and (part, key) not in renamed:
                users.setdefault((part, key), {})[sheet.name] = None
    return [_gap(part, key, tuple(names), old, new) for (part, key), names in sorted(users.items())]


def _gap(part: Part, key: str, users: tuple[str, ...], old: Ruleset, new: Ruleset) -> Gap:
    name = key
    if part == "armour":
        name, ac = old.armours[key].name, old.armours[key].ac_ascending
        ranked = [
            (
                abs(armour.ac_ascending - ac) + 0.0,
                armour.key,
                f"{armour.name}, AC {new.ac_of(armour)}",
            )
            for armour in new.kit.armours
        ]
    elif part == "weapon":
        mean = old.weapon_kinds[key].mean
        ranked = [
            (
                abs(weapon_kind.dice.mean - mean),
                weapon_kind.name,
                f"{weapon_kind.name} {weapon_kind.dice}",
            )
            for weapon_kind in new.kit.weapon_kinds
        ]
    else:
        theirs = old.class_named(key)
        ranked = [
            (character_class.spells != theirs.spells, character_class.name, character_class.name)
            for character_class in new.kit.classes
        ]
    ranked.sort(key=lambda choice: choice[0])
    return Gap(part, key, name, users, tuple((to, label) for _, to, label in ranked))


def refit(sheet: Sheet, ruleset: Ruleset, becomes: Becomes) -> Sheet:
    """Level and hit points stay. So do weapons beyond the new number of picks."""
    old, new = sheet.ruleset.kit, ruleset.kit

    def rearmed(weapon: Weapon) -> Weapon:
        if weapon == old.fist:
            return new.fist
        was = old.kind_named(weapon.kind)
        if ("weapon", was.name) not in becomes:
            return Weapon(weapon.name, was.name, weapon.bonus, weapon.silver)
        kind = new.kind_named(becomes["weapon", was.name])
        # A plain sword becomes a plain rifle, but Grimfang keeps its name.
        stock = weapon.name.casefold() in {
            example.casefold() for example in (was.name, *was.examples)
        }
        fits = weapon.name.casefold() in {example.casefold() for example in kind.examples}
        name = (*kind.examples, kind.name)[0] if stock and not fits else weapon.name
        return Weapon(name, kind.name, weapon.bonus, weapon.silver)

    armour, theirs = sheet.worn[0].key, sheet.character_class.name
    theirs = new.class_named(becomes.get(("class", theirs), theirs)).name
    return replace(
        sheet,
        ruleset=ruleset,
        class_name=theirs if new.has_classes else "",
        armour=becomes.get(("armour", armour), armour),
        weapons=tuple(map(rearmed, sheet.weapons)),
    )


def _facts(sheet: Sheet) -> dict[str, str]:
    theirs, ruleset = sheet.character_class, sheet.ruleset
    goal = experience.progress(ruleset, sheet.level, 0, sheet.class_name)
    weapons = {
        f"weapon {number}": f"{blow.name} {blow.damage}"
        + (f" at {blow.bonus:+}" if blow.bonus else "")
        + ("" if blow.from_behind else " (not from behind)")
        for number, blow in enumerate(sheet.blows, start=1)
    }
    return {
        "class": sheet.class_shown or "none",
        "armour": sheet.armour_text,
        "AC": str(sheet.guard),
        "MV": f"{sheet.movement}/{sheet.feet}′",
        **weapons,
        "attacks": str(sheet.attacks),
        "stunt": str(sheet.stunt()),
        "save": str(sheet.save()),
        "slots": str(sheet.slots),
        "hit die": classes.hit_die_text(theirs),
        "next level": "none" if goal.at_top else f"{goal.goal:,} XP",
        "spell levels": str(sheet.spell_levels),
    }


def differences(before: Sheet, after: Sheet) -> list[str]:
    old, new = _facts(before), _facts(after)
    found = []
    for fact, value in new.items():
        if (was := old.get(fact, "none")) != value:
            if fact.startswith("weapon"):
                # Where it can be used from is worth saying only when that is all that changes.
                plain = [text.removesuffix(" (not from behind)") for text in (was, value)]
                found.append(" → ".join(plain if plain[0] != plain[1] else (was, value)))
            else:
                found.append(f"{fact} {was} → {value}")
    had, has = (classes.gifts(sheet.character_class) for sheet in (before, after))
    if gained := [gift for gift in has if gift not in had]:
        found.append(f"now: {', '.join(gained)}")
    if lost := [gift for gift in had if gift not in has]:
        found.append(f"no longer: {', '.join(lost)}")
    return found
