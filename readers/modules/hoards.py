"""The treasure in a room's prose.

Whatever looks like money and was left out, or was taken on weak evidence, is a doubt.
"""

import re
from collections.abc import Collection, Iterator

from readers.modules import amounts, enchanted, valuables
from readers.modules.prose import Prose
from readers.modules.signs import near
from readers.modules.valuables import Sum
from readers.modules.values import AddTreasure, Answer, Doubt, Found, RemoveTreasure
from readers.statlines.reading import quoted
from rules import limits
from rules.items.money import COINS, METALS
from rules.items.treasure import Find

_METAL = "|".join(METALS)
_COINS = (
    "coins|ducats|florins|doubloons|dinars|denarii|drachmas|shillings|pennies|guilders|crowns"
    "|credits"
)
_SIGN = re.compile(
    rf"(?=[cdefgps$£€\d])(?:{_COINS}|{_METAL}|[$£€]|\d ?gc?\b|[csegp]p\b(?<![a-z]..))"
)
_LIKE_MONEY = re.compile(
    rf"(?<![\w.,])(?P<amount>{amounts.AMOUNT})\+?(?: ?(?:[csegp]p\b|gc?\b|\$)"
    rf"|(?: [a-z-]+(?<![^su]s)){{0,3}}? (?:{_COINS}|pieces of (?:{_METAL}))\b"
    rf"|(?<=\d\d) ?(?:{_METAL})\b(?!(?: [a-z]+)?(?:-| [a-z]+s\b)))"
    rf"|(?:[$£€]|\b(?-i:[CEGP]P):? ?)(?P<after>{amounts.FIGURE})",
    re.IGNORECASE,
)


def treasure_in(
    prose: Prose, unsure: Collection[str] = ()
) -> tuple[tuple[Found, ...], list[Doubt]]:
    """`unsure` are the words of a scan that may have been misread."""
    placed: list[tuple[int, Found]] = []
    doubts: list[Doubt] = []
    used: set[int] = set()
    heaps: set[Find] = set()
    for read in valuables.sums_in(prose.text):
        start, end = _place_of(read, prose)
        used.update(range(*read.money.span()))
        finds = [Found(find, prose.words(start, end)) for find in read.finds if fits(find)]
        placed += [(read.money.start(), found) for found in finds]
        misread = any(word.strip("(),.;") in read.money[0].split() for word in unsure)
        # The same heap may be spoken of twice.
        again = bool(finds) and finds[0].find in heaps and finds[0].find.name in COINS
        heaps.update(read.finds)
        if finds and (misread or again or not read.sure):
            doubts.append(_taken(prose, finds, start, end))
        elif not finds and (read.finds or not read.sure):
            doubts += _left_out(prose, read.money, read.money["amount"], read.money["coin"])
    for mark in near(_SIGN, _LIKE_MONEY, prose.text):
        if used.isdisjoint(range(*mark.span())):
            amount = mark["amount"] or mark["after"]
            coin = re.search(rf"(?i){_METAL}|(?<![a-z])[csegp]p\b", mark[0])
            doubts += _left_out(prose, mark, amount, coin[0] if coin else "gp")
    placed += _magic(prose)
    return tuple(found for _, found in sorted(placed, key=lambda pair: pair[0])), doubts


def most_of(find: Find) -> int:
    return find.count if isinstance(find.count, int) else find.count.high


def limit_of(find: Find) -> int:
    return limits.TINY_COUNT if find.kind == "tiny" else limits.ITEMS_AT_ONCE


def fits(find: Find) -> bool:
    return most_of(find) <= limit_of(find)


def _magic(prose: Prose) -> Iterator[tuple[int, Found]]:
    named: set[str] = set()
    for (start, end), find in sorted(enchanted.read_magic(prose.text), key=lambda pair: pair[0]):
        # A magic sword is often named twice: in the prose, and in its wielder's stat line.
        known = find.bonus or prose.text[max(0, start - 4) : start].lower() == "the "
        if fits(find) and not (known and find.name.lower() in named) and start >= prose.body:
            named.add(find.name.lower())
            yield start, Found(find, prose.words(start, end))


def _place_of(read: Sum, prose: Prose) -> tuple[int, int]:
    """The sum, with the name of the thing whose worth it is."""
    start, end = read.money.span()
    if not read.finds or read.finds[0].name in COINS:
        return start, end
    stem = read.finds[0].name.split()[0][:4]
    if (at := prose.text.find(stem, end, end + 20)) >= 0 and not prose.text[end:at].strip(
        " ofinwrth"
    ):
        return start, min(at + len(read.finds[0].name) + 1, prose.sentence(start)[1])
    at = prose.text.rfind(stem, prose.sentence(start)[0], start)
    return start if at < 0 else at, end + prose.text.startswith(")", end)


def _taken(prose: Prose, finds: list[Found], start: int, end: int) -> Doubt:
    read_as = ", ".join(str(found.find) for found in finds)
    what = "loose coin" if finds[0].find.name in COINS and not finds[0].find.each else "treasure"
    question = f"{quoted(prose.text[start:end])} was read as {what}: {read_as}. Is that right?"
    gone = Answer("n", "No, remove it", (RemoveTreasure(prose.words(start, end)),))
    return prose.doubt("treasure", start, end, question, Answer("y", "Yes"), gone)


def _left_out(prose: Prose, mark: re.Match[str], amount: str, coin: str) -> Iterator[Doubt]:
    start, end = mark.span()
    count = amounts.amount_or_none(amount)
    heap = valuables.coins(amounts.coin_of(coin), count) if count else None
    lead = "".join(re.findall(r"\S+ ?", prose.before(start)[-40:])[-2:])
    said = quoted(lead + mark[0])
    if heap and fits(heap):
        yes = Answer("y", f"Yes, {heap}", (AddTreasure(Found(heap, prose.words(start, end))),))
    else:
        yes = Answer("y", "Yes, I will add it")
    yield prose.doubt("money", start, end, f"{said}: is that treasure?", yes, Answer("n", "No"))
