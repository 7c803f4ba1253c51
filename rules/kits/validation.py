"""What a kit must hold to beyond the types of its fields. A refusal names the part."""

import re
from collections import Counter
from collections.abc import Iterable

import msgspec

from rules import limits
from rules.dice import Dice
from rules.errors import Malformed, Refusal
from rules.items.gear import Armour
from rules.kits import keys
from rules.kits.values import BONUS, KEY, WORD, CharacterClass, Kit, WeaponKind

# It is read with every request.
STORED_BYTES = 50_000
# Leaves room for a shield and enchantment.
ARMOUR_CLASSES = (limits.LOWEST_AC + BONUS, limits.HIGHEST_AC - BONUS)
MOST_MOVEMENT = 100
MOST_FEET = 1_000
MOST_STARTING_MONEY = 10_000
# Lists of these names are typed with commas, and a sheet's line has them in brackets.
_RESERVED = ",()"


def check(kit: Kit) -> None:
    stored = msgspec.json.encode(kit)
    if len(stored) > STORED_BYTES:
        raise Malformed(f"A kit holds at most {STORED_BYTES:,} bytes. Shorten its foes or names.")
    _check_text("the kit", msgspec.json.decode(stored))
    try:
        # Only decoding applies the limits in the annotations.
        msgspec.json.decode(stored, type=Kit)
    except msgspec.ValidationError as error:
        raise Malformed(f"The kit is past a limit: {error}.") from error
    _check_names("armour", [armour.name for armour in (*kit.armours, kit.shield)])
    _check_names("weapon kind", [weapon_kind.name for weapon_kind in kit.weapon_kinds])
    _check_names("class", [character_class.name for character_class in kit.classes])
    check_unique("price", [ware.name for ware in kit.prices])
    _check_keys(kit)
    if kit.starting_money:
        _check_starting_money(kit.starting_money)
    for armour in kit.armours:
        _check_armour(armour, *ARMOUR_CLASSES, 0)
    _check_armour(kit.shield, -BONUS, BONUS, -1)
    for kind in kit.weapon_kinds:
        _check_kind(kind)
    for character_class in kit.classes:
        _check_class(kit, character_class)


def _check_starting_money(typed: str) -> None:
    try:
        dice = Dice.parse(typed)
    except Refusal as refusal:
        raise Malformed(f"Starting money: {refusal}") from refusal
    if not 1 <= dice.high <= MOST_STARTING_MONEY:
        raise Malformed(
            f"Starting money: its highest roll must be from 1 to {MOST_STARTING_MONEY:,}."
        )


def _check_keys(kit: Kit) -> None:
    longest = KEY - len("armour:")
    for what, used in (
        ("armour", [armour.key for armour in kit.armours]),
        ("weapon kind", [kind.key for kind in kit.weapon_kinds]),
        ("price", [ware.key for ware in kit.prices]),
    ):
        for key, count in Counter(used).items():
            if count > 1 or len(key) > longest:
                raise Malformed(
                    f"The {what} key “{key[: limits.NAME]}” must be used once, "
                    f"and have at most {longest} letters."
                )
    known = keys.labels(kit)
    for ware in kit.prices:
        if ware.kit_key and ware.kit_key not in known:
            raise Malformed(
                f"Price “{ware.name}”, kind: the kit has no “{ware.kit_key}”. "
                f"It has {', '.join(known)}."
            )


def _check_text(field: str, value: object) -> None:
    if isinstance(value, dict):
        for name, part in value.items():
            _check_text(name, part)
    elif isinstance(value, list):
        for part in value:
            _check_text(field, part)
    elif isinstance(value, str) and re.search(r"[\x00-\x1f\x7f]", value):
        raise Malformed(f"In {field}: {value[:WORD]!r} has a control character.")


def check_unique(what: str, names: list[str]) -> None:
    counts = Counter(name.casefold() for name in names)
    if twice := next((name for name in names if counts[name.casefold()] > 1), None):
        raise Malformed(f"The {what} “{twice}” is there twice. Give each its own name.")


def _check_names(what: str, names: list[str]) -> None:
    for name in names:
        if not 1 <= len(name.strip()) <= len(name) <= WORD or set(name) & set(_RESERVED):
            raise Malformed(
                f"The {what} “{name[: limits.NAME]}” needs a name of 1 to {WORD} letters, "
                "with no comma or bracket."
            )
    check_unique(what, names)


def _check_armour(armour: Armour, lowest: int, highest: int, slowest: int) -> None:
    for field, low, high in (
        ("ac_descending", lowest, highest),
        ("ac_ascending", lowest, highest),
        ("movement", slowest * MOST_MOVEMENT, MOST_MOVEMENT),
        ("feet", slowest * MOST_FEET, MOST_FEET),
    ):
        if not low <= getattr(armour, field) <= high:
            raise Malformed(f"Armour “{armour.name}”, {field}: it goes from {low} to {high:,}.")


def _check_kind(kind: WeaponKind) -> None:
    _check_names("weapon", list(kind.examples))
    try:
        dice = Dice.parse(kind.damage)
    except Refusal as refusal:
        raise Malformed(f"Weapon kind “{kind.name}”, damage: {refusal}") from refusal
    # Enchantment and class are added to it, and the sum must still be dice that can be stored.
    if dice.high < 1 or dice.high > limits.DICE_BONUS // 2 or abs(dice.bonus) > limits.DICE:
        raise Malformed(
            f"Weapon kind “{kind.name}”, damage: its highest roll must be from 1 to "
            f"{limits.DICE_BONUS // 2}, with a bonus of at most {limits.DICE}."
        )


def _check_class(kit: Kit, character_class: CharacterClass) -> None:
    def known(field: str, names: Iterable[str]) -> None:
        among = list(dict.fromkeys(names))
        if lost := next(
            (name for name in getattr(character_class, field) if name not in among), None
        ):
            raise Malformed(
                f"Class “{character_class.name}”, {field}: the kit has no “{lost}”. "
                f"It has {', '.join(among)}."
            )

    known("armours", (armour.name for armour in kit.armours))
    known("weapons", kit.weapon_words)
    known("to_hit_with", kit.weapon_words)
