"""Wearing and wielding what is in the pack. What it replaces takes its slot."""

from typing import NamedTuple

from django.db import transaction

from campaigns import log
from characters.items import inventory
from characters.items.values import Thing
from characters.models import Character, Item, Worn
from characters.sheets import party
from rules import limits
from rules.errors import Illegal
from rules.events.loot import Equipped
from rules.items import wielding
from rules.items.gear import Weapon
from rules.items.wielding import Piece
from rules.kits import Kit


class Way(NamedTuple):
    key: str
    label: str
    instead_of: int | None = None


def piece_of(item: Item, kit: Kit) -> Piece | None:
    if item.kind != Item.Kind.GEAR:
        return None
    if any(kind.name == item.weapon_kind for kind in kit.weapon_kinds):
        name, bonus = wielding.split_bonus(item.name)
        return wielding.weapon_piece(Weapon(name, item.weapon_kind, bonus))
    return wielding.piece_named(kit, item.name)


def ways(item: Item, character: Character) -> list[Way]:
    """One, or one for each weapon that it could replace when no pick is free."""
    sheet = character.sheet
    piece = piece_of(item, sheet.ruleset.kit)
    if piece is None:
        return []
    verb = {"armour": "Wear", "shield": "Carry", "weapon": "Wield"}[piece.part]
    held = [weapon for weapon in sheet.weapons if weapon != sheet.ruleset.kit.fist]
    takes_a_pick = piece.part == "weapon" or (piece.part == "shield" and not sheet.shield)
    if not takes_a_pick or len(held) + sheet.shield < sheet.picks:
        return [Way("", f"{verb} it")]
    names = [wielding.weapon_piece(weapon).name for weapon in sheet.weapons]
    return [Way(f"{at} {name}", f"{verb} instead of {name}", at) for at, name in enumerate(names)]


@transaction.atomic
def equip(item: Item, character: Character, key: str = "", *, overrule: bool = False) -> str:
    party.check_with_party(character)
    party.check_not_fighting(character)
    sheet = character.sheet
    piece = piece_of(item, sheet.ruleset.kit)
    way = next((way for way in ways(item, character) if way.key == key), None)
    if piece is None:
        raise Illegal(f"{item} is no armour or weapon. If it is a weapon, say so under Change.")
    if way is None:
        raise Illegal(f"{character}'s weapons have changed. Open {item} again.")
    after, off = wielding.put_on(sheet, piece, way.instead_of, overrule=overrule)
    packed = [_taken_off(character, one.name, one.weapon) for one in off]
    party.change_gear(character, after)
    _remember(character, item, piece)
    item.delete()
    for thing in packed:
        inventory.put(thing.item(), inventory.pack(character))
    names = tuple(thing.name for thing in packed)
    return log.tell(
        character.campaign, Equipped(character.name, item.name, bool(piece.weapon), names)
    )


def everything_off(character: Character) -> list[Thing]:
    """What they wear and wield, as items. The caller changes the sheet."""
    sheet = character.sheet
    weapons = {wielding.weapon_piece(weapon).name: weapon for weapon in sheet.weapons}
    names = [name[: limits.NAME] for name in sheet.gear_names]
    return [_taken_off(character, name, weapons.get(name)) for name in names]


def _remember(character: Character, item: Item, piece: Piece) -> None:
    sheet = character.sheet
    names = sheet.gear_names
    # Gear can also be changed on the sheet itself.
    Worn.objects.filter(character=character).exclude(known_as__in=names).delete()
    armoured = sheet.worn[0] != sheet.ruleset.kit.armours[0]
    known_as = piece.name if piece.weapon else names[armoured and piece.part == "shield"]
    if item.value or item.name != known_as:
        Worn.objects.create(
            character=character,
            known_as=known_as,
            name=item.name,
            value=item.value,
            earns_xp=item.earns_xp,
        )


def _taken_off(character: Character, name: str, weapon: Weapon | None) -> Thing:
    worn = Worn.objects.filter(character=character, known_as=name).first()
    if worn:
        name = worn.name
        worn.delete()
    guess = wielding.piece_named(character.campaign.ruleset.kit, name)
    plain = not weapon or (guess and guess.weapon and guess.weapon.kind == weapon.kind)
    kind = weapon.kind if weapon and not plain else ""
    if worn:
        return Thing(name, value=worn.value, earns_xp=worn.earns_xp, weapon_kind=kind)
    return Thing(name, weapon_kind=kind)
