"""Moving sheets to another kit: what it lacks, what that becomes, and what then differs."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from rules.characters import classes, experience
from rules.characters.sheets import Sheet
from rules.items import wielding
from rules.items.wielding import Piece
from rules.kits import Kit, keys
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


def _keys(kit: Kit, part: Part) -> list[str]:
    if part == "class":
        return [character_class.name for character_class in kit.classes]
    return [entry.key for entry in (kit.armours if part == "armour" else kit.weapon_kinds)]


def gaps(
    sheets: Iterable[Sheet],
    old: Ruleset,
    new: Ruleset,
    renamed: Becomes,
    spare: Iterable[tuple[str, Piece]] = (),
) -> list[Gap]:
    """`spare` is the gear that nobody wears, each piece after where it is."""
    sheets = list(sheets)
    pieces = [(sheet.name, piece) for sheet in sheets for piece in wielding.pieces_of(sheet)]
    pieces += spare
    used: list[tuple[Part, str, str]] = []
    if old.kit.has_classes or new.kit.has_classes:
        used += [("class", sheet.character_class.name, sheet.name) for sheet in sheets]
    used += [("armour", piece.key, who) for who, piece in pieces if piece.part == "armour"]
    used += [("weapon", piece.key, who) for who, piece in pieces if piece.part == "weapon"]
    users: dict[tuple[Part, str], dict[str, None]] = {}
    for part, key, who in used:
        if key not in _keys(new.kit, part) and (part, key) not in renamed:
            users.setdefault((part, key), {})[who] = None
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
        was = old.kit.kind_keyed(key)
        name, mean = was.name, was.dice.mean
        ranked = [
            (
                abs(weapon_kind.dice.mean - mean),
                weapon_kind.key,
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


def refit_piece(piece: Piece, old: Kit, new: Kit, becomes: Becomes) -> Piece:
    """A plain sword becomes a plain rifle, but Grimfang keeps its name."""
    was: tuple[str, ...] = (old.shield.name,)
    now: tuple[str, ...] = (new.shield.name,)
    kit_key = piece.kit_key
    if piece.part == "armour":
        key = becomes.get(("armour", piece.key), piece.key)
        armour = next((armour for armour in new.armours if armour.key == key), new.armours[0])
        if armour == new.armours[0] and piece.key != old.armours[0].key:
            # Nothing is lost: it keeps its key, for a kit that has such armour again.
            return piece
        was = tuple(armour.name for armour in old.armours if armour.key == piece.key)
        now, kit_key = (armour.name,), keys.of_armour(armour)
    elif piece.part == "weapon":
        before = old.kind_keyed(piece.key)
        kind = new.kind_keyed(becomes.get(("weapon", piece.key), piece.key))
        was = (before.name, *before.examples * (kind.key != piece.key))
        now, kit_key = (*kind.examples, kind.name), keys.of_weapon(kind)
    plain = piece.plain_name.casefold()
    if plain in map(str.casefold, was) and plain not in map(str.casefold, now):
        return Piece.called(now[0], kit_key, piece.bonus)
    return piece._replace(kit_key=kit_key)


def stays_on(piece: Piece, old: Kit, new: Kit, becomes: Becomes) -> bool:
    """Armour that becomes no armour is taken off."""
    if piece.part != "armour" or piece.key == old.armours[0].key:
        return True
    return becomes.get(("armour", piece.key), piece.key) != new.armours[0].key


def refit(sheet: Sheet, ruleset: Ruleset, becomes: Becomes) -> Sheet:
    """Level and hit points stay. So do weapons beyond the new number of picks."""
    old, new, theirs = sheet.ruleset.kit, ruleset.kit, sheet.character_class.name
    theirs = new.class_named(becomes.get(("class", theirs), theirs)).name
    pieces = [
        refit_piece(piece, old, new, becomes)
        for piece in wielding.pieces_of(sheet)
        if stays_on(piece, old, new, becomes)
    ]
    moved = replace(sheet, ruleset=ruleset, class_name=theirs if new.has_classes else "")
    return wielding.dressed(moved, pieces)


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
