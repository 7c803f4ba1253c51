"""What is worn and wielded: the pieces, and the sheet that they make."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypedDict

from rules import limits
from rules.characters import classes
from rules.characters.sheets import Sheet, enchanted
from rules.errors import Illegal
from rules.items.gear import Weapon, split_bonus
from rules.kits import Kit, keys


class Piece(NamedTuple):
    """An armour, a shield or a weapon."""

    # With its enchantment, as it would lie in a pack.
    name: str
    kit_key: str
    bonus: int = 0

    @classmethod
    def called(cls, plain_name: str, kit_key: str, bonus: int) -> "Piece":
        name = enchanted(plain_name, bonus)
        return cls(name if len(name) <= limits.NAME else plain_name, kit_key, bonus)

    @property
    def part(self) -> str:
        return self.kit_key.partition(":")[0]

    @property
    def key(self) -> str:
        """That of its armour or its kind of weapon."""
        return self.kit_key.partition(":")[2]

    @property
    def plain_name(self) -> str:
        plain = self.name.removesuffix(f" {self.bonus:+}")
        if plain == self.name and self.bonus:
            plain = split_bonus(self.name)[0]
        return plain or self.name


class Outfit(TypedDict):
    """The fields of a sheet that come from what is worn."""

    armour: str
    armour_bonus: int
    shield: bool
    shield_bonus: int
    weapons: tuple[Weapon, ...]


def can_be_worn(kit: Kit, kit_key: str) -> bool:
    return not kit_key.startswith("light:") and kit_key in keys.labels(kit)


def outfit(kit: Kit, pieces: Sequence[Piece]) -> Outfit:
    """With no pieces it is the kit's first armour, and fists."""
    armour = next((piece for piece in pieces if piece.part == "armour"), None)
    shield = next((piece for piece in pieces if piece.part == "shield"), None)
    weapons = tuple(
        Weapon(piece.plain_name, kit.kind_keyed(piece.key).name, piece.bonus)
        for piece in pieces
        if piece.part == "weapon"
    )
    return Outfit(
        armour=armour.key if armour else kit.armours[0].key,
        armour_bonus=armour.bonus if armour else 0,
        shield=shield is not None,
        shield_bonus=shield.bonus if shield else 0,
        weapons=weapons or (kit.fist,),
    )


def dressed(sheet: Sheet, pieces: Iterable[Piece]) -> Sheet:
    return replace(sheet, **outfit(sheet.ruleset.kit, list(pieces)))


def pieces_of(sheet: Sheet) -> list[Piece]:
    """The reverse of `outfit`. Fists and no armour are no pieces, unless they are enchanted."""
    kit, armour, pieces = sheet.ruleset.kit, sheet.worn[0], []
    if armour != kit.armours[0] or sheet.armour_bonus:
        pieces.append(Piece.called(armour.name, keys.of_armour(armour), sheet.armour_bonus))
    if sheet.shield:
        pieces.append(Piece.called(kit.shield.name, keys.SHIELD, sheet.shield_bonus))
    return pieces + [
        Piece.called(weapon.title, keys.of_weapon(kit.kind_named(weapon.kind)), weapon.bonus)
        for weapon in sheet.weapons
        if weapon != kit.fist
    ]


def picks_taken(pieces: Iterable[Piece]) -> int:
    return sum(piece.part != "armour" for piece in pieces)


def check_change(sheet: Sheet, pieces: Sequence[Piece], *, overrule: bool = False) -> None:
    """Refuses to swap what the sheet has for these, if they pass its picks or its class."""
    # A change of kit or class may have left them with more picks than there are now.
    most = max(sheet.picks, picks_taken(pieces_of(sheet)), sheet.ruleset.kit.picks * overrule)
    if (taken := picks_taken(pieces)) > most:
        raise Illegal(
            f"That is {taken} weapons, counting any shield, and {sheet.name} can wield {most}. "
            "Put one in the pack first."
        )
    if not overrule and (against := classes.new_objections(sheet, dressed(sheet, pieces))):
        raise Illegal(f"{against[0]} The GM may overrule that.")
