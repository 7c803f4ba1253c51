"""Wearing and wielding. Whatever comes off goes to the pack, even a full one."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from django.db import transaction

from campaigns import log
from characters.items import inventory
from characters.models import Character, Item
from characters.sheets import party
from rules.characters.sheets import Sheet
from rules.errors import Illegal
from rules.events.loot import Equipped, Packed
from rules.items import wielding
from rules.items.wielding import Piece

_PARTS = ("armour", "shield", "weapon")


class Way(NamedTuple):
    key: str
    label: str
    instead_of: Item | None = None


def owned(character: Character) -> dict[Item, Piece]:
    """All that they could wear or wield, with what they do first."""
    return {item: piece for item in inventory.belongings(character) if (piece := item.piece)}


@transaction.atomic
def wear(character: Character, gear: Sequence[Item], *, overrule: bool = False) -> list[Item]:
    """Makes these all that is worn, with the weapons in this order. Returns what came off."""
    party.check_not_fighting(character)
    for item in gear:
        item.reveal_bonus()
    pieces = {item.uid: piece for item in gear if (piece := item.piece)}
    wielding.check_change(character.sheet, list(pieces.values()), overrule=overrule)
    off = [item for item in character.gear if item.uid not in pieces]
    for item in gear:
        item.kit_key, item.bonus = pieces[item.uid].kit_key, pieces[item.uid].bonus
    in_order = sorted(gear, key=lambda item: _PARTS.index(pieces[item.uid].part))
    inventory.put(in_order, inventory.worn(character))
    inventory.put(off, inventory.pack(character), overfill=True)
    return off


def ways(item: Item, character: Character) -> list[Way]:
    """One, or one for each weapon that it could replace when no pick is free."""
    if (piece := item.piece) is None or item.wearer_id:
        return []
    verb = {"armour": "Wear", "shield": "Carry", "weapon": "Wield"}[piece.part]
    worn = {other: theirs for other in character.gear if (theirs := other.piece)}
    alike = [other for other in worn if worn[other].part == piece.part != "weapon"]
    if alike or wielding.picks_taken([*worn.values(), piece]) <= character.sheet.picks:
        return [Way("", f"{verb} it", next(iter(alike), None))]
    if piece.part == "armour":
        return [Way("", f"{verb} it")]
    return [
        Way(str(other.pk), f"{verb} instead of {other}", other)
        for other in worn
        if worn[other].part != "armour"
    ]


@transaction.atomic
def equip(item: Item, character: Character, key: str = "", *, overrule: bool = False) -> str:
    character.check_with_party()
    party.check_not_fighting(character)
    if item.wearer_id:
        raise Illegal(f"{character} has {item} on already.")
    if (piece := item.piece) is None:
        raise Illegal(f"{item} is no armour or weapon. If it is one, the GM says so under Change.")
    way = next((way for way in ways(item, character) if way.key == key), None)
    if way is None:
        raise Illegal(f"{character}'s weapons have changed. Open {item} again.")
    gear = [item if other == way.instead_of else other for other in character.gear]
    off = wear(character, gear if way.instead_of else [*gear, item], overrule=overrule)
    equipped = Equipped(character.name, item.title, piece.part == "weapon", tuple(map(str, off)))
    return log.tell(character.campaign, equipped)


@transaction.atomic
def take_off(item: Item, character: Character) -> str:
    character.check_with_party()
    if not item.wearer_id:
        raise Illegal(f"{item} is in the pack already.")
    wear(character, [other for other in character.gear if other != item], overrule=True)
    return log.tell(character.campaign, Packed(character.name, item.title))


def _same(had: Piece, wanted: Piece) -> bool:
    return _same_but_for_magic(had, wanted) and had[1:] == wanted[1:]


def _same_but_for_magic(had: Piece, wanted: Piece) -> bool:
    """A sheet names a weapon, but of an armour or shield says only what kind it is."""
    if had.part == wanted.part == "weapon":
        return had.plain_name.casefold() == wanted.plain_name.casefold()
    return had.kit_key == wanted.kit_key


@transaction.atomic
def dress(character: Character, sheet: Sheet) -> None:
    """The GM's way: what the sheet names is taken from what they own, corrected, or given."""
    wanted, unused = wielding.pieces_of(sheet), owned(character)
    chosen: dict[int, Item] = {}

    def choose(among: Sequence[Item], fits: Callable[[Piece, Piece], bool]) -> None:
        for at, piece in enumerate(wanted):
            fitting = (item for item in among if item in unused and fits(unused[item], piece))
            if at not in chosen and (item := next(fitting, None)):
                had, chosen[at] = unused.pop(item), item
                if not _same(had, piece):
                    item.piece = Piece.called(had.plain_name, piece.kit_key, piece.bonus)

    choose(list(unused), _same)
    choose(character.gear, _same_but_for_magic)
    gear = [chosen.get(at) or party.free(piece) for at, piece in enumerate(wanted)]
    for item in gear:
        item.campaign = character.campaign
    wear(character, gear, overrule=True)
