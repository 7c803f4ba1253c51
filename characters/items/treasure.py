"""Treasure that waits to be found, and the one way that what was read becomes items."""

import re
from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict, replace

from campaigns.models import Campaign
from characters.items.values import Thing
from characters.spells import spell_list
from readers.modules import read_list
from readers.modules.amounts import DICE, FIGURE, RANGE
from readers.modules.treasure import EXAMPLE
from rules import effects, limits
from rules.dice import Dice, Roller
from rules.items import money
from rules.items.treasure import Find
from rules.kits import Words

_SIGNS = {"dollar": "$", "euro": "€", "pound": "£", "yen": "¥"}


class Treasure(Thing, frozen=True):
    # Rolled for the count when it is found.
    dice: Dice | None = None
    # Every monster carries that many.
    each: bool = False
    # Of a scroll or book that was read from text. It is looked up when found.
    spell_name: Annotated[str, Meta(max_length=limits.NAME)] = ""
    bonus: int = 0
    found: bool = False

    @classmethod
    def of_thing(cls, thing: Thing) -> "Treasure":
        return cls(**asdict(thing))

    @classmethod
    def of_find(cls, find: Find) -> "Treasure":
        return cls(
            find.name,
            find.kind,
            find.count if isinstance(find.count, int) else 1,
            find.value,
            healing=str(find.healing or ""),
            dice=find.count if isinstance(find.count, Dice) else None,
            each=find.each,
            spell_name=find.spell,
            bonus=find.bonus,
        )

    @property
    def find(self) -> Find:
        return Find(
            self.name,
            self.kind,
            self.dice or self.count,
            self.value,
            self.each,
            self.spell.name if self.spell else self.spell_name,
            Dice.parse(self.healing) if self.healing else None,
            self.bonus,
        )

    def rolled(self, campaign: Campaign, roller: Roller, carriers: int = 1) -> Thing:
        most = limits.TINY_COUNT if self.kind == "tiny" else limits.ITEMS_AT_ONCE
        count = self.find.how_many(roller, carriers)
        thing = Thing(**{name: getattr(self, name) for name in Thing.__struct_fields__})
        if self.kind in ("scroll", "book") and not self.spell:
            thing = replace(thing, spell=_spell_named(campaign, self.spell_name or self.name))
        return replace(thing, count=min(count, most) if self.dice or self.each else count)

    def worded(self, words: Words) -> str:
        if not self.coin or words.coin == money.GOLD:
            return str(self)
        rolled = f"{self.dice} {words.coin if self.coin == money.GOLD else self.name}"
        amount = rolled if self.dice else words.money(self.worth)
        return f"{amount} on each monster" if self.each else amount

    def __str__(self) -> str:
        words = super().__str__()
        if self.dice:
            words = f"{self.dice} {self.name}" if self.coin else f"{self.name} ×{self.dice}"
        return f"{words} on each monster" if self.each else words


def read(typed: str, words: Words) -> list[Treasure]:
    """A typed list, in which the kit's words for coins, scrolls and potions are understood."""
    plain, typed = Words(), sums_in_gold(typed, words)
    for pattern, word, usual, meaning in (
        (r"\b{}(s?) of\b", words.scroll, plain.scroll, r"scroll\1 of"),
        (r"\b(?:healing )?{}(s?)\b", words.potion, plain.potion, r"healing potion\1"),
    ):
        if word != usual:
            typed = re.sub(pattern.format(re.escape(word)), meaning, typed, flags=re.IGNORECASE)
    return [_in_words(Treasure.of_find(find), words) for find in read_list(typed)]


def sums_in_gold(typed: str, words: Words) -> str:
    """Rewrites sums in the kit's coin, like “10 credits”, “$10” and “10 $”, as “10 gp”."""
    if words.coin == money.GOLD:
        return typed
    word = words.coin.removesuffix("s") or words.coin
    sign = _SIGNS.get(word.casefold()) or ("" if word[-1].isalnum() else word)
    names = (word, sign, *(name for name in _SIGNS if _SIGNS[name] == sign))
    coin = "|".join(map(re.escape, filter(None, names)))
    if sign:
        typed = re.sub(rf"(?<={re.escape(sign)})(?=\.\d)", "0", typed)
    after = rf"(?<=\d) ?(?:{coin})s?(?!\w)"
    # A sign goes with the number that it touches: “2 $50 watches”.
    for gap in ("", " "):
        if sign:
            before = rf"(?<!\w){re.escape(sign)}{gap}({DICE}|{RANGE}|{FIGURE})"
            typed = re.sub(before, rf"\1 {money.GOLD}", typed, flags=re.IGNORECASE)
        typed = re.sub(after, f" {money.GOLD}", typed, flags=re.IGNORECASE)
    return typed


def example(words: Words) -> str:
    if words == Words():
        return EXAMPLE
    return f"35 {words.coin}, a 50 {words.coin} watch, {words.healing_potion.lower()}"


def _in_words(treasure: Treasure, words: Words) -> Treasure:
    if treasure.kind == "scroll" and words.scroll != Words().scroll:
        return replace(treasure, name=words.scroll_of(treasure.spell_name))
    if treasure.kind == "potion" and words.potion != Words().potion:
        return replace(treasure, name=words.healing_potion)
    return treasure


def _spell_named(campaign: Campaign, name: str) -> effects.Spell:
    """One that is not on the list can still be read; the GM says what it does."""
    listed = {spell.name.casefold(): spell for spell in spell_list.whole_list(campaign)}
    return listed.get(name.casefold()) or effects.Spell(name)
