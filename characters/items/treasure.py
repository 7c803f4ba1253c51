"""Treasure as it is typed in a campaign's words, and as it is rolled when found."""

import re

from msgspec.structs import replace

from campaigns.models import Campaign
from characters.spells import spell_list
from readers.modules import read_list
from readers.modules.amounts import DICE, FIGURE, RANGE
from readers.modules.treasure import EXAMPLE
from rules import effects
from rules.dice import Roller
from rules.items import money
from rules.items.treasure import Find
from rules.kits import Words

_SIGNS = {"dollar": "$", "euro": "€", "pound": "£", "yen": "¥"}


def rolled(find: Find, campaign: Campaign, roller: Roller, carriers: int = 1) -> Find:
    """With its dice rolled and its spell looked up, ready to become items."""
    count = find.how_many(roller, carriers)
    if count != find.count:
        count = min(count, find.most)
    if find.kind in ("scroll", "book") and not find.magic:
        find = replace(find, magic=_spell_named(campaign, find.spell or find.name))
    return replace(find, count=count, each=False)


def read(typed: str, words: Words) -> list[Find]:
    """A typed list, in which the kit's words for coins, scrolls and potions are understood."""
    plain, typed = Words(), sums_in_gold(typed, words)
    for pattern, word, usual, meaning in (
        (r"\b{}(s?) of\b", words.scroll, plain.scroll, r"scroll\1 of"),
        (r"\b(?:healing )?{}(s?)\b", words.potion, plain.potion, r"healing potion\1"),
    ):
        if word != usual:
            typed = re.sub(pattern.format(re.escape(word)), meaning, typed, flags=re.IGNORECASE)
    return [_in_words(find, words) for find in read_list(typed)]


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
        # “US$10” and “50¢”.
        typed = re.sub(rf"\b[A-Z]{{1,3}}(?={re.escape(sign)}[ \d])", "", typed)
        typed = re.sub(r"(?<=\d) ?(?:¢|cents?\b)", " cp", typed)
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


def _in_words(treasure: Find, words: Words) -> Find:
    if treasure.kind == "scroll" and words.scroll != Words().scroll:
        return replace(treasure, name=words.scroll_of(treasure.spell))
    if treasure.kind == "potion" and words.potion != Words().potion:
        return replace(treasure, name=words.healing_potion)
    return treasure


def _spell_named(campaign: Campaign, name: str) -> effects.Spell:
    """One that is not on the list can still be read; the GM says what it does."""
    listed = {spell.name.casefold(): spell for spell in spell_list.whole_list(campaign)}
    return listed.get(name.casefold()) or effects.Spell(name)
