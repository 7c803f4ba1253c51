"""What a kit is made of. Items point at its parts by their keys, which `keys` explains."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from rules import limits
from rules.dice import Dice
from rules.items import gear
from rules.items.gear import Armour, Weapon
from rules.items.money import CENT, GOLD, coins_for

WORD = 40
NOTE = 300
MOST_ARMOURS = 12
MOST_KINDS = 12
MOST_CLASSES = 20
MOST_PICKS = 6
MOST_PRICES = 200
MOST_FOES = 50
MOST_WORDS = 100
BONUS = 10
KEY = 100
LEVEL_COST = 100_000

Word = Annotated[str, Meta(min_length=1, max_length=WORD)]
WordList = Annotated[tuple[Word, ...], Meta(max_length=MOST_WORDS)]
Phrase = Annotated[str, Meta(min_length=1, max_length=limits.NAME)]
Phrases = Annotated[tuple[Phrase, ...], Meta(max_length=MOST_WORDS)]
Key = Annotated[str, Meta(max_length=KEY)]
Note = Annotated[str, Meta(max_length=NOTE)]
Bonus = Annotated[int, Meta(ge=-BONUS, le=BONUS)]
# 0 for no limit.
TopLevel = Annotated[int, Meta(ge=0, le=limits.LEVEL)]
Immunity = Literal["ghoul's paralysis", "paralysis", "sleep", "charm", "hold", "poison"]
StatLine = Annotated[str, Meta(min_length=1, max_length=limits.FIELD)]

_dice = lru_cache(maxsize=256)(Dice.parse)


class _Part(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class WeaponKind(_Part, frozen=True):
    name: Word
    damage: Word
    # Weapons of this kind, for random characters and for a class's list.
    examples: WordList = ()
    from_behind: bool = False
    two_handed: bool = False
    # Empty while its name is its key.
    own_key: Key = field(default="", name="key")

    @property
    def key(self) -> str:
        return self.own_key or self.name

    @property
    def dice(self) -> Dice:
        return _dice(self.damage)


class CharacterClass(_Part, frozen=True):
    name: Word
    hit_die: Annotated[int, Meta(ge=2, le=20)] = 8
    hp_per_die: Annotated[int, Meta(ge=0, le=BONUS)] = 0
    level_cost: Annotated[int, Meta(ge=1, le=LEVEL_COST)] = 2000
    top_level: TopLevel = 0
    top_fighting_level: TopLevel = 0
    # Empty for any. A weapon is named by its kind or by one of a kind's examples.
    armours: WordList = ()
    shield: bool = True
    weapons: WordList = ()
    # 0 for as many as the kit gives.
    picks: Annotated[int, Meta(ge=0, le=MOST_PICKS)] = 0
    gains_attacks: bool = True
    cleaves: bool = True
    to_hit: Bonus = 0
    # Empty for every weapon.
    to_hit_with: WordList = ()
    to_damage: Bonus = 0
    to_stunts: Bonus = 0
    to_saves: Bonus = 0
    to_initiative: Bonus = 0
    immunities: tuple[Immunity, ...] = ()
    sees_in_dark: bool = False
    # The list that it casts from, such as "wizard".
    spells: Annotated[str, Meta(max_length=WORD)] = ""
    knows_whole_list: bool = False
    extra_spell_levels: Annotated[int, Meta(ge=0, le=BONUS)] = 0
    turns_undead: bool = False
    note: Note = ""

    def may_wear(self, armour: Armour) -> bool:
        return not self.armours or armour.name in self.armours

    def may_wield(self, weapon: Weapon) -> bool:
        return not self.weapons or _among(weapon, self.weapons)

    def to_hit_using(self, weapon: Weapon) -> int:
        return self.to_hit if not self.to_hit_with or _among(weapon, self.to_hit_with) else 0


def _among(weapon: Weapon, words: tuple[str, ...]) -> bool:
    """A longbow is a bow, and a sword of kings a sword."""
    name = weapon.name.casefold()
    return weapon.kind in words or any(
        re.search(rf"{re.escape(word.casefold())}s?\b", name) for word in words
    )


class Ware(_Part, frozen=True):
    """A line of the price list."""

    name: Phrase
    price: (
        Annotated[int, Meta(ge=0, le=limits.ITEM_VALUE)]
        | Annotated[float, Meta(ge=0, le=limits.ITEM_VALUE)]
    )
    # Whether it heals as a potion does.
    potion: bool = False
    # What is bought, such as "weapon:melee". Empty while its name says.
    kit_key: Key = field(default="", name="kind")
    # Empty while its name is its key.
    own_key: Key = field(default="", name="key")

    @property
    def key(self) -> str:
        return self.own_key or self.name

    @property
    def value(self) -> Decimal:
        return Decimal(str(round(self.price, 2)))


class Words(_Part, frozen=True):
    coin: Word = "gp"
    scroll: Word = "scroll"
    potion: Word = "potion"
    book: Word = "book"

    @property
    def scrolls(self) -> str:
        return _plural(self.scroll)

    @property
    def books(self) -> str:
        return _plural(self.book)

    @property
    def healing_potion(self) -> str:
        return "Healing potion" if self.potion == "potion" else capital(self.potion)

    def money(self, amount: Decimal | int) -> str:
        """Part of a gold piece is said in coins: "42 gp 8 sp 4 cp"."""
        if self.coin == GOLD and amount > 0 and amount % 1 and not amount % CENT:
            coins = coins_for(Decimal(amount))
            return " ".join(f"{count:,} {coin.name}" for coin, count in coins.items())
        return f"{Decimal(amount).normalize():,f} {self.coin}"

    def scroll_of(self, spell: str, *, book: bool = False) -> str:
        return f"{capital(self.book if book else self.scroll)} of {spell}"[: limits.NAME]


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _plural(word: str) -> str:
    if re.search(r"[^aeiou]y$", word):
        return f"{word[:-1]}ies"
    return word + ("es" if word.endswith(("s", "x", "ch", "sh")) else "s")


class Names(_Part, frozen=True):
    """A random character is "First Last", a "Trade who habit."."""

    first: WordList = ()
    last: WordList = ()
    trades: Phrases = ()
    habits: Phrases = ()


class Kit(_Part, frozen=True, cache_hash=True):
    name: Word
    # The first is what someone stripped is left in.
    armours: Annotated[tuple[Armour, ...], Meta(min_length=1, max_length=MOST_ARMOURS)]
    shield: Armour
    weapon_kinds: Annotated[tuple[WeaponKind, ...], Meta(min_length=1, max_length=MOST_KINDS)]
    # The first is that of a character who has none.
    classes: Annotated[tuple[CharacterClass, ...], Meta(min_length=1, max_length=MOST_CLASSES)]
    summary: Note = ""
    # Weapons, with the shield counting as one.
    picks: Annotated[int, Meta(ge=1, le=MOST_PICKS)] = gear.PICKS
    # Dice, in the kit's coin. Empty for none.
    starting_money: Annotated[str, Meta(max_length=WORD)] = "3d6"
    words: Words = Words()
    prices: Annotated[tuple[Ware, ...], Meta(max_length=MOST_PRICES)] = ()
    names: Names = Names()
    foes: Annotated[tuple[StatLine, ...], Meta(max_length=MOST_FOES)] = ()

    @property
    def has_classes(self) -> bool:
        """With only one, no page mentions it."""
        return len(self.classes) > 1

    @property
    def has_casters(self) -> bool:
        return any(character_class.spells for character_class in self.classes)

    @property
    def weakest_kind(self) -> WeaponKind:
        return min(self.weapon_kinds, key=lambda kind: kind.dice.mean)

    @property
    def fist(self) -> Weapon:
        return Weapon(gear.FIST.name, self.weakest_kind.name)

    @property
    def weapon_words(self) -> list[str]:
        """What a class's list of weapons may name."""
        words = (word for kind in self.weapon_kinds for word in (kind.name, *kind.examples))
        return list(dict.fromkeys(words))

    def class_named(self, name: str) -> CharacterClass:
        return next(
            (character_class for character_class in self.classes if character_class.name == name),
            self.classes[0],
        )

    def kind_named(self, name: str) -> WeaponKind:
        return next(
            (weapon_kind for weapon_kind in self.weapon_kinds if weapon_kind.name == name),
            self.weapon_kinds[0],
        )

    def kind_keyed(self, key: str) -> WeaponKind:
        return next((kind for kind in self.weapon_kinds if kind.key == key), self.weapon_kinds[0])

    def picks_of(self, character_class: CharacterClass) -> int:
        return character_class.picks or self.picks

    def weapons_of(self, character_class: CharacterClass) -> list[Weapon]:
        """The examples that the class may use."""
        listed = character_class.weapons
        return [
            Weapon(name, kind.name)
            for kind in self.weapon_kinds
            for name in kind.examples or (kind.name,)
            if not listed or kind.name in listed or name in listed
        ]
