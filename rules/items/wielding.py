"""Putting on a found armour, shield or weapon, which is known by its name."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from rules import limits
from rules.characters import classes, sheets
from rules.characters.sheets import Sheet
from rules.dice import DASHES
from rules.errors import Illegal
from rules.items.gear import Weapon
from rules.kits import Kit

_BONUS = re.compile(r",? ?\(?(?<![\w])([+-]\d{1,2})\b\)?")
# What follows these says where it is from or what it is for: a sword of the shield maiden.
_AFTERTHOUGHT = re.compile(r" (?:of|with|for|in|from) .*|[,(].*")
_ARMOUR_WORD = re.compile(r"(?: ?(?:mail|armou?r))+$")
_SUIT = re.compile(r"^(?:an? )?(?:suit|set) of ")
# A bowl is no bow and an elbow neither, but a longbow is.
_PREFIXES = "(?:long|short|broad|great|battle|war|hand|quarter|cross|bastard|pole)?"


@dataclass(frozen=True)
class Piece:
    part: Literal["armour", "shield", "weapon"]
    # As it would lie in a pack.
    name: str
    bonus: int = 0
    # The armour's key.
    armour: str = ""
    weapon: Weapon | None = None


def weapon_piece(weapon: Weapon) -> Piece:
    name = sheets.enchanted(weapon.title, weapon.bonus)[: limits.NAME]
    return Piece("weapon", name, weapon.bonus, weapon=weapon)


def split_bonus(name: str) -> tuple[str, int]:
    """“Sword +1” and “+1 sword” are a sword and 1."""
    found = _BONUS.search(name.translate(DASHES))
    if not found or abs(int(found[1])) > limits.ENCHANTMENT:
        return name, 0
    return " ".join(f"{name[: found.start()]} {name[found.end() :]}".split()), int(found[1])


def piece_named(kit: Kit, name: str) -> Piece | None:
    """None for what cannot be worn or wielded."""
    plain, bonus = split_bonus(name)
    whole = plain.casefold()
    head = _AFTERTHOUGHT.sub("", _SUIT.sub("", whole)).strip()

    def is_a(word: str) -> bool:
        pattern = rf"\b{_PREFIXES}{re.escape(word.casefold())}$"
        return whole == word.casefold() or bool(re.search(pattern, head))

    if is_a(kit.shield.name):
        return Piece("shield", name, bonus)
    for armour in sorted(kit.armours[1:], key=lambda candidate: -len(candidate.name)):
        stem = _ARMOUR_WORD.sub("", armour.name.casefold())
        spelt_out = _ARMOUR_WORD.search(head) and _ARMOUR_WORD.sub("", head).endswith(stem)
        # A silver plate is treasure, so a one-word name takes no adjective.
        named = is_a(armour.name) and (bonus or " " in armour.name or " " not in head)
        if named or (stem and spelt_out):
            return Piece("armour", name, bonus, armour.key)
    examples = [(word, kind) for kind in kit.weapon_kinds for word in kind.examples or (kind.name,)]
    for word, kind in sorted(examples, key=lambda pair: -len(pair[0])):
        if is_a(word):
            large = (
                weapon_kind
                for weapon_kind in kit.weapon_kinds
                if weapon_kind.two_handed and "two-handed" in head
            )
            return weapon_piece(Weapon(plain, next(large, kind).name, bonus))
    return None


def put_on(
    sheet: Sheet, piece: Piece, instead_of: int | None = None, *, overrule: bool = False
) -> tuple[Sheet, list[Piece]]:
    """The new sheet and what came off. `instead_of` is a weapon's index."""
    kit = sheet.ruleset.kit
    weapons, off = list(sheet.weapons), []
    takes_a_pick = piece.part == "weapon" or (piece.part == "shield" and not sheet.shield)
    place = len(weapons)
    if takes_a_pick and instead_of is not None:
        if not 0 <= instead_of < len(weapons):
            raise Illegal(f"{sheet.name} has no such weapon any more.")
        place = instead_of
        if (gone := weapons.pop(place)) != kit.fist:
            off.append(weapon_piece(gone))
    if piece.weapon:
        weapons.insert(place, piece.weapon)
        after = replace(sheet, weapons=tuple(weapon for weapon in weapons if weapon != kit.fist))
    elif piece.part == "shield":
        if sheet.shield:
            name = sheets.enchanted(kit.shield.name, sheet.shield_bonus)
            off.append(Piece("shield", name, sheet.shield_bonus))
        held = tuple(weapons) or (kit.fist,)
        after = replace(sheet, shield=True, shield_bonus=piece.bonus, weapons=held)
    else:
        if (worn := sheet.worn[0]) != kit.armours[0]:
            name = sheets.enchanted(worn.name, sheet.armour_bonus)
            off.append(Piece("armour", name, sheet.armour_bonus, worn.key))
        after = replace(sheet, armour=piece.armour, armour_bonus=piece.bonus)
    most = max(sheet.picks, len(sheet.weapons) + sheet.shield, kit.picks if overrule else 0)
    if len(after.weapons) + after.shield > most:
        raise Illegal(f"{sheet.name} has no pick free. Choose the weapon that it replaces.")
    if not overrule and (against := classes.new_objections(sheet, after)):
        raise Illegal(f"{against[0]} The GM may overrule that.")
    return after, off
