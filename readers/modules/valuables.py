"""What a sum of money in a sentence stands for: loose coin, a thing's worth, or a price."""

import re
from collections.abc import Iterator
from decimal import Decimal

from readers.modules import amounts
from readers.modules.amounts import AMOUNT, FIGURE, MONEY, START
from readers.modules.words import HOLDERS, LINKS, VALUABLES, VERBS, nouns
from rules import limits
from rules.dice import Dice
from rules.items.money import COINS
from rules.items.naming import TINY, singular
from rules.items.treasure import Find, Kind

# How far from a sum its meaning is looked for.
REACH = 240

_ABOUT = r"(?:(?:about|around|roughly|some|up to|at least|nearly|over|perhaps|only|a total of) |~)*"
WORTH = re.compile(
    r"(?:\b(?:worth|values?|valued|(?:sold|sells?) for|fetch(?:es)?)\b(?: is| of| at|:)?|@) ?"
    rf"{_ABOUT}(?:an? \w+ )?$",
    re.IGNORECASE,
)
WORTH_AFTER = re.compile(r" (?:(?:in )?value|worth(?: of)?)\b|\.? (?:in|of) (?=gem|jewel)", re.I)
PRICE = re.compile(
    r"\b(?:pays?|paid|paying|payment|rewards?|fees?|costs?|bribed?|bribes|charges?(?! left|\))"
    r"|offers?|offered|ransom(?:ed)?|price[ds]?|gives?|buys?|sells?|sale|toll|owes?|wages?|bounty"
    r"|demands?|bets?|fined?(?= of| \d)|donat\w+|hired?|rents?|asks?)\b|^\W*for $",
    re.IGNORECASE,
)
PRICE_AFTER = re.compile(
    r" (?:reward|fee|bounty|toll|fine|bribe|ransom|an? (?:day|night|week|month|head|hour))\b"
    r"| per\b| ?/ ?[a-z]",
    re.IGNORECASE,
)
EACH_AFTER = re.compile(r",? ?\(?(?:each\b(?! of)|ea\b|apiece|a piece)", re.IGNORECASE)
EACH_BEFORE = re.compile(r"\b(?:each|every)\b", re.IGNORECASE)
SEVERAL_HOLDERS = re.compile(
    rf"{START}(?P<count>{AMOUNT}) (?:[a-z]+ ){{0,2}}?(?:{'|'.join(sorted(HOLDERS))})e?s\b"
    r"(?P<link>[^.;\d]{0,40})$",
    re.IGNORECASE,
)
COUNT_BEFORE = re.compile(rf"{START}(?P<count>{AMOUNT}|an?)(?: ?[x×])? $", re.IGNORECASE)
OPENS_A_NAME = re.compile(
    rf"{START}(?:(?P<count>{AMOUNT})(?: ?[x×])?|an?|the|his|her|its|their|some|several) (?=[^\W\d])"
    r"|(?:^|(?<=[,;:(] )|(?<=\()|(?<=\band )|(?<=\bare )|(?<=\bof ))(?=[^\W\d])",
    re.IGNORECASE,
)
WORD = re.compile(r"[^\W\d_][\w'’-]*")
SENTENCE_END = re.compile(r"(?<!\bvs)(?<!\b[csegp]\.p)[.!?][\"”]? |\n")


def read_money(text: str) -> Iterator[tuple[int, Find]]:
    """The coins and valuables in prose, each with its place in the text."""
    last_end, listing_prices = 0, False
    for money in MONEY.finditer(text):
        near = max(0, money.start() - REACH)
        *earlier, sentence = SENTENCE_END.split(text[near : money.start()])
        # What this sum has to itself: the sentence, back to the sum before.
        own = sentence[max(0, len(sentence) - (money.start() - last_end)) :]
        after = text[money.end() : money.end() + REACH]
        last_end = money.end()
        if finds := _valuables(money, own, after, earlier[-1] if earlier else ""):
            yield from ((money.start(), find) for find in finds)
            continue
        runs_on = own != sentence and re.fullmatch(r",? (?:and |or |to )?", own)
        if not runs_on:
            listing_prices = bool(PRICE.search(own.rpartition(";")[2][-80:]))
        if listing_prices or PRICE_AFTER.match(after) or WORTH.search(own[-60:]):
            continue
        if count := amounts.amount_or_none(money["amount"]):
            yield money.start(), _coins(money, count, sentence, after)


def coins(name: str, count: int | Dice, *, each: bool = False) -> Find:
    return Find(name, "tiny", count, COINS[name], each)


def _coins(money: re.Match[str], count: int | Dice, sentence: str, after: str) -> Find:
    name = amounts.coin_of(money["coin"])
    rest = re.sub(rf"^(?:,? (?:and )?{FIGURE} ?[a-z]p\b| (?:and )?\d+d\d+ ?[a-z]p\b)*", "", after)
    each = bool(EACH_AFTER.match(rest) or EACH_BEFORE.search(MONEY.sub("", sentence)[-50:]))
    holders = SEVERAL_HOLDERS.search(MONEY.sub("", sentence)[-100:])
    if holders and (each or holders["link"].strip() == "of"):
        times = amounts.amount_or_none(holders["count"])
        if isinstance(times, int) and isinstance(count, int):
            return coins(name, count * max(1, times))
    return coins(name, count, each=each)


def _valuables(money: re.Match[str], own: str, after: str, previous: str) -> list[Find]:
    gold = amounts.gold_of(money)
    each = bool(EACH_AFTER.match(after))
    if worth := WORTH.search(own, max(0, len(own) - 60)):
        lead = own[: worth.start()]
        each = each or bool(EACH_BEFORE.search(lead[-20:]))
        name, count = _named_in(lead, previous)
        return [valuable(name, count, gold, each=each)] if name else []
    if follows := WORTH_AFTER.match(after):
        name = _name_at(after[follows.end() :].lstrip()) if "value" not in follows[0] else ""
        name, count = (name, 1) if name else _named_in(own, previous)
        if name and "coin" not in nouns(name):
            return [valuable(name, count, gold, each=each)]
    counted = COUNT_BEFORE.search(own[-40:])
    name = _name_at(after[1:]) if after[:1] == " " else ""
    if name and not PRICE_AFTER.match(after) and (counted or nouns(name)[-1] in VALUABLES):
        return [valuable(name, _count_of(counted), gold, each=True)]
    tag = re.search(rf"[(\[](?P<others>(?:{FIGURE},? (?:and |& )?){{0,20}})$", own)
    if tag and re.match(r"(?: each| ea\.?| apiece| total)?[)\]]", after):
        name, count = _named_in(own[: tag.start()], "", nearest=True)
        if name and nouns(name)[-1] not in HOLDERS and not PRICE.search(own[-40:]):
            rate = COINS[amounts.coin_of(money["coin"])]
            others = [amounts.figure_of(one) * rate for one in re.findall(FIGURE, tag["others"])]
            if others:
                return [valuable(singular(name), 1, one, each=True) for one in (*others, gold)]
            return [valuable(name, count, gold, each="total" not in after[:7])]
    return []


def valuable(name: str, count: int | Dice, gold: Decimal, *, each: bool) -> Find:
    """Without `each`, the worth is that of them all."""
    if not each and count != 1:
        if isinstance(count, int) and not gold * 100 % count:
            gold /= count
        elif isinstance(count, int):
            name, count = f"{count} {name}", 1
    name = singular(name) if count != 1 or each else name
    noun = nouns(re.split(r" (?:of|with) ", name)[0])[-1:]
    kind: Kind = "tiny" if TINY.intersection(noun) else "gear"
    value = round(min(gold, Decimal(limits.ITEM_VALUE)), 2)
    return Find(name[: limits.NAME].strip(), kind, count, value)


def _named_in(lead: str, previous: str, *, nearest: bool = False) -> tuple[str, int | Dice]:
    """The thing that a worth belongs to: the last valuable named, else the last thing."""
    named = _names(lead)
    precious = [one for one in named if VALUABLES.intersection(nouns(one[0]))]
    if not precious and re.match(r"(?i:it|they|each|these)\b", lead):
        precious = [name for name in _names(previous) if VALUABLES.intersection(nouns(name[0]))]
    touching = named and lead.rstrip(" (,[").endswith(named[-1][0])
    candidates = named if nearest or touching else precious or named
    return candidates[-1] if candidates else ("", 1)


def _names(text: str) -> list[tuple[str, int | Dice]]:
    names, end = [], 0
    for opening in OPENS_A_NAME.finditer(text):
        if opening.start() >= end and (name := _name_at(text[opening.end() :])):
            names.append((name, _count_of(opening)))
            end = opening.end() + len(name)
    return names


def _name_at(text: str) -> str:
    """The words up to a verb or link, but across "of" and "with" in "rope of pearls"."""
    end = position = 0
    for _ in range(7):
        word = WORD.match(text, position)
        if not word or re.fullmatch(amounts.WORDS, word[0], re.IGNORECASE):
            break
        lower = word[0].lower()
        if lower not in LINKS and lower not in VERBS and not lower.startswith("value"):
            end = word.end()
        elif not (lower in ("of", "with") and end == position - 1):
            break
        gap = 2 if text.startswith(", ", word.end()) and lower.endswith(("y", "ed", "ll")) else 1
        if text[word.end() + gap - 1 : word.end() + gap] != " " or (
            gap == 2 and lower in VALUABLES
        ):
            break
        position = word.end() + gap
    return text[:end]


def _count_of(found: re.Match[str] | None) -> int | Dice:
    return (amounts.amount_or_none(found["count"]) or 1) if found and found["count"] else 1
