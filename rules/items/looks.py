"""What a potion or an enchanted thing looks like to those who find it."""

import re
from decimal import Decimal

from msgspec.structs import replace

from rules.items import naming
from rules.items.gear import split_bonus
from rules.items.treasure import Find, Truth
from rules.kits import Kit, keys

_DRINKS = frozenset("potion elixir philter philtre".split())
# Things that are enchanted when they are "of" something other than a stuff.
_CHARMS = frozenset("""
    amulet arrow belt bolt boots bracers brooch cape carpet circlet cloak crown gauntlets girdle
    gloves helm helmet horn medallion mirror necklace orb pendant ring robe rod rope scarab staff
    talisman wand
""".split())  # fmt: skip
_STUFFS = (naming.TINY - {"stone"}) | frozenset("""
    bone brass bronze copper ebony electrum fur glass gold hemp iron ivory key lead leather oak
    platinum shell silk silver steel tooth velvet wood wool ale mead beer wine cloth linen satin
    brocade fabric snakeskin hide horn pewter tin clay marble workmanship make design quality office
""".split())  # fmt: skip
# Words that make anything enchanted, wherever they stand in its name.
_MAGIC = re.compile(
    r"\b(?:magic(?:al)?|enchanted|cursed|wand|vorpal|flaming|flying|displacer|invisibility"
    r"|crystal ball|efreeti? bottle|elven (?:cloak|boots)"
    r"|of (?:holding|devouring|healing|seeing|(?:dis)?appearance|disguise|panic|(?:good )?luck"
    r"|sharpness|slipperiness|speed|levitation|protection|revealing|controlling|commanding))\b"
)
# Harmless names for things that are enchanted only when `_MAGIC` says so.
_OTHER_LOOKS = "bag lantern armour armor ball bottle broom drums dust hat oil vial".split()


def _words(text: str) -> list[str]:
    return [naming.singular_noun(word) for word in re.findall(r"[^\W\d]+", text)]


def _noun(kit: Kit, head: str, kit_key: str) -> str:
    """Only a word that the kit or this module knows, since any other may be its true name."""
    if kit_key and not kit_key.startswith(("weapon", "light")):
        return keys.labels(kit).get(kit_key, "")
    arms = [word for kind in kit.weapon_kinds for word in kind.examples or (kind.name,)]
    known = [*arms, *_CHARMS, *naming.TINY, *_OTHER_LOOKS]
    said = [word for word in known if re.search(rf"{re.escape(word.casefold())}s?\b", head)]
    return max(
        said, key=lambda word: (head.rfind(word.casefold()) + len(word), len(word)), default=""
    )


def as_found(find: Find, kit: Kit) -> Find:
    """Under its look and with no worth, if it is a potion or enchanted. A scroll is known."""
    if find.kind in ("scroll", "book") or find.coin or find.truth:
        return find
    plain, bonus = split_bonus(find.name)
    name, bonus = plain.casefold(), find.bonus or bonus
    head, _, of_what = re.split(r"[,(]", name)[0].partition(" of ")
    truth = Truth(find.name, find.kind, find.value, find.healing, bonus)
    unknown = replace(find, value=Decimal(0), healing=None, bonus=0, truth=truth)
    last = next(reversed(_words(head)), "")
    if find.kind == "potion" or (last in _DRINKS and find.kind == "gear"):
        return replace(unknown, name=_capital(kit.words.potion), kind="potion", kit_key="")
    kit_key = find.kit_key or (keys.named(kit, find.name) if find.kind == "gear" else "")
    charm = last in _CHARMS or kit_key.startswith(("weapon", "armour", keys.SHIELD))
    if bonus or _MAGIC.search(name) or (charm and of_what and _STUFFS.isdisjoint(_words(of_what))):
        look = _noun(kit, head, kit_key) or ("weapon" if kit_key else "strange thing")
        return replace(unknown, name=_capital(look), kit_key=kit_key)
    return find


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]
