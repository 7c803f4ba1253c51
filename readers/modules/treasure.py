"""Treasure, from a room's prose or from a list that someone typed."""

import re
from decimal import Decimal
from operator import itemgetter

from msgspec.structs import replace

from readers.modules import amounts, enchanted, valuables
from readers.modules.amounts import AMOUNT, DICE, FIGURE, MONEY
from readers.modules.hoards import limit_of, most_of, treasure_in
from readers.modules.prose import Prose
from readers.statlines.reading import quoted
from rules import limits
from rules.dice import Dice
from rules.errors import Malformed
from rules.items.money import COINS
from rules.items.naming import singular
from rules.items.treasure import Find

EXAMPLE = "200 sp, 35 gp, a 50 gp garnet, potion of healing"

# "Flint and steel" is one thing, and "rope and 6 torches" two.
SEPARATOR = re.compile(
    r"[()\[\]\n;]|(?<!\d),|,(?!\d{3}(?!\d))"
    rf"| (?:and|&|plus|\+(?= \d+ ?[a-z]{{2}})) (?=(?:{AMOUNT}|(?:an?|some|potion|scroll)\b))"
    r"|(?<=\d[csegp]p) (?=\d)|(?<=\d [csegp]p) (?=\d)",
    re.IGNORECASE,
)
BELONGS_TO_LAST = re.compile(r"(?:each )?(?:worth|valued?)\b|each$|\+\d(?: vs\b|$)", re.IGNORECASE)
_MEASURES = r"ft|feet|foot|yards?|m|metres?|meters?|lbs?|pounds?|inch(?:es)?"
COUNT_FIRST = re.compile(
    rf"(?P<count>{AMOUNT})(?: ?[x×] |[x×](?=\d)|×| )(?!(?:{_MEASURES})\b)|(?:an?|some) ", re.I
)
COUNT_LAST = re.compile(rf"(?: x| ?×) ?(?P<times>{AMOUNT})$| \((?P<bracketed>\d+)\)$", re.I)
EACH_HAS = re.compile(r"each (?:has|carries|with) ", re.IGNORECASE)
WORTH_FIRST = re.compile(r"(?:,? ?[(\[]?(?:each )?(?:worth|valued?(?: at)?|at|@|[-–:=])? ?)$", re.I)
WORTH_LAST = re.compile(r",? ?(?P<how>each|ea\.?|apiece|total|in all)?[)\]]?", re.IGNORECASE)
WRITTEN = re.compile(
    r"(?:spell ?)?(?P<form>scroll|(?<=spell)book|(?<=spell )book)s?(?: of |: | \()(?P<spell>.+?)\)?"
    r"|(?P<first>.+) scrolls?",
    re.IGNORECASE,
)
NOT_A_SPELL = re.compile(r"blank|empty|old|ancient|magic|spell|paper|sealed|cursed", re.IGNORECASE)


def read_treasure(prose: str) -> tuple[Find, ...]:
    """The treasure that a description mentions. Prices, rewards and plain gear are passed over."""
    return tuple(found.find for found in treasure_in(Prose(prose))[0])


def read_list(typed: str) -> tuple[Find, ...]:
    """Every entry of a typed list. What is not known is a plain item, so nothing is dropped."""
    if len(typed) > limits.NOTES:
        raise Malformed(f"That list is too long: at most {limits.NOTES:,} characters.")
    finds = tuple(find for entry in _entries(typed) for find in _read_entry(entry))
    if not finds:
        raise Malformed(f"Type what there is, like {EXAMPLE}.")
    if len(finds) > limits.ITEMS_AT_ONCE:
        raise Malformed(f"That is {len(finds):,} things: at most {limits.ITEMS_AT_ONCE} at a time.")
    return finds


def _entries(typed: str) -> list[str]:
    typed = re.sub(r"[^\S\n]+|[\x00-\x08\x0e-\x1f\ud800-\udfff]", " ", typed)
    pieces, start, depth = [], 0, 0
    for mark in SEPARATOR.finditer(typed):
        if mark[0] in "()[]":
            depth = max(0, depth + (1 if mark[0] in "([" else -1))
        elif not depth or mark[0] == "\n":
            pieces.append(typed[start : mark.start()])
            start, depth = mark.end(), 0
    entries: list[str] = []
    for piece in (*pieces, typed[start:]):
        piece = re.sub(r"^(?:[-*•] |and )", "", " ".join(piece.split())).rstrip(". ")
        if entries and BELONGS_TO_LAST.match(piece):
            entries[-1] += f" {piece}"
        elif piece:
            entries.append(piece)
    return entries


def _read_entry(entry: str) -> list[Find]:
    if len(entry) > 2 * limits.NAME:
        raise _too_long(entry)
    if re.match(r"[-−–]\d", entry) and MONEY.match(entry, 1):
        raise Malformed(f"{quoted(entry)} is less than nothing. Type what there is to add.")
    each = EACH_HAS.match(entry)
    finds = _finds(entry[each.end() :] if each else entry)
    for find in finds:
        if not 1 <= most_of(find) <= limit_of(find):
            raise Malformed(f"{quoted(entry)}: the number must be from 1 to {limit_of(find):,}.")
    return [replace(find, each=True) for find in finds] if each else finds


def _finds(entry: str) -> list[Find]:
    money = MONEY.match(entry)
    if money and (rest := re.fullmatch(r"(?: in coins?)?( each)?", entry[money.end() :], re.I)):
        heaps = _heaps(money["amount"], amounts.coin_of(money["coin"]))
        return [valuables.coins(coin, count, each=bool(rest[1])) for coin, count in heaps]
    # "gems (10, 20, 50 gp)" and "2 sacks of 600 sp" are read as they are in prose.
    like_prose = re.search(r"\d, \d[^()]*\)$|\bof \d[^()]*$", entry) and MONEY.search(entry)
    if like_prose and (finds := read_treasure(entry)):
        return list(finds)
    name, gold, each = _without_worth(entry)
    name, count = _without_count(name)
    if len(name) > limits.NAME:
        raise _too_long(name)
    priced = valuables.valuable(name, count, gold, each=each and count != 1)
    if priced.count != count:
        return [priced]
    return [replace(find, value=priced.value) for find in _magic(name, count)] or [priced]


def _heaps(amount: str, coin: str) -> list[tuple[str, int | Dice]]:
    """The coins of a sum, with any fraction in small change: 10.50 gp is 10 gp and 5 sp."""
    if not re.fullmatch(FIGURE, amount):
        return [(coin, amounts.amount_of(amount))]
    left, heaps = amounts.figure_of(amount) * COINS[coin], []
    for name in (coin, "gp", "sp", "cp"):
        count, left = divmod(left, COINS[name])
        heaps.append((name, int(count)))
    if left:
        raise Malformed(f"No coins make exactly {amount} {coin}.")
    return [*filter(itemgetter(1), heaps)] or [(coin, 0)]


def _without_worth(entry: str) -> tuple[str, Decimal, bool]:
    """The entry less its worth, the worth, and whether that is for each one."""
    money = MONEY.search(entry)
    if not money:
        return entry, Decimal(0), True
    before, after, gold = entry[: money.start()], entry[money.end() :], amounts.gold_of(money)
    if gold > limits.ITEM_VALUE:
        raise Malformed(f"{quoted(entry)} is worth too much: at most {limits.ITEM_VALUE:,} gp.")
    link = WORTH_FIRST.search(before)
    if link and link.start() and (last := WORTH_LAST.fullmatch(after)):
        said = f"{link[0]} {last['how'] or ''}".lower()
        for_all = re.search(r"worth|value|total|all", said) and not re.search(r"ea|apiece", said)
        return before[: link.start()], gold, not for_all
    if after.strip() and (not before or COUNT_FIRST.fullmatch(before)):
        return before + re.sub(r"^ ?(?:worth )?(?:of |in )?", "", after), gold, True
    return entry, Decimal(0), True


def _without_count(name: str) -> tuple[str, int | Dice]:
    if (last := COUNT_LAST.search(name)) and last.start():
        return name[: last.start()], amounts.amount_of(last["times"] or last["bracketed"])
    first = COUNT_FIRST.match(name)
    # "A pair of boots" is one thing.
    if first and name[first.end() :] and "pair" not in first[0].lower():
        return name[first.end() :], amounts.amount_of(first["count"]) if first["count"] else 1
    return re.sub(r"(?i)^an? (?=\S)", "", name), 1


def _magic(name: str, count: int | Dice) -> list[Find]:
    one = singular(name)
    if re.search(r"(?i)\b(?:potion|elixir)\b", one) and enchanted.HEALS.search(one):
        dice = re.search(rf" \((?:heals )?({DICE})(?: ?hp)?\)$", one, re.IGNORECASE)
        return [enchanted.potion(one[: dice.start()] if dice else one, count, dice and dice[1])]
    if found := WRITTEN.fullmatch(name):
        spells = found["spell"] or found["first"]
        if not NOT_A_SPELL.fullmatch(spells):
            book = (found["form"] or "").lower() == "book"
            return [enchanted.written(spell, count, book=book) for spell in spells.split(", ")]
    if bonus := re.search(r"(?:^|(?<=[a-z ]))(\+[1-9])(?![\dd])", one, re.IGNORECASE):
        return [Find(one if count != 1 else name, count=count, bonus=int(bonus[1]))]
    return []


def _too_long(name: str) -> Malformed:
    return Malformed(
        f"{quoted(name)} is too long for a name: at most {limits.NAME} characters. "
        "Put commas between things."
    )
